package io.hugepg.core.benchmark.method;

import io.hugepg.core.benchmark.Method;
import io.hugepg.core.benchmark.Profile;
import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.placement.HelperResources;
import io.hugepg.core.placement.Limits;
import io.hugepg.core.placement.NodeView;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Fits a profile to what is free on one node. */
public final class Methods {
    static final String MEMORY = "memory";

    private static final String CPU = "cpu";
    private static final String DISK = "ephemeral-storage";
    private static final Bytes SMALLEST_BUFFERS = Bytes.mebi(128);

    private Methods() {}

    /** Without a {@code volume}, the data goes on the node's own disk. */
    public static Choice choose(Profile profile, Overrides overrides, NodeView node, Optional<Bytes> volume) {
        List<Method> candidates = buffers(profile, overrides, node).stream()
                .map(size -> Profiles.method(profile, overrides, cores(node), size))
                .toList();
        List<Method> possible = candidates.stream()
                .filter(method -> shortfalls(method, node, volume).isEmpty())
                .toList();
        if (possible.isEmpty()) {
            Method least = candidates.get(candidates.size() - 1);
            return new Choice.Refused("Node " + node.name() + " is too small for the " + profile + " profile. "
                    + String.join(" ", shortfalls(least, node, volume)));
        }
        List<Method> cached =
                possible.stream().filter(method -> cached(method, node)).toList();
        List<HugePages> pools = pools(node, possible.get(0));
        Method method = withArms(forPools(cached.isEmpty() ? possible : cached, pools), pools);
        return new Choice.Feasible(method, footprint(method, node, volume));
    }

    /** The node with no more room than the LimitRanges allow one pod, so that a method is chosen that fits in that. */
    public static NodeView within(List<Limits> ranges, NodeView node) {
        // Where pages are charged, the memory limit exceeds the request by up to one of them.
        long rounding = chargesPages(node)
                ? sizes(node)
                        .filter(size -> node.offers(size.resourceName()) > 0)
                        .mapToLong(PageSize::bytes)
                        .max()
                        .orElse(0)
                : 0;
        Map<String, Long> requested = new TreeMap<>(node.requested());
        for (String resource : node.allocatable().keySet()) {
            // Less CPU only slows the benchmark, and its result gives the cores that it had.
            if (!resource.equals(CPU)) {
                HelperResources.most(resource, ranges)
                        .map(most -> resource.equals(MEMORY) ? most - rounding : most)
                        .filter(most -> most < node.free(resource))
                        .ifPresent(most -> requested.put(resource, node.offers(resource) - most));
            }
        }
        return new NodeView(
                node.name(),
                node.labels(),
                node.taints(),
                node.cordoned(),
                node.ready(),
                node.allocatable(),
                node.pods(),
                requested);
    }

    /** A node's {@code own} method with other buffers, unless they would cost it an arm or its cached data. */
    public static Optional<Choice.Feasible> resize(
            Method own, Overrides overrides, Bytes buffers, NodeView node, Optional<Bytes> volume) {
        return choose(own.profile(), overrides.withSharedBuffers(buffers), node, volume)
                                instanceof Choice.Feasible other
                        && armsThatFit(other.method()) >= armsThatFit(own)
                        && (cached(other.method(), node) || !cached(own, node))
                ? Optional.of(other)
                : Optional.empty();
    }

    private static long armsThatFit(Method method) {
        return method.hugePages().stream().filter(pages -> holds(pages, method)).count();
    }

    private static boolean cached(Method method, NodeView node) {
        return !new Needs(method).cachedMemory().exceeds(free(node, MEMORY));
    }

    /** After this a Job counts as hung. It allows for pulling the image, and for a disk that manages 10 MB a second.
     * The user's own data gets an hour more to load. */
    public static Duration timeLimit(Method method) {
        Needs needs = new Needs(method);
        long pass = needs.data().value() / Bytes.mebi(10).value();
        long run = method.seconds() + 15 + method.clients() / 50 + (needs.writes() ? pass : pass / 10);
        return Duration.ofSeconds((method.own() == null ? 300 : 3600)
                + 2 * pass
                + (method.runs() + method.scripts().size()) * run);
    }

    /** The sizes to try, largest first. They are coarse, so that like nodes get the same one despite unlike pods. */
    private static List<Bytes> buffers(Profile profile, Overrides overrides, NodeView node) {
        if (overrides.sharedBuffers().isPresent()) {
            return List.of(overrides.sharedBuffers().get());
        }
        long memory = node.offers(MEMORY)
                + sizes(node)
                        .mapToLong(size -> node.offers(size.resourceName()))
                        .sum();
        Bytes wanted = Profiles.buffers(profile, new Bytes(memory));
        if (profile == Profile.Published) {
            return List.of(wanted);
        }
        List<Bytes> steps = new ArrayList<>(List.of(SMALLEST_BUFFERS));
        for (long size = SMALLEST_BUFFERS.value(); (size += Long.highestOneBit(size) / 4) <= wanted.value(); ) {
            steps.add(0, new Bytes(size));
        }
        return steps;
    }

    /** The largest method that serves the most pools. Standard gives up at most half its buffers to a small pool. */
    private static Method forPools(List<Method> methods, List<HugePages> pools) {
        List<Method> largestOfPool = pools.stream()
                .flatMap(pool ->
                        methods.stream().filter(method -> holds(pool, method)).limit(1))
                .sorted(Comparator.comparing(Method::sharedBuffers).reversed())
                .toList();
        Method chosen = methods.get(0);
        for (Method method : largestOfPool) {
            if (method.profile() == Profile.Quick
                    || !largestOfPool
                            .get(0)
                            .sharedBuffers()
                            .exceeds(method.sharedBuffers().times(2))) {
                chosen = method;
            }
        }
        return chosen;
    }

    private static boolean holds(HugePages pool, Method method) {
        return !new Needs(method).segment().exceeds(pool.total());
    }

    /** The free pages of each size that could hold a server at all. */
    private static List<HugePages> pools(NodeView node, Method method) {
        Bytes least = Collections.min(List.of(SMALLEST_BUFFERS, method.sharedBuffers()));
        return sizes(node)
                .filter(size -> !NodeLabels.SHORT.equals(node.labels().get(NodeLabels.pages(size))))
                .map(size -> new HugePages(size, size.pagesIn(free(node, size.resourceName()))))
                .filter(pool -> pool.total().exceeds(least))
                .toList();
    }

    /** A pool that looks too small keeps its arm: Postgres has the last word, and the result then says what it lacks. */
    private static Method withArms(Method method, List<HugePages> pools) {
        Bytes segment = new Needs(method).segment();
        List<HugePages> arms = pools.stream()
                .map(pool -> new HugePages(
                        pool.size(), Math.min(pool.count(), pool.size().pagesFor(segment))))
                .toList();
        return new Method(
                method.profile(),
                method.workload(),
                method.sharedBuffers(),
                method.scale(),
                method.clients(),
                method.threads(),
                method.seconds(),
                method.rounds(),
                arms,
                method.settings(),
                method.own());
    }

    private static Footprint footprint(Method method, NodeView node, Optional<Bytes> volume) {
        Needs needs = new Needs(method);
        long memory = Math.min(mebi(needs.ampleMemory()), free(node, MEMORY).value() >> 20) << 20;
        Map<String, Long> requests = new TreeMap<>();
        long rounding = 0;
        for (HugePages pages : method.hugePages()) {
            requests.put(pages.size().resourceName(), pages.total().value());
            rounding = Math.max(rounding, pages.total().minus(needs.segment()).value());
        }
        Map<String, Long> limits = new TreeMap<>(requests);
        requests.put(MEMORY, memory);
        // Arms take turns, so charged huge pages use the room of the base arm's segment, plus their rounding.
        limits.put(MEMORY, memory + (chargesPages(node) ? mebi(new Bytes(rounding)) << 20 : 0));
        // Most of what is free keeps busy neighbours away, and the rest lets a DaemonSet's pod in.
        requests.put(CPU, node.free(CPU) * 3 / 4);
        if (volume.isEmpty() && node.offers(DISK) > 0) {
            requests.put(DISK, mebi(needs.disk()) << 20);
        }
        return new Footprint(requests, limits);
    }

    private static List<String> shortfalls(Method method, NodeView node, Optional<Bytes> volume) {
        List<String> found = new ArrayList<>();
        Needs needs = new Needs(method);
        int cores = method.profile() == Profile.Published
                ? Math.min(
                        Profiles.PUBLISHED_CORES,
                        method.clients() * Profiles.PUBLISHED_CORES / Profiles.PUBLISHED_CLIENTS)
                : 1;
        long idle = method.profile() == Profile.Quick ? 250 : node.offers(CPU) / 2;
        if (cores(node) < cores) {
            found.add("It needs " + cores + " cores and has " + cores(node) + " (" + (cores - cores(node))
                    + " short): use a larger node or the Standard profile.");
        } else if (node.free(CPU) < idle) {
            found.add("It needs " + idle + "m of CPU that no pod has requested and has " + Math.max(0, node.free(CPU))
                    + "m: move pods off the node.");
        }
        if (needs.leastMemory().exceeds(free(node, MEMORY))) {
            found.add(lacks("memory for buffers and page tables on base pages", needs.leastMemory(), free(node, MEMORY))
                    + "lower spec.sharedBuffers or spec.clients, or free some memory.");
        }
        Bytes disk = volume.orElse(free(node, DISK));
        // Only an upper bound is known of restored data, so its volume is taken as it is.
        if (method.restored().isEmpty()
                && (volume.isPresent() || node.offers(DISK) > 0)
                && needs.disk().exceeds(disk)) {
            found.add(lacks("disk", needs.disk(), disk) + (volume.isPresent() ? "raise" : "set")
                    + " spec.storage.size, or lower spec.scale.");
        }
        return found;
    }

    /** The need is rounded up and the supply down, so that the three figures add up and the shortfall is never zero. */
    private static String lacks(String what, Bytes needed, Bytes free) {
        Bytes unit = needed.exceeds(Bytes.gibi(1)) ? Bytes.gibi(1) : Bytes.mebi(1);
        String suffix = unit.toString().substring(1);
        BigDecimal divisor = BigDecimal.valueOf(unit.value());
        BigDecimal needs = BigDecimal.valueOf(needed.value()).divide(divisor, 1, RoundingMode.UP);
        BigDecimal has = BigDecimal.valueOf(free.value()).divide(divisor, 1, RoundingMode.DOWN);
        return "It needs " + needs + suffix + " of " + what + " and has " + has + suffix + " (" + needs.subtract(has)
                + suffix + " short): ";
    }

    static boolean chargesPages(NodeView node) {
        return "true".equals(node.labels().get(NodeLabels.PAGES_IN_MEMORY_LIMIT));
    }

    private static Stream<PageSize> sizes(NodeView node) {
        return node.allocatable().keySet().stream()
                .flatMap(name -> PageSize.ofResource(name).stream())
                .sorted();
    }

    /** Rounded up, as the kubelet keeps a fraction for itself. */
    private static int cores(NodeView node) {
        return (int) Math.max(1, (node.offers(CPU) + 999) / 1000);
    }

    private static Bytes free(NodeView node, String resource) {
        return new Bytes(Math.max(0, node.free(resource)));
    }

    private static long mebi(Bytes amount) {
        return (amount.value() + (1 << 20) - 1) >> 20;
    }
}
