package io.hugepg.kube.fleet;

import static io.hugepg.kube.fleet.Absent.orEmpty;

import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.NodeSelectorRequirement;
import io.fabric8.kubernetes.api.model.PersistentVolume;
import io.fabric8.kubernetes.api.model.PodAffinityTerm;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.TopologySpreadConstraint;
import io.fabric8.kubernetes.api.model.WeightedPodAffinityTerm;
import io.hugepg.api.Scheduling;
import io.hugepg.core.label.LabelRule;
import io.hugepg.core.placement.Constraints;
import io.hugepg.core.placement.NodeSelector;
import io.hugepg.core.placement.PodTerm;
import io.hugepg.core.placement.Quota;
import io.hugepg.core.placement.Spread;
import io.hugepg.core.placement.Toleration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads Kubernetes scheduling fields into the fit check's terms. Preferences are left out: they exclude no node. */
public final class SchedulingRules {
    private SchedulingRules() {}

    /** The hard rules. An unknown operator is an {@link IllegalArgumentException} that names the choices. */
    public static Constraints read(Scheduling scheduling) {
        Affinity affinity = Objects.requireNonNullElseGet(scheduling.affinity(), Affinity::new);
        return new Constraints(
                orEmpty(scheduling.nodeSelector()),
                orEmpty(scheduling.tolerations()).stream()
                        .map(SchedulingRules::toleration)
                        .toList(),
                affinity.getNodeAffinity() == null
                        ? NodeSelector.ANY
                        : nodes(affinity.getNodeAffinity().getRequiredDuringSchedulingIgnoredDuringExecution()),
                near(affinity).stream().map(SchedulingRules::term).toList(),
                antiAffinity(affinity),
                orEmpty(scheduling.topologySpreadConstraints()).stream()
                        .filter(spread -> !"ScheduleAnyway".equals(spread.getWhenUnsatisfiable()))
                        .map(SchedulingRules::spread)
                        .toList(),
                new Quota.Scope(orEmpty(scheduling.priorityClassName()), false, crossesNamespaces(affinity)),
                List.of());
    }

    /** Only a pod's node selector and node affinity, which its kubelet checks too. */
    public static Constraints nodesOf(PodSpec pod) {
        NodeSelector affinity = Optional.ofNullable(pod.getAffinity())
                .map(Affinity::getNodeAffinity)
                .map(given -> nodes(given.getRequiredDuringSchedulingIgnoredDuringExecution()))
                .orElse(NodeSelector.ANY);
        return new Constraints(
                orEmpty(pod.getNodeSelector()),
                List.of(),
                affinity,
                List.of(),
                List.of(),
                List.of(),
                Quota.Scope.PLAIN,
                List.of());
    }

    /** The nodes that can mount the volume. */
    public static NodeSelector read(PersistentVolume volume) {
        return volume.getSpec() == null || volume.getSpec().getNodeAffinity() == null
                ? NodeSelector.ANY
                : nodes(volume.getSpec().getNodeAffinity().getRequired());
    }

    static List<PodTerm> antiAffinity(Affinity affinity) {
        return apart(affinity).stream().map(SchedulingRules::term).toList();
    }

    /** The quota scope {@code CrossNamespacePodAffinity}, for which preferences count too. */
    static boolean crossesNamespaces(Affinity affinity) {
        List<WeightedPodAffinityTerm> preferred = new ArrayList<>();
        if (affinity.getPodAffinity() != null) {
            preferred.addAll(orEmpty(affinity.getPodAffinity().getPreferredDuringSchedulingIgnoredDuringExecution()));
        }
        if (affinity.getPodAntiAffinity() != null) {
            preferred.addAll(
                    orEmpty(affinity.getPodAntiAffinity().getPreferredDuringSchedulingIgnoredDuringExecution()));
        }
        List<PodAffinityTerm> terms = new ArrayList<>(near(affinity));
        terms.addAll(apart(affinity));
        preferred.stream()
                .map(WeightedPodAffinityTerm::getPodAffinityTerm)
                .filter(Objects::nonNull)
                .forEach(terms::add);
        return terms.stream()
                .anyMatch(term -> term.getNamespaceSelector() != null
                        || !orEmpty(term.getNamespaces()).isEmpty());
    }

    static LabelRule rule(@Nullable String key, @Nullable String operator, @Nullable List<String> values) {
        return Arrays.stream(LabelRule.Operator.values())
                .filter(known -> known.name().equals(operator))
                .findFirst()
                .map(known -> new LabelRule(orEmpty(key), known, orEmpty(values)))
                .orElseThrow(() -> new IllegalArgumentException(
                        "the operator for \"%s\" is \"%s\"; use In, NotIn, Exists, DoesNotExist, Gt or Lt"
                                .formatted(orEmpty(key), orEmpty(operator))));
    }

    private static List<PodAffinityTerm> near(Affinity affinity) {
        return affinity.getPodAffinity() == null
                ? List.of()
                : orEmpty(affinity.getPodAffinity().getRequiredDuringSchedulingIgnoredDuringExecution());
    }

    private static List<PodAffinityTerm> apart(Affinity affinity) {
        return affinity.getPodAntiAffinity() == null
                ? List.of()
                : orEmpty(affinity.getPodAntiAffinity().getRequiredDuringSchedulingIgnoredDuringExecution());
    }

    private static Toleration toleration(io.fabric8.kubernetes.api.model.Toleration given) {
        return new Toleration(
                orEmpty(given.getKey()),
                "Exists".equals(given.getOperator()),
                orEmpty(given.getValue()),
                orEmpty(given.getEffect()));
    }

    private static NodeSelector nodes(io.fabric8.kubernetes.api.model.@Nullable NodeSelector given) {
        if (given == null) {
            return NodeSelector.ANY;
        }
        return new NodeSelector(orEmpty(given.getNodeSelectorTerms()).stream()
                .map(term -> new NodeSelector.Term(rules(term.getMatchExpressions()), rules(term.getMatchFields())))
                // To Kubernetes an empty term matches no node.
                .filter(term -> !term.labels().isEmpty() || !term.fields().isEmpty())
                .toList());
    }

    private static List<LabelRule> rules(@Nullable List<NodeSelectorRequirement> given) {
        return orEmpty(given).stream()
                .map(one -> rule(one.getKey(), one.getOperator(), one.getValues()))
                .toList();
    }

    private static List<LabelRule> selector(@Nullable LabelSelector given) {
        if (given == null) {
            return List.of(LabelRule.NEVER);
        }
        List<LabelRule> rules = new ArrayList<>();
        new TreeMap<>(orEmpty(given.getMatchLabels())).forEach((key, value) -> rules.add(LabelRule.equal(key, value)));
        orEmpty(given.getMatchExpressions())
                .forEach(one -> rules.add(rule(one.getKey(), one.getOperator(), one.getValues())));
        return List.copyOf(rules);
    }

    private static PodTerm term(PodAffinityTerm given) {
        return new PodTerm(
                orEmpty(given.getTopologyKey()),
                selector(given.getLabelSelector()),
                orEmpty(given.getNamespaces()),
                given.getNamespaceSelector() == null ? List.of() : List.of(selector(given.getNamespaceSelector())),
                orEmpty(given.getMatchLabelKeys()),
                orEmpty(given.getMismatchLabelKeys()));
    }

    private static Spread spread(TopologySpreadConstraint given) {
        return new Spread(
                new PodTerm(
                        orEmpty(given.getTopologyKey()),
                        selector(given.getLabelSelector()),
                        List.of(),
                        List.of(),
                        orEmpty(given.getMatchLabelKeys()),
                        List.of()),
                Objects.requireNonNullElse(given.getMaxSkew(), 1),
                Objects.requireNonNullElse(given.getMinDomains(), 1),
                !"Ignore".equals(given.getNodeAffinityPolicy()),
                "Honor".equals(given.getNodeTaintsPolicy()));
    }
}
