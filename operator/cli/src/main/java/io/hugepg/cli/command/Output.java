package io.hugepg.cli.command;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.hugepg.kube.Json;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag {@code -o}, as a mixin. The JSON is public interface. */
public final class Output {
    /** Spelt as typed. */
    public enum Format {
        json,
        yaml
    }

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "json or yaml. The default is text for people.")
    private @Nullable Format format;

    /** Prints the value in the format that was asked for, else runs {@code text}. */
    public void print(PrintWriter out, Object value, Runnable text) {
        if (format == null) {
            text.run();
            return;
        }
        try {
            JsonNode tree = Json.tree(value);
            out.println(
                    format == Format.json
                            ? tree.toPrettyString()
                            : YAMLMapper.builder()
                                    .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
                                    .disable(YAMLGenerator.Feature.SPLIT_LINES)
                                    .build()
                                    .writeValueAsString(tree)
                                    .stripTrailing());
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
