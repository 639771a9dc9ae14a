package io.hugepg.core.plan.goal;

import io.hugepg.core.backup.BackupPolicy;
import io.hugepg.core.backup.Repository;
import io.hugepg.core.label.LabelRule;
import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.label.NodeRule;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.memory.Resources;
import io.hugepg.core.placement.Constraints;
import io.hugepg.core.settings.QueryMemory;
import io.hugepg.core.sizing.Sizing;
import io.hugepg.core.sizing.SizingRequest;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.PodExtras;
import io.hugepg.core.spec.StandbySource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes pod shapes from a spec and its sizing. */
public final class ShapeFactory {
    private static final NodeRule LINUX = new NodeRule(
            new LabelRule("kubernetes.io/os", LabelRule.Operator.NotIn, List.of("windows")),
            "running Windows",
            "Add Linux nodes.");

    private static final String RESERVE = "superuser_reserved_connections";
    private static final String LEAST_RESERVE = "3";

    private final ClusterSpec spec;
    private final SizingRequest request;
    private final Sizing sizing;
    private final QueryMemory queryMemory;
    private final String restartToken;
    private final PodShape.Attached attached;

    /** Cached, because a reconcile asks for the same shapes many times. */
    private final Map<PageSize, List<PodShape>> allowed = new HashMap<>();

    public ShapeFactory(
            ClusterSpec spec,
            SizingRequest request,
            Sizing sizing,
            Ledger ledger,
            String restartToken,
            String restoreToken) {
        Optional<Repository> repository =
                Optional.ofNullable(spec.accessAndBackups().backup()).map(BackupPolicy::repository);
        this.attached = new PodShape.Attached(
                repository.map(Repository::claim).orElse(null),
                Stream.concat(
                                repository.stream(),
                                spec.standby().or(ledger::standbySource).map(StandbySource::repository).stream())
                        .anyMatch(Repository::webIdentity),
                restoreToken);
        this.spec = spec;
        this.queryMemory = ledger.pins().tuned() ? spec.queryMemory() : QueryMemory.NONE;
        this.request = request;
        this.sizing = sizing;
        this.restartToken = restartToken;
    }

    ClusterSpec spec() {
        return spec;
    }

    public SizingRequest request() {
        return request;
    }

    public Sizing sizing() {
        return sizing;
    }

    /** The best shape that the huge page policy allows, on the pages that the segment needs. */
    public PodShape preferred(PageSize size) {
        return allowed(size).get(0);
    }

    /** The shapes that satisfy the policy, best first. */
    List<PodShape> allowed(PageSize size) {
        return allowed.computeIfAbsent(size, any -> switch (spec.pages().policy()) {
            case REQUIRED -> List.of(onHugePages(size));
            case PREFERRED -> List.of(onHugePages(size), onBasePages());
            case DISABLED -> List.of(onBasePages());
        });
    }

    /** The preferred shape with more pages, for parallel queries. Pods get it only where those pages are free. */
    Optional<PodShape> generous(PageSize size) {
        return queryMemory.withMorePages(sizing.segment(), size).map(pool -> onHugePages(size, pool));
    }

    /** Every shape that needs no replacing. */
    Stream<PodShape> acceptable(PageSize size) {
        return Stream.concat(allowed(size).stream(), generous(size).stream());
    }

    /** The generous shape if one of these has it, else the preferred one. */
    public PodShape typical(PageSize size, Collection<PodShape> chosen) {
        return generous(size)
                .filter(shape -> chosen.stream().anyMatch(shape::runsAs))
                .orElseGet(() -> preferred(size));
    }

    /** The parameters that Patroni can reload. */
    public Map<String, String> reloadable() {
        Map<String, String> parameters = new TreeMap<>(request.settings().parameters());
        parameters.keySet().removeAll(sizing.needsRestart());
        // Patroni, pg_rewind and pgBackRest need the reserved connections. Patroni's value overrides the pod's at the
        // next start.
        if (request.settings().parameters().getOrDefault(RESERVE, LEAST_RESERVE).matches("[012]")) {
            parameters.put(RESERVE, LEAST_RESERVE);
        }
        return parameters;
    }

    Constraints constraints(@Nullable HugePages pages) {
        return spec.scheduling().constraints().withRules(rules(pages));
    }

    private PodShape onHugePages(PageSize size) {
        return onHugePages(size, queryMemory.spareIn(sizing.segment(), size));
    }

    private PodShape onHugePages(PageSize size, Bytes pool) {
        HugePages pages = HugePages.covering(sizing.segment().plus(pool), size);
        // "try" would fall back silently, and the node's default page size may not be the one requested.
        return shape(
                pages,
                pool,
                Map.of("huge_pages", "on", "huge_page_size", size.bytes() / 1024 + "kB"),
                resources().onHugePages(pages, spec.pages().addToMemoryLimit()));
    }

    private PodShape onBasePages() {
        return shape(null, Bytes.ZERO, Map.of("huge_pages", "off"), resources().onBasePages(sizing.segment()));
    }

    private Resources resources() {
        return spec.resources().withMoreMemory(queryMemory.allowance());
    }

    private PodShape shape(
            @Nullable HugePages pages, Bytes pool, Map<String, String> pageSettings, Footprint footprint) {
        Map<String, String> settings = new TreeMap<>(request.settings().parameters());
        settings.keySet().retainAll(sizing.needsRestart());
        settings.putAll(pageSettings);
        settings.putAll(queryMemory.settings(pool));
        return new PodShape(
                request.image(),
                spec.pullSecrets(),
                settings,
                request.settings().clusterWide().capacity(),
                request.settings().sharedBuffers(),
                sizing.segment().plus(pool),
                pages,
                footprint,
                spec.resources().memoryLimit().orElse(null),
                rules(pages).stream().map(NodeRule::match).toList(),
                spec.scheduling().json(),
                restartToken,
                attached,
                spec.pod().equals(PodExtras.NONE) ? null : spec.pod());
    }

    private List<NodeRule> rules(@Nullable HugePages pages) {
        List<NodeRule> rules = new ArrayList<>(List.of(LINUX));
        rules.addAll(spec.nodePolicy(pages != null));
        if (pages != null) {
            rules.add(NodeLabels.healthyPool(pages.size()));
        }
        return rules;
    }
}
