package io.hugepg.core.kernel;

import static java.util.stream.Collectors.joining;

import io.hugepg.core.label.LabelRule;
import io.hugepg.core.label.LabelRule.Operator;
import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.label.NodeRule;
import io.hugepg.core.status.Problem;
import io.hugepg.core.text.Excerpt;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which kernels may run an instance. The bounds are inclusive. */
public record KernelPolicy(Optional<KernelVersion> min, Optional<KernelVersion> max, Set<PreemptionMode> excluded) {
    public static final KernelPolicy ANY = new KernelPolicy(Optional.empty(), Optional.empty(), Set.of());

    private static final String MIN = "spec.kernel.minVersion";
    private static final String MAX = "spec.kernel.maxVersion";
    private static final String EXCLUDE = "spec.kernel.excludePreemption";

    public KernelPolicy {
        excluded = Set.copyOf(excluded);
    }

    /** Reads {@code spec.kernel}. The result means nothing if a problem was reported. */
    public static KernelPolicy read(
            @Nullable String min, @Nullable String max, List<String> excludePreemption, Consumer<Problem> problems) {
        Optional<KernelVersion> oldest = bound(MIN, min, problems);
        Optional<KernelVersion> newest = bound(MAX, max, problems);
        if (oldest.isPresent() && newest.isPresent() && !newest.get().atLeast(oldest.get())) {
            problems.accept(new Problem(
                    MIN,
                    "%s is above maxVersion %s, so no kernel qualifies. Swap them or remove one."
                            .formatted(oldest.get(), newest.get())));
        }
        Set<PreemptionMode> excluded = EnumSet.noneOf(PreemptionMode.class);
        for (String name : excludePreemption) {
            PreemptionMode.parse(name)
                    .ifPresentOrElse(
                            excluded::add,
                            () -> problems.accept(new Problem(
                                    EXCLUDE,
                                    "\"%s\" is not a preemption mode. Give one of %s in each list item."
                                            .formatted(Excerpt.line(name, 40), PreemptionMode.CHOICES))));
        }
        if (excluded.size() == PreemptionMode.values().length) {
            problems.accept(new Problem(EXCLUDE, "Every mode is excluded, so no kernel qualifies. Remove one."));
            excluded.clear();
        }
        return new KernelPolicy(oldest, newest, excluded);
    }

    private static Optional<KernelVersion> bound(String field, @Nullable String text, Consumer<Problem> problems) {
        if (text == null || text.isBlank()) {
            return Optional.empty();
        }
        Optional<KernelVersion> version = KernelVersion.parse(text);
        if (version.isEmpty()) {
            problems.accept(new Problem(
                    field, "\"%s\" is not a kernel version. Give major.minor, such as \"6.12\".".formatted(text)));
        }
        return version;
    }

    /** Each rule needs its label to be present, so a node that is not yet inspected is not eligible. */
    public List<NodeRule> rules() {
        List<NodeRule> rules = new ArrayList<>();
        min.ifPresent(version -> rules.add(new NodeRule(
                compare(Operator.Gt, Math.max(0, version.code() - 1)),
                "outside " + MIN + " " + version,
                "Add nodes with Linux " + version + " or later, or lower " + MIN + ".")));
        max.ifPresent(version -> rules.add(new NodeRule(
                compare(Operator.Lt, version.code() + 1),
                "outside " + MAX + " " + version,
                "Add nodes with Linux " + version + " or earlier, or raise " + MAX + ".")));
        if (!excluded.isEmpty()) {
            List<String> allowed = Stream.of(PreemptionMode.values())
                    .filter(mode -> !excluded.contains(mode))
                    .map(PreemptionMode::toString)
                    .toList();
            String names = excluded.stream().sorted().map(String::valueOf).collect(joining(", "));
            rules.add(new NodeRule(
                    new LabelRule(NodeLabels.PREEMPTION, Operator.In, allowed),
                    "with a preemption mode that is unknown or in " + EXCLUDE + " (" + names + ")",
                    "Add nodes in another mode, state an unknown mode with the node annotation "
                            + NodeLabels.STATED_PREEMPTION + ", or shorten " + EXCLUDE + "."));
        }
        return List.copyOf(rules);
    }

    private static LabelRule compare(Operator operator, int code) {
        return new LabelRule(NodeLabels.KERNEL_CODE, operator, List.of(Integer.toString(code)));
    }
}
