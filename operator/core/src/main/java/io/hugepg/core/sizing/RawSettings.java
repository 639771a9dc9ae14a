package io.hugepg.core.sizing;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.settings.Libraries;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Values of {@code postgresql.conf}, read as Postgres does, where a bare or octal number has a meaning too. */
public record RawSettings(Map<String, String> values) {
    static final int BLOCK = 8192;
    private static final int LONGEST_AMOUNT = 64;

    private static final Pattern AMOUNT =
            Pattern.compile("([-+]?(?:0x\\p{XDigit}{1,8}|(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?))\\s*([kMGT]?B)?");
    private static final List<String> UNITS = List.of("B", "kB", "MB", "GB", "TB");

    public RawSettings {
        Map<String, String> tidy = new HashMap<>();
        values.forEach((name, value) -> tidy.put(
                name.toLowerCase(Locale.ROOT),
                value.strip().replaceAll("^'(.*)'$", "$1").strip()));
        values = Map.copyOf(tidy);
    }

    public Optional<String> text(String name) {
        return Optional.ofNullable(values.get(name));
    }

    public Bytes sharedBuffers() {
        return new Bytes(BLOCK).times(Math.max(0, amount("shared_buffers", BLOCK, 16384)));
    }

    /** The preloaded libraries, without folder and suffix. */
    List<String> libraries() {
        return Libraries.split(text(Libraries.SHARED).orElse("")).stream()
                .map(library -> library.replaceAll("^.*/|\\.so$", ""))
                .distinct()
                .toList();
    }

    long count(String name, long absent) {
        return amount(name, 1, absent);
    }

    /**
     * The value of a parameter whose bare numbers count {@code unit} bytes, in that unit.
     *
     * @throws IllegalArgumentException if Postgres could not read it either
     */
    public long amount(String name, long unit, long absent) {
        String value = values.get(name);
        if (value == null) {
            return absent;
        }
        if (value.length() > LONGEST_AMOUNT) {
            throw new IllegalArgumentException(name + " is longer than " + LONGEST_AMOUNT
                    + " characters. Write a number, with kB, MB or GB if it is a size.");
        }
        Matcher match = AMOUNT.matcher(value);
        if (!match.matches()) {
            throw new IllegalArgumentException(name + " is \"" + value
                    + "\", which Postgres cannot read. Write a number, with kB, MB or GB" + " if it is a size.");
        }
        double number = match.group(1).matches("[-+]?0(x.*|[0-7]{1,11})")
                ? Long.decode(match.group(1)).doubleValue()
                : Double.parseDouble(match.group(1));
        if (match.group(2) != null) {
            int power = UNITS.indexOf(match.group(2));
            // A fraction is rounded to the next smaller unit.
            number = Math.rint(number * 1024) * Math.pow(1024, power - 1) / (double) unit;
        }
        if (Math.abs(number) > Integer.MAX_VALUE) {
            throw new IllegalArgumentException(
                    name + " is " + value + ", which is more than Postgres takes. Check the number and its unit.");
        }
        return Math.round(number);
    }
}
