package io.hugepg.core.node;

import io.hugepg.core.node.ProbeScope.Exemption;
import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import io.hugepg.core.status.StatusCondition.Truth;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The conditions of a HugePageNode. */
public final class NodeHealth {
    private static final String INSPECTED = "Inspected";
    private static final String HEALTHY = "Healthy";

    private NodeHealth() {}

    public static List<StatusCondition> of(NodeReport report, Optional<Exemption> exemption, ProbeHistory history) {
        StatusCondition inspected = inspected(report, exemption, history);
        return List.of(inspected, healthy(report, inspected));
    }

    private static StatusCondition inspected(NodeReport report, Optional<Exemption> exemption, ProbeHistory history) {
        if (report.probe().isPresent()) {
            return new StatusCondition(INSPECTED, Truth.True, Reason.Probed, "A probe has run since the node booted.");
        }
        if (exemption.isPresent()) {
            return uninspected(exemption.get().reason(), exemption.get().message());
        }
        return history.failure()
                .map(failure -> uninspected(Reason.ProbeFailed, "The probe failed: " + failure.cause() + "."))
                .orElse(
                        report.node().ready()
                                ? uninspected(Reason.Probing, "The first probe is running or waiting its turn.")
                                : uninspected(Reason.NodeNotReady, "The node is probed once it is Ready."));
    }

    private static StatusCondition uninspected(Reason reason, String message) {
        return new StatusCondition(INSPECTED, Truth.False, reason, message);
    }

    private static StatusCondition healthy(NodeReport report, StatusCondition inspected) {
        if (!report.warnings().isEmpty()) {
            Reason gravest = report.warnings().get(0).reason();
            return new StatusCondition(
                    HEALTHY,
                    gravest == Reason.ProbeFailed ? Truth.Unknown : Truth.False,
                    gravest,
                    report.warnings().stream().map(Warning::message).collect(Collectors.joining(" ")));
        }
        return report.probe().isPresent()
                ? new StatusCondition(HEALTHY, Truth.True, Reason.OK, "Nothing to mend.")
                : new StatusCondition(HEALTHY, Truth.Unknown, inspected.reason(), inspected.message());
    }
}
