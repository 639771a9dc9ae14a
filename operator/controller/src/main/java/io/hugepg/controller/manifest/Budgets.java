package io.hugepg.controller.manifest;

import io.fabric8.kubernetes.api.model.LabelSelectorRequirement;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudgetBuilder;
import io.hugepg.core.label.InstanceLabels;
import io.hugepg.kube.Labels;
import io.hugepg.kube.Names;
import java.util.ArrayList;
import java.util.List;

/** The disruption budgets. A pod may be under only one, or the API server refuses to evict it at all. */
public final class Budgets {
    private Budgets() {}

    public static String ofPrimary(String cluster) {
        return cluster + "-primary";
    }

    /** Whether the budget lets a pod go for being unready. */
    public static boolean evictsUnready(PodDisruptionBudget budget) {
        return "AlwaysAllow".equals(budget.getSpec().getUnhealthyPodEvictionPolicy());
    }

    /** A single instance gets no budget, because one would only make a drain hang. */
    public static List<PodDisruptionBudget> of(Names names, long instances, boolean kubeletRestarts) {
        List<PodDisruptionBudget> budgets = new ArrayList<>();
        if (instances >= 2) {
            // The drain waits until the operator has moved the primary off the cordoned node.
            budgets.add(budget(names, ofPrimary(names.cluster()), "In", 1, kubeletRestarts));
        }
        if (instances >= 3) {
            budgets.add(budget(names, names.cluster() + "-replicas", "NotIn", (int) instances - 2, kubeletRestarts));
        }
        return budgets;
    }

    /** One pooler pod at a time. */
    public static PodDisruptionBudget ofPooler(Names names) {
        return new PodDisruptionBudgetBuilder()
                .withMetadata(names.owned(names.pooler()).build())
                .withNewSpec()
                .withNewMaxUnavailable(1)
                .withUnhealthyPodEvictionPolicy("AlwaysAllow")
                .withNewSelector()
                .withMatchLabels(InstanceLabels.ofPooler(names.cluster()))
                .endSelector()
                .endSpec()
                .build();
    }

    private static PodDisruptionBudget budget(
            Names names, String name, String operator, int available, boolean kubeletRestarts) {
        return new PodDisruptionBudgetBuilder()
                .withMetadata(names.owned(name).build())
                .withNewSpec()
                .withNewMinAvailable(available)

                // A kubelet that restarts counts its pods as unready for a moment.
                .withUnhealthyPodEvictionPolicy(kubeletRestarts ? "IfHealthyBudget" : "AlwaysAllow")
                .withNewSelector()
                .withMatchLabels(InstanceLabels.ofCluster(names.cluster()))
                .addToMatchExpressions(new LabelSelectorRequirement(Labels.ROLE, operator, List.of("primary")))
                .endSelector()
                .endSpec()
                .build();
    }
}
