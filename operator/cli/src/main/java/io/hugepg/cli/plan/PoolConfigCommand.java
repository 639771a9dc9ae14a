package io.hugepg.cli.plan;

import io.hugepg.api.PostgresCluster;
import io.hugepg.api.PostgresClusterStatus;
import io.hugepg.cli.command.Clusters;
import io.hugepg.cli.command.Exit;
import io.hugepg.cli.command.Refusal;
import io.hugepg.cli.command.Subcommand;
import io.hugepg.cli.command.Terminal;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.pool.Platform;
import io.hugepg.core.pool.PoolConfig;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A node pool on which each node holds one instance of every given cluster. */
@Command(name = "pool-config", description = "Prints the node pool configuration that holds the given clusters.")
public final class PoolConfigCommand extends Subcommand {
    @CommandLine.Parameters(
            index = "0",
            paramLabel = "PLATFORM",
            description = "hugepagepool, gke, bottlerocket, eksctl, karpenter, talos, openshift, sysctl or boot.")
    private Platform platform = Platform.SYSCTL;

    @CommandLine.Parameters(
            index = "1..*",
            paramLabel = "CLUSTER",
            description = "Clusters that exist, whose size is exact.")
    private List<String> clusters = new ArrayList<>();

    @Option(
            names = {"-f", "--filename"},
            paramLabel = "FILE",
            description = "Manifests, whose size is estimated. It may be repeated.")
    private List<String> files = new ArrayList<>();

    @Option(names = "--pool", paramLabel = "NAME", description = "The pool's name. The default is postgres.")
    private String pool = "postgres";

    @Mixin
    private final Major major = new Major();

    @Override
    public Integer call() {
        Map<String, Share> shares = new LinkedHashMap<>();
        clusters.forEach(name -> live(name, shares));
        (files.isEmpty() ? List.<Manifest>of() : Manifest.read(files)).forEach(manifest -> estimated(manifest, shares));
        Map<PageSize, Long> sums = new TreeMap<>();
        shares.values()
                .forEach(share -> share.pages().ifPresent(pages -> sums.merge(pages.size(), pages.count(), Long::sum)));
        if (sums.isEmpty()) {
            throw new Refusal("Name at least one cluster that uses huge pages, or give its manifest with -f.");
        }
        List<HugePages> perNode = sums.entrySet().stream()
                .map(sum -> new HugePages(sum.getKey(), sum.getValue()))
                .toList();
        try {
            out().println(PoolConfig.render(platform, pool, perNode).stripTrailing());
        } catch (IllegalArgumentException e) {
            throw new Refusal(Objects.toString(e.getMessage()));
        }
        err().println("This is each node's whole pool, for one instance of every cluster given"
                + (files.isEmpty() ? "" : ", by estimate")
                + "; add what other pods use. Nodes needed to keep instances apart: "
                + shares.values().stream().mapToInt(Share::instances).max().orElseThrow() + ".");
        return Exit.OK;
    }

    /** What one cluster takes. */
    private record Share(int instances, Optional<HugePages> pages) {}

    private void estimated(Manifest manifest, Map<String, Share> shares) {
        PlanResult verdict = Offline.judge(manifest, major);
        PlanResult.Need need = Optional.ofNullable(verdict.need())
                .orElseThrow(() -> new Refusal(
                        Terminal.plain(manifest.name() + " is refused. " + String.join(" ", verdict.problems()))));
        need.unknownLibraries().forEach(library -> err().println("What " + library + " takes is not counted."));
        shares.put(
                manifest.namespace().orElse(clusters.isEmpty() ? "" : kube().namespace()) + "/" + manifest.name(),
                new Share(need.instances(), need.hugePages()));
    }

    private void live(String name, Map<String, Share> shares) {
        PostgresCluster cluster = new Clusters(kube()).require(name);
        PostgresClusterStatus.HugePages pages = cluster.getStatus().hugePages();
        if (pages == null) {
            throw new Refusal(name + " has not been sized. kubectl hugepg status " + name + " says why.");
        }
        shares.put(
                kube().namespace() + "/" + cluster.getMetadata().getName(),
                new Share(
                        cluster.getSpec().instances(),
                        Optional.ofNullable(pages.size())
                                .flatMap(PageSize::parse)
                                .map(size -> new HugePages(size, Objects.requireNonNull(pages.pages())))));
    }
}
