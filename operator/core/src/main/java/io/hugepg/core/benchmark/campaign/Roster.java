package io.hugepg.core.benchmark.campaign;

import io.hugepg.core.status.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pools of one benchmark. It is fixed at the start, so nodes that come and go do not renumber them. */
public record Roster(List<Pool> pools) {
    public static final int MOST_POOLS = 50;

    /** Longer than a label's value and a kernel release together. */
    private static final int LONGEST_NAME = 253;

    /**
     * The nodes of one group that run one kernel.
     *
     * @param kernel null for a name that the spec gives and no node has
     */
    public record Pool(String name, String group, @Nullable String kernel) {
        boolean includes(BenchmarkNode host, BenchmarkRequest request) {
            return host.worker()
                    && host.kernel().equals(kernel)
                    && host.group(request.poolLabel()).equals(group);
        }
    }

    public static Roster of(BenchmarkRequest request, List<BenchmarkNode> hosts) {
        List<Pool> found = all(request, hosts);
        if (request.pools().isEmpty()) {
            return new Roster(found);
        }
        return new Roster(request.pools().stream()
                .map(String::strip)
                .flatMap(name -> {
                    List<Pool> named = found.stream()
                            .filter(pool ->
                                    pool.name().equals(name) || pool.group().equals(name))
                            .toList();
                    return named.isEmpty() ? Stream.of(new Pool(name, name, null)) : named.stream();
                })
                .distinct()
                .toList());
    }

    static List<Pool> all(BenchmarkRequest request, List<BenchmarkNode> hosts) {
        Map<String, Set<String>> kernels = new TreeMap<>();
        hosts.stream()
                .filter(BenchmarkNode::worker)
                .forEach(host -> kernels.computeIfAbsent(host.group(request.poolLabel()), group -> new TreeSet<>())
                        .add(host.kernel()));
        List<Pool> pools = new ArrayList<>();
        kernels.forEach((group, releases) -> releases.forEach(
                kernel -> pools.add(new Pool(releases.size() == 1 ? group : group + "@" + kernel, group, kernel))));
        return pools;
    }

    /** Without this, a misspelt label would quietly measure the usual pools. */
    public static Optional<Problem> unknownLabel(BenchmarkRequest request, List<BenchmarkNode> hosts) {
        return request.poolLabel()
                .filter(label -> hosts.stream()
                        .filter(BenchmarkNode::worker)
                        .allMatch(host ->
                                host.node().labels().getOrDefault(label, "").isEmpty()))
                .map(label -> new Problem(
                        "spec.poolLabel",
                        "No worker node has a value for the label " + label
                                + ". Take a key from kubectl get nodes --show-labels."));
    }

    public Optional<Problem> problem() {
        if (pools.stream().anyMatch(pool -> pool.name().length() > LONGEST_NAME)) {
            return Optional.of(new Problem(
                    "spec.pools",
                    "A name is over " + LONGEST_NAME + " characters long. Take the names from kubectl get hpn."));
        }
        return pools.size() <= MOST_POOLS
                ? Optional.empty()
                : Optional.of(new Problem(
                        "spec.pools",
                        "This comes to " + pools.size() + " pools, and a benchmark takes at most " + MOST_POOLS
                                + ". Create one that names fewer."));
    }
}
