package io.hugepg.e2e.faults;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Faults that overlap, each on a cluster of its own, or on the pooler. A platform fault comes last, as it may take the API server away.
 *
 * @param pause between the changes and the faults
 * @param bystander the cluster that no fault touches, if there is one
 */
record FaultRound(int number, Duration pause, List<Strike> strikes, Optional<String> bystander) {
    /** The variant decides whatever else a fault leaves open. */
    record Strike(Fault fault, String cluster, boolean primary, SpecChange change, long variant) {
        @Override
        public String toString() {
            return fault + " on " + cluster + "'s "
                    + (fault.reach == Fault.Reach.POOLER ? "pooler" : primary ? "primary" : "replica")
                    + (change == SpecChange.NONE ? "" : " after " + change);
        }
    }

    @Override
    public String toString() {
        return "round " + number + " " + strikes;
    }
}
