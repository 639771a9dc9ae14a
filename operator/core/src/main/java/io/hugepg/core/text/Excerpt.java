package io.hugepg.core.text;

import java.util.regex.Pattern;

/** Bounded parts of texts that others wrote, fit for a status or a ConfigMap. */
public final class Excerpt {
    private static final int MESSAGE_LENGTH = 800;
    private static final int TAIL_LENGTH = 16_000;
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{C}\\p{Z}]+");
    private static final Pattern CONTROL = Pattern.compile("[\\p{C}&&[^\\n]]");

    private Excerpt() {}

    /** One line of at most {@code length} visible characters. */
    public static String line(String text, int length) {
        String clipped = text.length() > length ? text.substring(0, length - 1) + "…" : text;
        return INVISIBLE.matcher(clipped).replaceAll(" ").strip();
    }

    public static String message(String text) {
        return line(text, MESSAGE_LENGTH);
    }

    public static String lastLine(String text) {
        return message(text.strip().lines().reduce("", (earlier, later) -> later));
    }

    /** The end of a log, with nothing in it that a terminal would obey. */
    public static String tail(String log) {
        return CONTROL.matcher(log.substring(Math.max(0, log.length() - TAIL_LENGTH)))
                .replaceAll(" ");
    }
}
