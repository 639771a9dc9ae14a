package io.hugepg.core.plan.operation;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.status.Occurrence;
import java.time.Duration;

/**
 * What warming a replica achieved, in blocks.
 *
 * @param loaded the primary's hot blocks that are now in the replica's buffers
 * @param wanted all of them
 * @param timedOut whether warming ran out of time
 */
public record PrewarmResult(long loaded, long wanted, boolean timedOut) {
    /** Less than all, because replay competes for the buffers. */
    private static final double ENOUGH = 0.8;

    /**
     * The time limit: a minute, plus the time to read the buffers at 256 MiB a second. It is bounded because a drain
     * waits for it.
     */
    public static Duration limit(Bytes buffers) {
        return Duration.ofSeconds(60 + buffers.value() / Bytes.mebi(256).value());
    }

    public Step.RecordEvent notice(String replica) {
        String figure = "Loaded " + loaded + " of the primary's " + wanted + " hot blocks into " + replica;
        return loaded >= ENOUGH * wanted && !timedOut
                ? new Step.RecordEvent(false, Occurrence.Warmed, figure + ".")
                : new Step.RecordEvent(
                        true,
                        Occurrence.PartlyWarmed,
                        figure
                                + (timedOut
                                        ? " before the time was up."
                                        : ". The rest did not fit its buffers, or belong to locked tables."));
    }
}
