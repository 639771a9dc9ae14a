package io.hugepg.controller.manifest;

import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.AffinityBuilder;
import io.fabric8.kubernetes.api.model.NodeAffinity;
import io.fabric8.kubernetes.api.model.NodeSelectorRequirement;
import io.fabric8.kubernetes.api.model.NodeSelectorTerm;
import io.fabric8.kubernetes.api.model.WeightedPodAffinityTerm;
import io.fabric8.kubernetes.api.model.WeightedPodAffinityTermBuilder;
import io.hugepg.core.label.LabelRule;
import io.hugepg.kube.Labels;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Adds the operator's rules to a user's affinity. */
public final class Affinities {
    private static final String HOST = "kubernetes.io/hostname";
    private static final String ZONE = "topology.kubernetes.io/zone";

    private Affinities() {}

    static Affinity of(@Nullable Affinity user, List<LabelRule> rules, String cluster) {
        AffinityBuilder affinity = user == null ? new AffinityBuilder() : new AffinityBuilder(user);
        return affinity.editOrNewNodeAffinity()
                .withNewRequiredDuringSchedulingIgnoredDuringExecution()
                .withNodeSelectorTerms(terms(user, rules))
                .endRequiredDuringSchedulingIgnoredDuringExecution()
                .endNodeAffinity()
                .editOrNewPodAntiAffinity()
                .addToPreferredDuringSchedulingIgnoredDuringExecution(
                        apart(100, HOST, Labels.CLUSTER, cluster), apart(100, ZONE, Labels.CLUSTER, cluster))
                .endPodAntiAffinity()
                .build();
    }

    /** Apart from each other first, and then from the instances, so that draining a database node disconnects nobody. */
    public static Affinity ofPooler(@Nullable Affinity user, String cluster) {
        return (user == null ? new AffinityBuilder() : new AffinityBuilder(user))
                .editOrNewPodAntiAffinity()
                .addToPreferredDuringSchedulingIgnoredDuringExecution(
                        apart(100, HOST, Labels.POOLER_OF, cluster),
                        apart(50, ZONE, Labels.POOLER_OF, cluster),
                        apart(50, HOST, Labels.CLUSTER, cluster))
                .endPodAntiAffinity()
                .build();
    }

    /** On the nodes that the instances may use, and apart from the instances. Their rules about other pods are not a drill's. */
    static Affinity ofDrill(@Nullable Affinity user, String cluster) {
        return new AffinityBuilder()
                .withNodeAffinity(user == null ? null : user.getNodeAffinity())
                .withNewPodAntiAffinity()
                .addToPreferredDuringSchedulingIgnoredDuringExecution(apart(100, HOST, Labels.CLUSTER, cluster))
                .endPodAntiAffinity()
                .build();
    }

    private static WeightedPodAffinityTerm apart(int weight, String topology, String label, String cluster) {
        return new WeightedPodAffinityTermBuilder()
                .withWeight(weight)
                .withNewPodAffinityTerm()
                .withTopologyKey(topology)
                .withNewLabelSelector()
                .addToMatchLabels(label, cluster)
                .endLabelSelector()
                .endPodAffinityTerm()
                .build();
    }

    /**
     * Terms are ORed, so our rules go into each. An empty term matches no node, and stays empty to keep that meaning.
     */
    private static List<NodeSelectorTerm> terms(@Nullable Affinity user, List<LabelRule> rules) {
        List<NodeSelectorRequirement> ours = rules.stream()
                .map(rule ->
                        new NodeSelectorRequirement(rule.key(), rule.operator().name(), rule.values()))
                .toList();
        return Optional.ofNullable(user)
                .map(Affinity::getNodeAffinity)
                .map(NodeAffinity::getRequiredDuringSchedulingIgnoredDuringExecution)
                .map(required -> required.getNodeSelectorTerms().stream()
                        .map(term -> term.getMatchExpressions().isEmpty()
                                        && term.getMatchFields().isEmpty()
                                ? term
                                : term.edit().addAllToMatchExpressions(ours).build())
                        .toList())
                .orElse(List.of(new NodeSelectorTerm(ours, List.of())));
    }
}
