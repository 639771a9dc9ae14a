package io.hugepg.core.ledger;

import org.jspecify.annotations.Nullable;

/**
 * One instance in the ledger.
 *
 * @param shape what its next pod is made from
 * @param proven the last shape in which it was seen healthy on its present volume; null if it never was
 * @param stopped whether it is meant to have no pod
 * @param absentSince in seconds of the epoch: since when an unproven shape has had no pod
 * @param rebuilds null unless it has lately been rebuilt unasked
 */
public record InstanceRecord(
        PodShape shape,
        @Nullable PodShape proven,
        boolean stopped,

        @Nullable Long absentSince,
        @Nullable Attempts rebuilds) {

    /** How many there have been in a row, and when the last began, in seconds of the epoch. */
    public record Attempts(int count, long last) {}

    public static InstanceRecord of(PodShape shape) {
        return new InstanceRecord(shape, null, false, null, null);
    }

    /** Whether it has a shape that has yet to work, and one to go back to. */
    public boolean onTrial() {
        return proven != null && !proven.runsAs(shape);
    }

    public InstanceRecord withShape(PodShape next) {
        return new InstanceRecord(next, proven, stopped, absentSince, rebuilds);
    }

    public InstanceRecord withProven(@Nullable PodShape next) {
        return new InstanceRecord(shape, next, stopped, absentSince, rebuilds);
    }

    public InstanceRecord withStopped(boolean next) {
        return new InstanceRecord(shape, proven, next, absentSince, rebuilds);
    }

    public InstanceRecord withAbsentSince(@Nullable Long next) {
        return new InstanceRecord(shape, proven, stopped, next, rebuilds);
    }

    public InstanceRecord withRebuilds(@Nullable Attempts next) {
        return new InstanceRecord(shape, proven, stopped, absentSince, next);
    }
}
