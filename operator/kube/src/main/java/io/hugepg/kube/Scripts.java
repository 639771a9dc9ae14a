package io.hugepg.kube;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** The in-pod scripts of {@code operator/images/scripts}. They ship with the operator, so an image needs none. */
public final class Scripts {
    private static final Map<String, String> LOADED = new ConcurrentHashMap<>();

    private Scripts() {}

    public static String text(String file) {
        return LOADED.computeIfAbsent(file, Scripts::load);
    }

    /** A container command that runs the script. */
    public static List<String> command(String file) {
        return List.of("bash", "-c", literal(text(file)), file);
    }

    /** Escapes a command, argument or environment value, in which the kubelet would expand {@code $(NAME)}. */
    public static String literal(String text) {
        return text.replace("$", "$$");
    }

    private static String load(String file) {
        try (InputStream in = Scripts.class.getResourceAsStream("/scripts/" + file)) {
            return new String(Objects.requireNonNull(in, file).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
