package io.hugepg.core.ledger;

import org.jspecify.annotations.Nullable;

/**
 * One instance in the ledger.
 *
 * @param shape what its next pod is made from
 * @param proven the last shape in which it was seen healthy on its present volume; null if it never was
 * @param stopped whether it is meant to have no pod
 * @param absentSince since when a shape on trial has had no pod, in epoch seconds
 * @param rebuilds its recent automatic rebuilds; null if there were none
 */
public record InstanceRecord(
        PodShape shape,
        @Nullable PodShape proven,
        boolean stopped,

        @Nullable Long absentSince,
        @Nullable Attempts rebuilds) {

    /** The number of rebuilds in a row, and when the last began, in epoch seconds. */
    public record Attempts(int count, long last) {}

    public static InstanceRecord of(PodShape shape) {
        return new InstanceRecord(shape, null, false, null, null);
    }

    /** Whether its shape has not been seen healthy yet, and there is a proven one to roll back to. */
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
