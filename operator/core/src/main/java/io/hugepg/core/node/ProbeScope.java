package io.hugepg.core.node;

import io.hugepg.core.status.Reason;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Which nodes may be probed. */
public record ProbeScope(boolean enabled, Map<String, String> selector) {
    /** Why a node is never probed. Spelt as in status. */
    public enum Exemption {
        NotLinux(Reason.NotLinux, "Only Linux nodes are probed."),
        ProbesDisabled(Reason.ProbesDisabled, "Probes are off. Set the chart's probe.enabled to true."),
        NotSelected(Reason.NotSelected, "The node does not match the chart's probe.nodeSelector.");

        private final Reason reason;
        private final String message;

        Exemption(Reason reason, String message) {
            this.reason = reason;
            this.message = message;
        }

        public Reason reason() {
            return reason;
        }

        public String message() {
            return message;
        }
    }

    /** Reads a selector such as {@code a=b, c=d}. Throws an {@link IllegalArgumentException} for any other form. */
    public static ProbeScope of(boolean enabled, String selector) {
        Map<String, String> labels = new HashMap<>();
        for (String term : selector.split(",", -1)) {
            if (term.isBlank()) {
                continue;
            }
            String[] pair = term.strip().split(" *==? *", -1);
            if (pair.length != 2 || !pair[0].matches("[\\w./-]+") || !pair[1].matches("[\\w.-]*")) {
                throw new IllegalArgumentException(
                        "The probes' node selector takes KEY=VALUE pairs, not \"" + term.strip() + "\".");
            }
            labels.put(pair[0], pair[1]);
        }
        return new ProbeScope(enabled, Map.copyOf(labels));
    }

    public Optional<Exemption> exemption(boolean linux, Map<String, String> nodeLabels) {
        if (!linux) {
            return Optional.of(Exemption.NotLinux);
        }
        if (!enabled) {
            return Optional.of(Exemption.ProbesDisabled);
        }
        return nodeLabels.entrySet().containsAll(selector.entrySet())
                ? Optional.empty()
                : Optional.of(Exemption.NotSelected);
    }
}
