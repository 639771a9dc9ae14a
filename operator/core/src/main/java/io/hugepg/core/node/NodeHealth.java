package io.hugepg.core.node;

import io.hugepg.core.health.Finding;
import io.hugepg.core.health.Finding.Truth;
import io.hugepg.core.node.ProbeScope.Exemption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The conditions of a HugePageNode. */
public final class NodeHealth {
    private static final String INSPECTED = "Inspected";
    private static final String HEALTHY = "Healthy";

    private NodeHealth() {}

    public static List<Finding> of(NodeReport report, Optional<Exemption> exemption, ProbeHistory history) {
        Finding inspected = inspected(report, exemption, history);
        return List.of(inspected, healthy(report, inspected));
    }

    private static Finding inspected(NodeReport report, Optional<Exemption> exemption, ProbeHistory history) {
        if (report.probe().isPresent()) {
            return new Finding(INSPECTED, Truth.True, "Probed", "A probe has run since the node booted.");
        }
        if (exemption.isPresent()) {
            return uninspected(exemption.get().name(), exemption.get().message());
        }
        return history.failure()
                .map(failure -> uninspected("ProbeFailed", "The probe failed: " + failure.cause() + "."))
                .orElse(
                        report.node().ready()
                                ? uninspected("Probing", "The first probe is running or waiting its turn.")
                                : uninspected("NodeNotReady", "The node is probed once it is Ready."));
    }

    private static Finding uninspected(String reason, String message) {
        return new Finding(INSPECTED, Truth.False, reason, message);
    }

    private static Finding healthy(NodeReport report, Finding inspected) {
        if (!report.warnings().isEmpty()) {
            Warning.Reason gravest = report.warnings().get(0).reason();
            return new Finding(
                    HEALTHY,
                    gravest == Warning.Reason.ProbeFailed ? Truth.Unknown : Truth.False,
                    gravest.name(),
                    report.warnings().stream().map(Warning::message).collect(Collectors.joining(" ")));
        }
        return report.probe().isPresent()
                ? new Finding(HEALTHY, Truth.True, "OK", "Nothing to mend.")
                : new Finding(HEALTHY, Truth.Unknown, inspected.reason(), inspected.message());
    }
}
