package io.hugepg.core.benchmark.campaign;

import io.hugepg.core.benchmark.OwnWork;
import io.hugepg.core.benchmark.method.ClusterParameters;
import io.hugepg.core.benchmark.method.OwnScripts;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.settings.ConfigFile;
import io.hugepg.core.settings.QueryMemory;
import io.hugepg.core.status.Problem;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The user's scripts and cluster as they were when a benchmark began. The files are what its Jobs mount. */
public record CampaignSnapshot(Facts facts, Map<String, String> files) {

    /** What is stored beside the files. */
    public record Facts(OwnWork work, @Nullable Borrowed borrowed) {}

    /** The Job's output and the report are bounded. */
    private static final int MOST_ROUNDS = 70;

    public static CampaignSnapshot of(OwnScripts scripts, String database) {
        return new CampaignSnapshot(
                new Facts(
                        new OwnWork(
                                List.copyOf(scripts.measured().keySet()), database, null, null, Bytes.ZERO, Bytes.ZERO),
                        null),
                scripts.files());
    }

    /** With the cluster's image and parameters and, if {@code restoreOrder} is given, its data. */
    public CampaignSnapshot on(String cluster, Ledger ledger, PodShape shape, Optional<String> restoreOrder) {
        Map<String, String> parameters = ClusterParameters.of(shape, Objects.requireNonNull(ledger.config()));
        Map<String, String> more = new TreeMap<>(files);
        more.put("cluster.conf", ConfigFile.render(parameters));
        restoreOrder.ifPresent(order -> more.put("restore.json", order));
        OwnWork work = new OwnWork(
                facts.work().scripts(),
                facts.work().database(),
                cluster,
                restoreOrder
                        .map(any -> Objects.requireNonNull(ledger.storage()).size())
                        .orElse(null),
                Borrowed.extraSegment(shape),
                QueryMemory.workMem(parameters));
        return new CampaignSnapshot(new Facts(work, Borrowed.from(ledger, shape, restoreOrder.isPresent())), more);
    }

    public Optional<Borrowed> borrowed() {
        return Optional.ofNullable(facts.borrowed());
    }

    public BenchmarkRequest into(BenchmarkRequest request) {
        return new BenchmarkRequest(
                request.name(),
                request.profile(),
                request.overrides().with(facts.work(), borrowed().map(Borrowed::sharedBuffers)),
                request.pools(),
                request.poolLabel(),
                request.allowDatabaseNodes(),
                request.parallelism(),
                request.volume().or(() -> borrowed().map(Borrowed::copy).map(Borrowed.Copy::volume)),
                OwnScripts.ofFiles(facts.work().scripts(), files));
    }

    public Optional<Problem> tooMuchFor(BenchmarkRequest request, Roster roster) {
        int scripts = facts.work().scripts().size();
        if (scripts * request.overrides().rounds().orElse(0) > MOST_ROUNDS) {
            return Optional.of(new Problem(
                    "spec.rounds",
                    "The " + scripts + " scripts may have " + MOST_ROUNDS
                            + " rounds together. Lower it, or split the scripts."));
        }
        return scripts * roster.pools().size() <= Roster.MOST_POOLS
                ? Optional.empty()
                : Optional.of(new Problem(
                        "spec.pools",
                        scripts + " scripts on " + roster.pools().size() + " pools give over " + Roster.MOST_POOLS
                                + " results. Name fewer pools, or split the scripts."));
    }
}
