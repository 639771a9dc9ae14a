package io.hugepg.kube.fleet;

import static io.hugepg.kube.fleet.Absent.orEmpty;

import io.fabric8.kubernetes.api.model.LimitRange;
import io.fabric8.kubernetes.api.model.LimitRangeItem;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.hugepg.core.label.LabelRule;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.placement.Limits;
import io.hugepg.core.placement.Quota;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads ResourceQuotas and LimitRanges into the fit check's terms. */
final class NamespaceRules {
    private NamespaceRules() {}

    static Quota read(ResourceQuota quota) {
        List<LabelRule> scopes = new ArrayList<>();
        Map<String, Quantity> hard = Map.of();
        if (quota.getSpec() != null) {
            hard = orEmpty(quota.getSpec().getHard());
            orEmpty(quota.getSpec().getScopes())
                    .forEach(scope -> scopes.add(new LabelRule(scope, LabelRule.Operator.Exists, List.of())));
            if (quota.getSpec().getScopeSelector() != null) {
                orEmpty(quota.getSpec().getScopeSelector().getMatchExpressions())
                        .forEach(one -> scopes.add(
                                SchedulingRules.rule(one.getScopeName(), one.getOperator(), one.getValues())));
            }
        }
        return new Quota(
                quota.getMetadata().getName(),
                Quantities.observed(hard),
                Quantities.observed(
                        quota.getStatus() == null ? null : quota.getStatus().getUsed()),
                scopes);
    }

    static List<Limits> read(LimitRange range) {
        List<LimitRangeItem> items =
                range.getSpec() == null ? List.of() : orEmpty(range.getSpec().getLimits());
        return items.stream()
                .map(item -> read(range.getMetadata().getName(), item))
                .toList();
    }

    private static Limits read(String name, LimitRangeItem item) {
        Map<String, Long> ratios = new HashMap<>();
        // Read as cpu is, in thousandths.
        orEmpty(item.getMaxLimitRequestRatio())
                .forEach((resource, ratio) -> ratios.put(resource, Quantities.observed("cpu", ratio)));
        return new Limits(
                name,
                orEmpty(item.getType()),
                Quantities.observed(item.getMin()),
                Quantities.observed(item.getMax()),
                new Footprint(Quantities.observed(item.getDefaultRequest()), Quantities.observed(item.getDefault())),
                ratios);
    }
}
