package io.hugepg.cli.command;

/** Colour, where the output is a terminal; and others' text made safe to print there. */
public final class Terminal {
    private Terminal() {}

    public static boolean isOutput() {
        return Boolean.getBoolean("hugepg.terminal.out");
    }

    public static boolean isInput() {
        return Boolean.getBoolean("hugepg.terminal.in");
    }

    public static boolean colours() {
        return isOutput()
                && System.getenv().getOrDefault("NO_COLOR", "").isEmpty()
                && !"dumb".equals(System.getenv("TERM"));
    }

    public static String good(String text) {
        return paint(32, text);
    }

    public static String doubtful(String text) {
        return paint(33, text);
    }

    public static String bad(String text) {
        return paint(31, text);
    }

    /** Text from a pod or a resource, on one line and with no control characters. */
    public static String plain(String text) {
        return text.replaceAll("\\p{Cc}+", " ");
    }

    static int width(String text) {
        return text.replaceAll("\033\\[\\d+m", "").length();
    }

    private static String paint(int colour, String text) {
        return colours() ? "\033[" + colour + "m" + text + "\033[0m" : text;
    }
}
