package io.hugepg.kube.cluster;

import io.fabric8.kubernetes.api.model.Quantity;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.status.Problem;
import io.hugepg.kube.fleet.Quantities;
import java.util.Optional;
import java.util.function.Consumer;

/** Parses the quantities of a spec. */
final class SpecAmounts {
    private static final long MOST = 1L << 50;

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

    static void atLeast(String field, Bytes amount, Bytes least, String example, Consumer<Problem> problems) {
        if (least.exceeds(amount)) {
            problems.accept(new Problem(
                    field,
                    "It comes to " + amount.value() + " bytes, and an instance needs at least " + least
                            + ". Give a binary unit, as in " + example + "."));
        }
    }
}
