package io.hugepg.e2e.heavy;

import io.hugepg.e2e.support.Cluster;
import java.util.List;
import java.util.function.IntPredicate;

/** How many WAL files wait to be archived on whichever instance is the primary, sampled through the Service. */
final class Backlog {
    private final Load sampler;
    private int taken;

    Backlog(Cluster cluster) {
        sampler = Load.start(cluster, "backlog", "");
    }

    /** Waits for a sample from now on that passes this test. */
    void await(String what, IntPredicate wanted) {
        int before = samples().size();
        HeavyBackups.patiently("the archive's backlog " + what)
                .until(() -> samples().stream().skip(before).anyMatch(wanted::test));
    }

    /** The largest sample since the last call. */
    int takePeak() {
        List<Integer> samples = samples();
        int peak = samples.stream().skip(taken).max(Integer::compare).orElseThrow();
        taken = samples.size();
        return peak;
    }

    private List<Integer> samples() {
        return sampler.output().stream().map(Integer::valueOf).toList();
    }
}
