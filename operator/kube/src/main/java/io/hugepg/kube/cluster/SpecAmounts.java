package io.hugepg.kube.cluster;

import io.fabric8.kubernetes.api.model.Quantity;
import io.hugepg.api.PostgresClusterSpec;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.Resources;
import io.hugepg.core.status.Problem;
import io.hugepg.kube.fleet.Quantities;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses the quantities of a spec. */
final class SpecAmounts {
    private static final long MOST = 1L << 50;
    private static final Pattern BYTE_UNIT = Pattern.compile("([kKMG]i?B|[kmg]i?b)$");

    private SpecAmounts() {}

    static Optional<Long> read(String field, String resource, Quantity quantity, Consumer<Problem> problems) {
        try {
            long amount = Quantities.amount(resource, quantity);
            if (amount >= 0 && amount <= MOST) {
                return Optional.of(amount);
            }
            problems.accept(new Problem(field, "It is negative or above 1Pi. Give an amount in between."));
        } catch (IllegalArgumentException e) {
            String example = resource.equals("cpu") ? "2 or 500m" : "512Mi or 16Gi";
            problems.accept(new Problem(field, "It is not a Kubernetes quantity. Write it as " + example + "."));
        }
        return Optional.empty();
    }

    /** Bytes a second, also as a disk's data sheet has them: 50 MB/s. Mb might mean bits. */
    static Optional<Bytes> rate(String field, Quantity given, Consumer<Problem> problems) {
        String typed = given.toString().replaceAll("\\s|/s\\s*$", "");
        String quantity = BYTE_UNIT
                .matcher(typed)
                .replaceFirst(unit -> unit.group().substring(0, 1).toUpperCase(Locale.ROOT) + "i");
        Optional<Bytes> rate = read(
                        field,
                        Resources.MEMORY,
                        new Quantity(quantity, ""),
                        any -> problems.accept(
                                new Problem(field, "It is not a number of bytes a second. Write it as 100Mi.")))
                .map(Bytes::new);
        rate.ifPresent(bytes -> atLeast(field, bytes, Bytes.mebi(1), "100Mi", problems));
        return rate;
    }

    static Resources resources(
            String field,
            PostgresClusterSpec.@Nullable Resources given,
            Bytes leastMemory,
            Consumer<Problem> problems) {
        Map<String, Long> requests =
                amounts(field + ".requests", given == null ? null : given.requests(), leastMemory, problems);
        Map<String, Long> limits =
                amounts(field + ".limits", given == null ? null : given.limits(), leastMemory, problems);
        requests.forEach((name, request) -> {
            if (request > limits.getOrDefault(name, Long.MAX_VALUE)) {
                problems.accept(new Problem(
                        field + ".requests." + name, "It is above its limit. Lower it, or raise the limit."));
            }
        });
        return new Resources(requests, limits);
    }

    private static Map<String, Long> amounts(
            String field, @Nullable Map<String, Quantity> quantities, Bytes leastMemory, Consumer<Problem> problems) {
        Map<String, Long> amounts = new TreeMap<>();
        if (quantities != null) {
            quantities.forEach((name, quantity) ->
                    read(field + "." + name, name, quantity, problems).ifPresent(amount -> amounts.put(name, amount)));
        }
        Long memory = amounts.get(Resources.MEMORY);
        if (memory != null) {
            atLeast(field + ".memory", new Bytes(memory), leastMemory, "512Mi", problems);
        }
        return amounts;
    }

    static void atLeast(String field, Bytes amount, Bytes least, String example, Consumer<Problem> problems) {
        if (least.exceeds(amount)) {
            problems.accept(new Problem(
                    field,
                    "It comes to " + amount.value() + " bytes, and an instance needs at least " + least
                            + ". Give a binary unit, as in " + example + "."));
        }
    }
}
