package io.hugepg.core.cluster;

import org.jspecify.annotations.Nullable;

/**
 * One instance in the ledger.
 *
 * @param shape what its next pod is made from
 * @param proven the last shape in which it was seen healthy on its present volume; null if it never was
 * @param stopped whether it is meant to have no pod
 * @param discard the UID of a claim that is to be deleted, so that the instance is rebuilt
 * @param absentSince in seconds of the epoch: since when an unproven shape has had no pod
 * @param rebuilds null unless it has lately been rebuilt unasked
 */
public record Member(
        Shape shape,
        @Nullable Shape proven,
        boolean stopped,
        @Nullable String discard,
        @Nullable Long absentSince,
        @Nullable Attempts rebuilds) {

    /** How many there have been in a row, and when the last began, in seconds of the epoch. */
    public record Attempts(int count, long last) {}

    public static Member of(Shape shape) {
        return new Member(shape, null, false, null, null, null);
    }

    /** Whether it has a shape that has yet to work, and one to go back to. */
    public boolean onTrial() {
        return proven != null && !proven.runsAs(shape);
    }

    public Member withShape(Shape next) {
        return new Member(next, proven, stopped, discard, absentSince, rebuilds);
    }

    public Member withProven(@Nullable Shape next) {
        return new Member(shape, next, stopped, discard, absentSince, rebuilds);
    }

    public Member withStopped(boolean next) {
        return new Member(shape, proven, next, discard, absentSince, rebuilds);
    }

    public Member withDiscard(@Nullable String next) {
        return new Member(shape, proven, stopped, next, absentSince, rebuilds);
    }

    public Member withAbsentSince(@Nullable Long next) {
        return new Member(shape, proven, stopped, discard, next, rebuilds);
    }

    public Member withRebuilds(@Nullable Attempts next) {
        return new Member(shape, proven, stopped, discard, absentSince, next);
    }
}
