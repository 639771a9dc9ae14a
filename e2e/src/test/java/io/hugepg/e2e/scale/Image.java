package io.hugepg.e2e.scale;

import com.fasterxml.jackson.databind.JsonNode;
import io.hugepg.e2e.support.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The operator's image, unpacked under {@code root}. */
record Image(Path root, List<String> environment, List<String> entryPoint, String user) {
    /** Unpacks a Docker archive into the folder. */
    static void unpack(Path archive, Path folder) throws IOException {
        Path root = Files.createDirectories(folder.resolve("root"));
        Lab.host("tar", "-xf", archive.toString(), "-C", folder.toString()).ok();
        for (JsonNode layer : manifest(folder).get("Layers")) {
            Lab.host("tar", "-xf", folder.resolve(layer.asText()).toString(), "-C", root.toString())
                    .ok();
        }
    }

    static Image in(Path folder) throws IOException {
        JsonNode config = Texts.parse(Files.readString(
                        folder.resolve(manifest(folder).get("Config").asText())))
                .get("config");
        return new Image(
                folder.resolve("root"),
                texts(config.get("Env")),
                texts(config.get("Entrypoint")),
                config.get("User").asText());
    }

    private static JsonNode manifest(Path folder) throws IOException {
        return Texts.parse(Files.readString(folder.resolve("manifest.json"))).get(0);
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }
}
