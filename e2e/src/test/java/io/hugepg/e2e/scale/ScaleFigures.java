package io.hugepg.e2e.scale;

import java.util.List;

/**
 * What one trial measured.
 *
 * @param restart of a new operator, which finds everything in place
 * @param noticeMillis for each time that a node gained pages
 */
record ScaleFigures(Size size, Effort convergence, Rest rest, Memory memory, List<Long> noticeMillis, Restart restart) {
    record Effort(double seconds, double cpuSeconds, long requests) {}

    /** While every node sent a heartbeat. {@code scheduledPasses} is the most that the clusters' timers explain. */
    record Rest(
            Effort effort,
            List<String> writes,
            long nodeHeartbeats,
            long patroniHeartbeats,
            long nodePasses,
            long clusterPasses,
            long scheduledPasses) {
        long passesByHeartbeats() {
            return nodePasses + Math.max(0, clusterPasses - scheduledPasses);
        }
    }

    record Restart(double secondsToReady, Memory memory, List<String> writes) {}

    long medianNoticeMillis() {
        return noticeMillis.stream().sorted().toList().get(noticeMillis.size() / 2);
    }

    double peakMebibytes() {
        return Math.max(memory.peak(), restart.memory().peak());
    }
}
