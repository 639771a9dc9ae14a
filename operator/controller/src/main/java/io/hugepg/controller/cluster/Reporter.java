package io.hugepg.controller.cluster;

import io.hugepg.api.Condition;
import io.hugepg.api.PostgresCluster;
import io.hugepg.api.PostgresClusterStatus;
import io.hugepg.controller.kubernetes.Events;
import io.hugepg.controller.kubernetes.Statuses;
import io.hugepg.controller.node.Inspections;
import io.hugepg.controller.node.PageWants;
import io.hugepg.controller.runtime.ObjectGauges;
import io.hugepg.core.backup.BackupPlan;
import io.hugepg.core.drill.DrillPlan;
import io.hugepg.core.health.ClusterConditions;
import io.hugepg.core.health.ClusterGauges;
import io.hugepg.core.health.ClusterHealth;
import io.hugepg.core.health.ConditionEvents;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.plan.step.Plan;
import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import io.hugepg.kube.Conditions;
import io.hugepg.kube.cluster.UnreadableLedger;
import io.hugepg.kube.fleet.Fleet;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes a cluster's metrics, its status if that has changed, and an Event for each notable change of a condition. */
@Singleton
final class Reporter {
    private final Statuses statuses;
    private final Events events;
    private final ClusterStatus statusOf;
    private final ObjectGauges gauges;
    private final Inspections inspections;
    private final PageWants wants;

    Reporter(
            Statuses statuses,
            Events events,
            Fleet fleet,
            Inspections inspections,
            ObjectGauges gauges,
            PageWants wants) {
        this.wants = wants;
        this.gauges = gauges;
        this.inspections = inspections;
        this.statuses = statuses;
        this.events = events;
        this.statusOf = new ClusterStatus(fleet);
    }

    /**
     * Returns whether the stored conditions were already right. The rest of the status changes constantly under load.
     */
    boolean report(
            PostgresCluster resource,
            Snapshot seen,
            Plan plan,
            ClusterHealth assessment,
            BackupPlan backup,
            DrillPlan drill) {
        List<StatusCondition> findings = Stream.of(
                        assessment.findings().stream(), Stream.of(backup.health()), drill.condition().stream())
                .flatMap(conditions -> conditions)
                .toList();
        seen.instances().stream()
                .filter(instance -> instance.running().isPresent())
                .forEach(instance ->
                        inspections.pagesMapped(instance.pod().orElseThrow().uid()));

        wants.replace(resource, plan.wants());
        PostgresClusterStatus status = statusOf.render(resource, seen, plan, backup, drill, findings);
        ClusterGauges vitals = ClusterGauges.of(seen, plan.ledger(), assessment.overall());
        gauges.publish(resource, ClusterMetrics.of(resource, status, Optional.of(vitals)));
        if (status.equals(resource.getStatus())) {
            return true;
        }
        if (statuses.replace(resource, status)) {
            List<Condition> before = resource.getStatus().conditions();
            findings.forEach(finding -> ConditionEvents.of(finding, Conditions.finding(before, finding.type()))
                    .ifPresent(notice -> events.announce(resource, notice)));
            return Objects.equals(before, status.conditions());
        }
        return false;
    }

    /**
     * Reports that the reconcile could not observe the cluster. The observed generation advances only if the
     * {@code deletionPolicy} is in force, because users read it that way.
     */
    void reportFailure(PostgresCluster resource, boolean policyInForce, RuntimeException failure) {
        List<StatusCondition> conditions = failure instanceof UnreadableLedger unreadable
                ? ClusterConditions.unobserved(unreadable.reason(), Objects.toString(unreadable.getMessage()))
                : ClusterConditions.unobserved(
                        Reason.OperatorError,
                        "The operator could not reconcile this cluster, and tries again: " + failure.getMessage()
                                + (failure.getCause() == null ? "" : " " + failure.getCause()));
        PostgresClusterStatus status = ClusterStatus.withFindings(resource, policyInForce, conditions);
        gauges.publish(resource, ClusterMetrics.of(resource, status, Optional.empty()));
        if (!status.equals(resource.getStatus())) {
            statuses.replace(resource, status);
        }
    }
}
