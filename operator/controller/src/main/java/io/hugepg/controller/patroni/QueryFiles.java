package io.hugepg.controller.patroni;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hugepg.controller.kubernetes.Unusable;
import io.hugepg.controller.kubernetes.UserFiles;
import io.hugepg.core.access.KeyReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The user's monitoring queries, which reach the pods beside the scripts. {@code queries.py} parses them. */
public final class QueryFiles {
    private static final int MOST_CHARACTERS = 128 << 10;

    private QueryFiles() {}

    public static void check(List<KeyReference> queries, UserFiles files) throws Unusable {
        read(queries, files);
    }

    /** By the name of their file in the pod. While one is unusable, the last good copies stand. */
    public static Map<String, String> render(List<KeyReference> queries, UserFiles files, Optional<ConfigMap> present) {
        try {
            return read(queries, files);
        } catch (Unusable reportedElsewhere) {
            Map<String, String> kept =
                    new HashMap<>(present.map(ConfigMap::getData).orElse(Map.of()));
            kept.keySet().removeIf(name -> !name.startsWith("queries-"));
            return kept;
        }
    }

    private static Map<String, String> read(List<KeyReference> queries, UserFiles files) throws Unusable {
        Map<String, String> texts = new HashMap<>();
        for (KeyReference file : queries) {
            texts.put("queries-" + texts.size() + ".yaml", "# " + file.inWords() + "\n" + files.text(file));
        }
        if (texts.values().stream().mapToInt(String::length).sum() > MOST_CHARACTERS) {
            throw new Unusable(
                    "Together the files have over " + MOST_CHARACTERS + " characters. Keep long queries in views.");
        }
        return texts;
    }
}
