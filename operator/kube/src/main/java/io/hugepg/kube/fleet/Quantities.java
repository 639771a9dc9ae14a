package io.hugepg.kube.fleet;

import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.ResourceRequirementsBuilder;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.placement.ResourceAmounts;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts between Kubernetes quantities and {@link Footprint}'s units: millicores for cpu, else whole units. */
public final class Quantities {
    // The bounded exponent keeps 1e999999999 from being expanded.
    private static final Pattern TEXT =
            Pattern.compile("\\+?(\\d+\\.?\\d*|\\.\\d+)(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?\\d{1,3}))?");
    private static final int MAX_LENGTH = 64;
    private static final String BINARY = "KMGTPE";
    private static final String DECIMAL = "num kMGTPE";
    private static final int UNIT = DECIMAL.indexOf(' ');

    private Quantities() {}

    /**
     * The amount, rounded up as Kubernetes does.
     *
     * @throws IllegalArgumentException if it is no quantity, negative, or too large for a long
     */
    public static long amount(String resource, Quantity quantity) {
        String text = (Objects.toString(quantity.getAmount(), "") + Objects.toString(quantity.getFormat(), "")).strip();
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException(resource + " is longer than " + MAX_LENGTH + " characters");
        }
        Matcher match = TEXT.matcher(text);
        if (!match.matches()) {
            throw new IllegalArgumentException("%s is \"%s\"; write an amount of zero or more, such as %s"
                    .formatted(resource, text, ResourceAmounts.inMillis(resource) ? "2 or 500m" : "512Mi or 16Gi"));
        }
        BigDecimal value = new BigDecimal(match.group(1));
        if (match.group(2) != null) {
            value = value.multiply(BigDecimal.valueOf(1L << (10 * (1 + BINARY.indexOf(match.group(2))))));
        } else if (match.group(3) != null) {
            value = value.scaleByPowerOfTen(3 * (DECIMAL.indexOf(match.group(3)) - UNIT));
        } else if (match.group(4) != null) {
            value = value.scaleByPowerOfTen(Integer.parseInt(match.group(4)));
        }
        try {
            return value.scaleByPowerOfTen(ResourceAmounts.inMillis(resource) ? 3 : 0)
                    .setScale(0, RoundingMode.CEILING)
                    .longValueExact();
        } catch (ArithmeticException overflow) {
            throw new IllegalArgumentException(resource + " is " + text + ", which is too large", overflow);
        }
    }

    public static ResourceRequirements of(Footprint footprint) {
        return new ResourceRequirementsBuilder()
                .withRequests(of(footprint.requests()))
                .withLimits(of(footprint.limits()))
                .build();
    }

    private static Map<String, Quantity> of(Map<String, Long> amounts) {
        Map<String, Quantity> quantities = new TreeMap<>();
        amounts.forEach((resource, amount) -> quantities.put(resource, of(resource, amount)));
        return quantities;
    }

    /** The quantity as the API server would store it, so that what is read back equals what was written. */
    public static Quantity of(String resource, long amount) {
        boolean millis = ResourceAmounts.inMillis(resource);
        if (amount == 0) {
            return new Quantity("0", "");
        }
        if (!millis && amount % 1024 == 0) {
            int power = Long.numberOfTrailingZeros(amount) / 10;
            return new Quantity(Long.toString(amount >> (10 * power)), BINARY.charAt(power - 1) + "i");
        }
        long count = amount;
        int suffix = millis ? UNIT - 1 : UNIT;
        while (count % 1000 == 0) {
            count /= 1000;
            suffix++;
        }
        return new Quantity(
                Long.toString(count), DECIMAL.substring(suffix, suffix + 1).strip());
    }

    /**
     * Reads a resource list of someone else's object. The API server has checked it, so what cannot be read is too large;
     * it counts as the largest amount, where throwing would let one absurd pod stop the watch.
     */
    static Map<String, Long> observed(@Nullable Map<String, Quantity> quantities) {
        Map<String, Long> amounts = new HashMap<>();
        if (quantities != null) {
            quantities.forEach((resource, quantity) -> amounts.put(resource.intern(), observed(resource, quantity)));
        }
        return amounts;
    }

    static long observed(String resource, Quantity quantity) {
        try {
            return amount(resource, quantity);
        } catch (IllegalArgumentException tooLarge) {
            return Long.MAX_VALUE;
        }
    }
}
