package io.hugepg.kube.fleet;

import static io.hugepg.kube.fleet.Manifests.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.fabric8.kubernetes.api.model.PersistentVolume;
import io.hugepg.api.Scheduling;
import io.hugepg.core.label.LabelRule;
import io.hugepg.core.placement.Constraints;
import io.hugepg.core.placement.NodeSelector;
import io.hugepg.core.placement.PodTerm;
import io.hugepg.core.placement.Quota;
import io.hugepg.core.placement.Spread;
import io.hugepg.core.placement.Toleration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SchedulingRulesTest {
    @Test
    void anEmptySectionConstrainsNothing() {
        assertThat(SchedulingRules.read(Scheduling.ANYWHERE)).isEqualTo(Constraints.NONE);
        assertThat(SchedulingRules.read(yaml(Scheduling.class, "affinity: {nodeAffinity: {}, podAffinity: {}}")))
                .isEqualTo(Constraints.NONE);
        assertThat(SchedulingRules.read(new PersistentVolume())).isEqualTo(NodeSelector.ANY);
    }

    @Test
    void keepsTheHardRulesAndDropsPreferences() {
        Scheduling scheduling = yaml(Scheduling.class, """
                nodeSelector: {pool: db}
                priorityClassName: high
                tolerations: [{key: db, operator: Exists}]
                affinity:
                  nodeAffinity:
                    requiredDuringSchedulingIgnoredDuringExecution:
                      nodeSelectorTerms: [{}, {matchFields: [{key: metadata.name, operator: In, values: [a]}]}]
                  podAffinity:
                    requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone}]
                  podAntiAffinity:
                    requiredDuringSchedulingIgnoredDuringExecution:
                    - {topologyKey: host, labelSelector: {matchLabels: {app: db}}}
                    preferredDuringSchedulingIgnoredDuringExecution:
                    - {weight: 1, podAffinityTerm: {topologyKey: rack, namespaces: [web]}}
                topologySpreadConstraints:
                - {topologyKey: zone, maxSkew: 2, whenUnsatisfiable: DoNotSchedule, labelSelector: {}}
                - {topologyKey: rack, maxSkew: 1, whenUnsatisfiable: ScheduleAnyway}
                """);
        assertThat(SchedulingRules.read(scheduling))
                .isEqualTo(new Constraints(
                        Map.of("pool", "db"),
                        List.of(new Toleration("db", true, "", "")),
                        NodeSelector.named("a"),
                        List.of(PodTerm.of("zone", LabelRule.NEVER)),
                        List.of(PodTerm.of("host", LabelRule.equal("app", "db"))),
                        List.of(new Spread(PodTerm.of("zone"), 2, 1, true, false)),
                        new Quota.Scope("high", false, true),
                        List.of()));
    }

    @Test
    void readsAVolumesNodesAndRefusesAnUnknownOperator() {
        String volume =
                "spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: %s, values: [x]}]}]}}}";
        assertThat(SchedulingRules.read(yaml(PersistentVolume.class, volume.formatted("In"))))
                .isEqualTo(NodeSelector.of(LabelRule.equal("zone", "x")));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SchedulingRules.read(yaml(PersistentVolume.class, volume.formatted("Equals"))))
                .withMessageContainingAll("zone", "Equals", "use In, NotIn");
    }
}
