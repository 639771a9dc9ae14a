package io.hugepg.core.benchmark;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.HugePages;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is run on one node.
 *
 * @param workload the name of one of pgbench's built-in scripts or of the user's, or {@link OwnWork#CUSTOM} for all of those
 * @param seconds the length of each run
 * @param rounds how many times each arm runs
 * @param hugePages the request for each huge page arm; the base page arm is always there beside them
 * @param settings the Postgres parameters that every arm shares, other than {@code shared_buffers}
 * @param own null for a built-in workload on the usual settings
 */
public record Method(
        Profile profile,
        String workload,
        Bytes sharedBuffers,
        int scale,
        int clients,
        int threads,
        int seconds,
        int rounds,
        List<HugePages> hugePages,
        Map<String, String> settings,
        @Nullable OwnWork own) {

    public int runs() {
        return Math.max(1, scripts().size()) * rounds * (1 + hugePages.size());
    }

    /** The user's scripts that this runs one after the other. */
    public List<String> scripts() {
        return own != null && workload.equals(OwnWork.CUSTOM) ? own.scripts() : List.of();
    }

    public Optional<Bytes> restored() {
        return Optional.ofNullable(own).map(OwnWork::restored);
    }

    /** The part of this that runs one script. */
    public Method forScript(String script) {
        return new Method(
                profile, script, sharedBuffers, scale, clients, threads, seconds, rounds, hugePages, settings, own);
    }
}
