package io.hugepg.core.ledger;

import java.util.Map;

/**
 * How far one operation has got. Kinds and phases are stored by name, so a new kind needs no change here.
 *
 * @param instance the instance that it works on
 * @param details whatever else its kind must remember
 * @param since when the phase began, in seconds of the epoch
 */
public record OperationState(String kind, String phase, String instance, Map<String, String> details, long since) {
    /** The key of the detail that holds the UID of a claim whose data the operation discards. */
    public static final String DISCARDED_CLAIM = "discardedClaim";

    public OperationState {
        details = Map.copyOf(details);
    }

    /** Returns an empty string if there is no such detail. */
    public String detail(String key) {
        return details.getOrDefault(key, "");
    }

    public boolean isIn(Enum<?> other) {
        return phase.equals(other.name());
    }

    public OperationState in(Enum<?> next) {
        return new OperationState(kind, next.name(), instance, details, since);
    }

    /** Whether both describe one operation, in whatever phase. */
    public boolean sameAs(OperationState other) {
        return kind.equals(other.kind) && instance.equals(other.instance);
    }
}
