package io.hugepg.core.benchmark.report;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;

/** Markup under construction. Whatever is filled into a template is escaped, unless it is itself {@code Html}. */
final class Html {
    private static final int NAME_BYTES = 160;

    private final StringBuilder markup = new StringBuilder();

    /** Appends a constant template, with each {@code {}} replaced by a value. A double is a coordinate. */
    Html add(String template, Object... values) {
        int from = 0;
        for (Object value : values) {
            int hole = template.indexOf("{}", from);
            markup.append(template, from, hole);
            if (value instanceof Html html) {
                markup.append(html.markup);
            } else if (value instanceof Double coordinate) {
                markup.append(String.format(Locale.ROOT, "%.1f", coordinate).replace(".0", ""));
            } else {
                markup.append(text(value.toString(), NAME_BYTES).markup);
            }
            from = hole + 2;
        }
        markup.append(template, from, template.length());
        return this;
    }

    Html addAll(String template, List<String> values) {
        values.forEach(value -> add(template, value));
        return this;
    }

    /** Escapes text and cuts it to {@code limit} bytes of markup, which is what bounds the page's size. */
    static Html text(String text, int limit) {
        Html html = new Html();
        int bytes = 0;
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            String escaped = escape(text.codePointAt(i));
            bytes += escaped.getBytes(StandardCharsets.UTF_8).length;
            if (bytes > limit) {
                return html.add("…");
            }
            html.markup.append(escaped);
        }
        return html;
    }

    private static String escape(int character) {
        return switch (character) {
            case '&' -> "&amp;";
            case '<' -> "&lt;";
            case '>' -> "&gt;";
            case '"' -> "&quot;";
            case '\'' -> "&#39;";
            default ->
                switch (Character.getType(character)) {
                    // Among these are the marks that reverse the direction of the text that follows.
                    case Character.CONTROL, Character.FORMAT, Character.SURROGATE -> " ";
                    default -> Character.toString(character);
                };
        };
    }

    @Override
    public String toString() {
        return markup.toString();
    }
}
