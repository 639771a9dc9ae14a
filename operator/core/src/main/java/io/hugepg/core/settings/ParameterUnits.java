package io.hugepg.core.settings;

import io.hugepg.core.memory.Bytes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers, sizes and durations: read as people type them, written in one way that Postgres and Patroni both take. */
final class ParameterUnits {
    private record Unit(String symbol, long factor, String spellings) {}

    private static final List<Unit> MEMORY = List.of(
            new Unit("B", 1, "b|bytes?"),
            new Unit("kB", 1L << 10, "kb|kib?"),
            new Unit("MB", 1L << 20, "mb|mib?"),
            new Unit("GB", 1L << 30, "gb|gib?"),
            new Unit("TB", 1L << 40, "tb|tib?"));

    private static final List<Unit> TIME = List.of(
            new Unit("us", 1, "[uµμ]s|microseconds?"),
            new Unit("ms", 1_000, "ms|msecs?|milliseconds?"),
            new Unit("s", 1_000_000, "s|secs?|seconds?"),
            new Unit("min", 60_000_000, "m|mins?|minutes?"),
            new Unit("h", 3_600_000_000L, "h|hrs?|hours?"),
            new Unit("d", 86_400_000_000L, "d|days?"));

    /** Hexadecimal digits take all that they can, as in Postgres: 0x1d is 29, and not one day. */
    private static final String NUMBER =
            "[-+]?(?:0x\\p{XDigit}{1,20}+|(?:\\d{1,400}+(?:\\.\\d{0,400}+)?|\\.\\d{1,400}+)(?:e[-+]?\\d{1,3})?)";

    private static final Pattern TERM = Pattern.compile("(" + NUMBER + ") *(\\p{L}*) *");

    /** Postgres reads a leading zero as octal, unless the parameter takes fractions. */
    enum Notation {
        INTEGER,
        REAL
    }

    private ParameterUnits() {}

    static String real(String text) throws BadInput {
        return plain(number(text, Notation.REAL));
    }

    static String integer(String text) throws BadInput {
        return plain(round(number(text, Notation.INTEGER)));
    }

    /** A size, of a parameter whose bare numbers count {@code base} bytes. */
    static String size(String text, long base) throws BadInput {
        Matcher term = TERM.matcher(lower(text));
        if (!term.matches()) {
            throw notASize(text);
        }
        BigDecimal number = number(term.group(1), Notation.INTEGER);
        String unit = term.group(2);
        if (unit.isEmpty()) {
            return number.signum() < 0
                    ? integer(text)
                    : write(whole(round(number).multiply(BigDecimal.valueOf(base)), text), MEMORY);
        }
        if (unit.matches("[kmgt]")) {
            throw new BadInput(text + " is ambiguous: Kubernetes reads that suffix as a power of 1000, and Postgres"
                    + " has only powers of 1024. Write " + term.group(1)
                    + MEMORY.get(1 + "kmgt".indexOf(unit)).symbol() + ".");
        }
        int index = indexOf(unit, MEMORY);
        if (index < 0) {
            throw notASize(text);
        }
        if (number.signum() < 0) {
            return minusOne(number, MEMORY.get(index), base).orElseThrow(() -> notASize(text));
        }
        return write(scale(number, index, MEMORY, text), MEMORY);
    }

    /** The amount in a result of {@link #size}; zero for the negative values that mean "off" or "automatic". */
    static Bytes bytes(String size) {
        Matcher term = TERM.matcher(lower(size));
        int index = term.matches() ? indexOf(term.group(2), MEMORY) : -1;
        return index < 0 ? Bytes.ZERO : new Bytes(MEMORY.get(index).factor()).times(Long.parseLong(term.group(1)));
    }

    static String size(Bytes amount) {
        return write(amount.value(), MEMORY);
    }

    /** A duration, of a parameter whose bare numbers count {@code base} microseconds. */
    static String duration(String text, long base, Notation notation) throws BadInput {
        String lower = lower(text);
        Matcher term = TERM.matcher(lower);
        if (!term.matches()) {
            return sumOfDurations(text);
        }
        BigDecimal number = number(term.group(1), notation);
        if (term.group(2).isEmpty()) {
            return number.signum() < 0
                    ? plain(notation == Notation.REAL ? number : round(number))
                    : write(whole(number.multiply(BigDecimal.valueOf(base)), text), TIME);
        }
        int index = indexOf(term.group(2), TIME);
        if (index < 0) {
            throw notADuration(text);
        }
        return number.signum() < 0
                ? minusOne(number, TIME.get(index), base).orElseThrow(() -> notADuration(text))
                : write(scale(number, index, TIME, text), TIME);
    }

    /** Several terms add up, as in Kubernetes' 1h05m. That notation has no octal. */
    private static String sumOfDurations(String text) throws BadInput {
        String lower = lower(text);
        BigDecimal total = BigDecimal.ZERO;
        Matcher term = TERM.matcher(lower);
        int at = 0;
        do {
            int index = term.region(at, lower.length()).lookingAt() ? indexOf(term.group(2), TIME) : -1;
            if (index < 0 || term.group(1).startsWith("-")) {
                throw notADuration(text);
            }
            total = total.add(BigDecimal.valueOf(scale(number(term.group(1), Notation.REAL), index, TIME, text)));
            at = term.end();
        } while (at < lower.length());
        return write(whole(total, text), TIME);
    }

    /** The only negative size or duration is -1, for "off" or "automatic". It may carry a unit, as in -1ms. */
    private static Optional<String> minusOne(BigDecimal number, Unit unit, long base) {
        BigDecimal amount = number.multiply(BigDecimal.valueOf(unit.factor()));
        return amount.compareTo(BigDecimal.valueOf(-base)) == 0 ? Optional.of("-1") : Optional.empty();
    }

    private static BigDecimal number(String text, Notation notation) throws BadInput {
        String number = lower(text);
        if (!number.matches(NUMBER)) {
            throw new BadInput("\"" + text + "\" is not a number. Write plain digits, such as 1000 or 1.1.");
        }
        if (number.contains("x")) {
            return new BigDecimal(new BigInteger(number.replace("0x", ""), 16));
        }
        if (notation == Notation.INTEGER && number.matches("[-+]?0\\d+")) {
            if (!number.matches("[-+]?[0-7]+")) {
                throw new BadInput("Postgres reads a leading zero as octal, and " + text
                        + " has a digit above 7. Leave the zero out.");
            }
            return new BigDecimal(new BigInteger(number, 8));
        }
        BigDecimal decimal = new BigDecimal(number);
        double magnitude = decimal.abs().doubleValue();
        if (Double.isInfinite(magnitude) || (decimal.signum() != 0 && magnitude < Double.MIN_NORMAL)) {
            throw new BadInput(text + " is outside the range of Postgres's numbers. Check its exponent.");
        }
        return decimal;
    }

    /** Postgres rounds a half to the even neighbour. */
    private static BigDecimal round(BigDecimal number) {
        return number.setScale(0, RoundingMode.HALF_EVEN);
    }

    private static String plain(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }

    /** As in Postgres, a fraction is rounded to the next smaller unit: 0.1GB is 102MB. */
    private static long scale(BigDecimal number, int index, List<Unit> units, String text) throws BadInput {
        BigDecimal step = BigDecimal.valueOf(units.get(Math.max(0, index - 1)).factor());
        BigDecimal exact = number.multiply(BigDecimal.valueOf(units.get(index).factor()));
        return whole(exact.divide(step, 0, RoundingMode.HALF_EVEN).multiply(step), text);
    }

    private static long whole(BigDecimal amount, String text) throws BadInput {
        if (amount.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
            throw new BadInput(text + " is larger than any value that Postgres takes. Check the number and its unit.");
        }
        return round(amount).longValue();
    }

    private static String write(long amount, List<Unit> units) {
        if (amount == 0) {
            return "0";
        }
        int index = units.size() - 1;
        while (amount % units.get(index).factor() != 0) {
            index--;
        }
        return amount / units.get(index).factor() + units.get(index).symbol();
    }

    private static int indexOf(String spelling, List<Unit> units) {
        for (int i = 0; i < units.size(); i++) {
            if (spelling.matches(units.get(i).spellings())) {
                return i;
            }
        }
        return -1;
    }

    private static BadInput notADuration(String text) {
        return new BadInput(
                "\"" + text + "\" is not a duration. Write a number and us, ms, s, min, h or d, such as 30s.");
    }

    private static BadInput notASize(String text) {
        return new BadInput("\"" + text + "\" is not a size. Write a number and kB, MB, GB or TB, such as 512MB.");
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
