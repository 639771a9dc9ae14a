package io.hugepg.core.benchmark.method;

import io.hugepg.core.text.Excerpt;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Named values from a Job's output, none of which is trusted. */
final class OutputFields {
    private static final Pattern DECIMAL = Pattern.compile("[0-9]{1,15}(\\.[0-9]{1,9})?");

    private final Map<String, String> values = new HashMap<>();

    void put(String name, String value) throws Unreadable {
        if (values.put(name, value) != null) {
            throw new Unreadable("The Job's output gives " + Excerpt.line(name, 40) + " twice.");
        }
    }

    String raw(String name) throws Unreadable {
        String value = values.get(name);
        if (value == null) {
            throw new Unreadable("The Job's output lacks " + name + ".");
        }
        return value;
    }

    boolean has(String name) {
        return values.containsKey(name);
    }

    String text(String name) throws Unreadable {
        return Excerpt.line(raw(name), 120);
    }

    double decimal(String name, double least, double most) throws Unreadable {
        return decimal(name, raw(name), least, most);
    }

    long whole(String name, long least, long most) throws Unreadable {
        return whole(name, raw(name), least, most);
    }

    static long whole(String name, String text, long least, long most) throws Unreadable {
        if (text.contains(".")) {
            throw unusable(name, text, "is not a whole number");
        }
        return (long) decimal(name, text, (double) least, (double) most);
    }

    static double decimal(String name, String text, double least, double most) throws Unreadable {
        if (!DECIMAL.matcher(text).matches()) {
            throw unusable(name, text, "is not a plain number");
        }
        double value = Double.parseDouble(text);
        if (value < least || value > most) {
            throw unusable(name, text, "cannot be right");
        }
        return value;
    }

    private static Unreadable unusable(String name, String text, String why) {
        return new Unreadable(
                "The Job's output gives " + name + " as \"" + Excerpt.line(text, 40) + "\", which " + why + ".");
    }
}
