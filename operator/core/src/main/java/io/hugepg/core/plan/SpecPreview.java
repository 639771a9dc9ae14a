package io.hugepg.core.plan;

import io.hugepg.core.ledger.InstanceRecord;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.ledger.PoolerShape;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.placement.Fit;
import io.hugepg.core.placement.NodeSelector;
import io.hugepg.core.placement.Placement;
import io.hugepg.core.plan.goal.DataCompatibility;
import io.hugepg.core.plan.goal.MajorVersions;
import io.hugepg.core.plan.goal.PodLayout;
import io.hugepg.core.plan.goal.RolloutTarget;
import io.hugepg.core.plan.goal.ShapeFactory;
import io.hugepg.core.plan.goal.SizingRequests;
import io.hugepg.core.plan.scaling.Scaling;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.pooler.PoolerSpec;
import io.hugepg.core.sizing.Sizing;
import io.hugepg.core.sizing.SizingRequest;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.MajorUpgrade;
import io.hugepg.core.spec.RunMode;
import io.hugepg.core.status.Problem;
import io.hugepg.core.text.Durations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A preview of what applying a spec would do.
 *
 * @param nodes the nodes that could hold one new instance
 * @param changes what would happen to the instances that exist, in words; empty if none would be disturbed
 */
public record SpecPreview(PodShape shape, Fit fit, List<String> nodes, List<String> changes, List<Problem> refusals) {

    /** The snapshot needs only the pods and claims, not the state of the servers. */
    public static SpecPreview of(Snapshot seen, ClusterSpec spec, Sizing sizing) {
        PlanBuilder draft = new PlanBuilder(seen);
        String restart = draft.asked().restart();
        ShapeFactory design = new ShapeFactory(
                spec,
                question(spec, seen.ledger()),
                sizing,
                draft.ledger(),
                restart.isEmpty() ? draft.ledger().changes().restartToken() : restart,
                "");
        List<String> roster = Scaling.roster(draft, spec.instances());
        PageSize size = PodLayout.pageSize(draft, design, roster);
        RolloutTarget target = new RolloutTarget(design, design, size, roster);
        List<String> outdated = roster.stream()
                .filter(name -> seen.instance(name)
                        .placed()
                        .filter(pod -> !target.satisfies(design, pod.shape()))
                        .isPresent())
                .toList();
        List<String> placing = roster.stream()
                .filter(name ->
                        outdated.contains(name) || seen.instance(name).placed().isEmpty())
                .toList();
        boolean upgrading = draft.ledger().upgradeDue(spec).isPresent();
        boolean asleep = seen.mode() == RunMode.HIBERNATING;
        PodLayout layout = PodLayout.of(draft, design, size, asleep ? List.of() : placing);
        List<String> changes = switch (seen.mode()) {
            case RUNNING -> upgrading ? ofUpgrade(draft, spec) : changes(draft, target, outdated, layout);
            case HIBERNATING ->
                roster.stream()
                        .filter(name -> seen.instance(name).pod().isPresent())
                        .map(name -> name + " stops, to hibernate.")
                        .toList();
            case SUSPENDED -> List.of();
        };
        PodShape shape = design.typical(
                size,
                Stream.concat(
                                layout.shapes().values().stream(),
                                draft.ledger().members().values().stream().map(InstanceRecord::shape))
                        .toList());
        return new SpecPreview(
                shape,
                layout.fit(),
                Placement.candidates(
                        seen.site(),
                        PodLayout.demand(draft, design, roster.get(0), design.preferred(size), NodeSelector.ANY)),
                changes,
                Stream.concat(
                                DataCompatibility.of(draft, design).stream(),
                                MajorVersions.mismatch(design).filter(any -> upgrading).stream())
                        .toList());
    }

    /** What to ask Postgres: about the image that the cluster would end on. */
    public static SizingRequest question(ClusterSpec spec, Optional<Ledger> ledger) {
        SizingRequest present = SizingRequests.of(spec, ledger).get(0);
        return new SizingRequest(spec.image().orElse(present.image()), present.settings());
    }

    private static List<String> ofUpgrade(PlanBuilder draft, ClusterSpec spec) {
        MajorUpgrade upgrade = spec.upgrade().orElseThrow();
        String keeping = Durations.inWords(upgrade.keepRollbackFor());
        return List.of(
                "The upgrade from PostgreSQL " + draft.ledger().database().major() + " to " + upgrade.toMajor()
                        + " is first rehearsed on a copy of the schema.",
                "Every instance then stops while pg_upgrade links the primary's files, and "
                        + (spec.pooler().isPresent() ? "the pooler's clients wait." : "clients must reconnect."),
                spec.instances() == 1
                        ? "The last backup is verified, and is the way back for " + keeping + "."
                        : "One replica's volume is kept as the way back for " + keeping
                                + ", so one more claim is made. Every replica is copied anew.");
    }

    private static List<String> changes(
            PlanBuilder draft, RolloutTarget target, List<String> outdated, PodLayout layout) {
        List<String> changes = new ArrayList<>();
        int surplus = draft.members().size() - target.spec().instances();
        if (surplus > 0) {
            changes.add(surplus + (surplus == 1 ? " replica is" : " replicas are") + " removed, volume and all.");
        }
        outdated.forEach(name -> changes.add(name + " gets a new pod, for its "
                + String.join(
                        ", ",
                        differences(
                                draft.seen.instance(name).pod().orElseThrow().shape(), layout.shape(name)))
                + "."));
        PatroniConfig config = draft.ledger().config();
        boolean clusterWide = config != null && !config.clusterWide().equals(target.clusterWide());
        if (clusterWide) {
            changes.add("Every instance restarts in its pod, for a cluster-wide setting.");
        }
        if (clusterWide || !outdated.isEmpty()) {
            changes.add(
                    target.spec().instances() == 1
                            ? "The only instance is down meanwhile."
                            : "Replicas go first, and clients reconnect when the primary's turn comes.");
            if (draft.ledger().pooler().isPresent()
                    && target.spec()
                            .pooler()
                            .filter(pooler -> pooler.mode() == PoolerSpec.Mode.Transaction)
                            .isPresent()) {
                changes.add("The pooler's clients only wait for that.");
            }
        }
        draft.ledger()
                .pooler()
                .flatMap(running -> poolerChange(running, target.spec().pooler()))
                .ifPresent(changes::add);
        return changes;
    }

    private static Optional<String> poolerChange(PoolerSpec running, Optional<PoolerSpec> wanted) {
        if (wanted.isEmpty()) {
            return Optional.of("The pooler is removed, and its clients are disconnected.");
        }
        if (!PoolerShape.Revision.of(running).equals(PoolerShape.Revision.of(wanted.get()))) {
            return Optional.of("The pooler's pods are replaced, and their clients reconnect.");
        }
        return Optional.of("The pooler loses pods, and their clients reconnect.")
                .filter(any -> wanted.get().instances() < running.instances());
    }

    private static List<String> differences(PodShape old, PodShape next) {
        Map<String, Function<PodShape, Object>> aspects = new LinkedHashMap<>();
        aspects.put("image", PodShape::image);
        Stream.concat(old.settings().keySet().stream(), next.settings().keySet().stream())
                .sorted()
                .forEach(name -> aspects.put(name, shape -> shape.settings().getOrDefault(name, "")));
        aspects.put("requests", shape -> List.of(shape.footprint(), shape.sizedFor()));
        aspects.put("placement", shape -> List.of(shape.nodeRules(), shape.scheduling()));
        aspects.put(
                "backup repository",
                shape ->
                        Arrays.asList(shape.attached().claim(), shape.attached().webIdentity()));
        aspects.put("spec.pod or WAL volume", PodShape::extrasOrNone);
        aspects.put("restart annotation", PodShape::restartToken);
        return aspects.entrySet().stream()
                .filter(aspect ->
                        !aspect.getValue().apply(old).equals(aspect.getValue().apply(next)))
                .map(Map.Entry::getKey)
                .toList();
    }
}
