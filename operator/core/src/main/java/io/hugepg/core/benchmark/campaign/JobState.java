package io.hugepg.core.benchmark.campaign;

import java.time.Duration;

/** What is observed of one pool's Job. */
public sealed interface JobState {
    /** There is none. */
    record Absent() implements JobState {}

    /**
     * Something keeps its pod from being made, placed or started.
     *
     * @param why a whole sentence
     * @param placed whether the pod already has its node
     */
    record Stuck(Duration age, String why, boolean placed) implements JobState {}

    /** Its pod has a node, and none of its containers has started. */
    record Starting(Duration age) implements JobState {}

    /** Its pod is running. */
    record Active(Duration age, int runsDone) implements JobState {}

    /** Its script ran to an end of its own, and printed this. */
    record Exited(String log) implements JobState {}

    /** It was ended from outside; {@code cause} is a whole sentence. */
    record Killed(String cause) implements JobState {}
}
