package io.hugepg.core.pooler;

import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Spells a network as PgBouncer needs it. Postgres ignores the bits of an address beyond its mask; PgBouncer would match nothing. */
final class HbaNetwork {
    private static final Pattern NETWORK = Pattern.compile("([^/ ]+)(?:/(\\d{1,3})| (\\S+))");
    private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final String GROUPS = "(\\p{XDigit}{1,4}(:\\p{XDigit}{1,4})*)?";

    private HbaNetwork() {}

    /** From {@code ADDRESS/BITS} or {@code ADDRESS MASK}. Empty for a host name, a keyword, or an unusual spelling. */
    static Optional<String> spelling(String typed) {
        Matcher parts = NETWORK.matcher(typed);
        if (!parts.matches()) {
            return Optional.empty();
        }
        boolean four = !parts.group(1).contains(":");
        int width = four ? 32 : 128;
        Optional<BigInteger> mask = parts.group(2) == null
                ? number(parts.group(3), four)
                : Optional.of(Integer.parseInt(parts.group(2)))
                        .filter(bits -> bits <= width)
                        .map(bits -> BigInteger.ONE
                                .shiftLeft(bits)
                                .subtract(BigInteger.ONE)
                                .shiftLeft(width - bits));
        return number(parts.group(1), four)
                .flatMap(address -> mask.map(bits -> text(address.and(bits), four) + " " + text(bits, four)));
    }

    private static Optional<BigInteger> number(String text, boolean four) {
        if (four) {
            return Optional.of(text)
                    .filter(any -> text.matches(OCTET + "(\\." + OCTET + "){3}"))
                    .map(any -> join(text, "\\.", 10, 8));
        }
        String[] halves = text.split("::", -1);
        if (halves.length > 2 || !Stream.of(halves).allMatch(half -> half.matches(GROUPS))) {
            return Optional.empty();
        }
        int first = halves[0].isEmpty() ? 0 : halves[0].split(":", -1).length;
        BigInteger high = join(halves[0], ":", 16, 16).shiftLeft(16 * (8 - first));
        return Optional.of(halves.length == 2 ? high.or(join(halves[1], ":", 16, 16)) : high);
    }

    private static BigInteger join(String text, String separator, int radix, int bits) {
        return Stream.of(text.split(separator, -1))
                .filter(part -> !part.isEmpty())
                .map(part -> new BigInteger(part, radix))
                .reduce(BigInteger.ZERO, (sum, part) -> sum.shiftLeft(bits).or(part));
    }

    private static String text(BigInteger number, boolean four) {
        int parts = four ? 4 : 8;
        int bits = four ? 8 : 16;
        return IntStream.range(0, parts)
                .map(index -> number.shiftRight(bits * (parts - 1 - index)).intValue() & ((1 << bits) - 1))
                .mapToObj(part -> Integer.toString(part, four ? 10 : 16))
                .collect(Collectors.joining(four ? "." : ":"));
    }
}
