package io.hugepg.core.plan.restore;

import io.hugepg.core.backup.RestoreSource;
import io.hugepg.core.ledger.AcceptedSpec;
import io.hugepg.core.ledger.LedgerMirror;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.ParsedSpec;
import io.hugepg.core.status.Problem;
import java.util.Optional;

/** A new cluster that starts from a backup. One instance restores it, and the others then copy that one. */
public final class PendingRestore {
    private PendingRestore() {}

    /** Whether a restore is asked for and the data is still to come. */
    public static boolean pending(PlanBuilder draft, ClusterSpec spec) {
        AcceptedSpec declared = draft.ledger().acceptedSpec();
        return spec.accessAndBackups().restore() != null
                && (declared == null || declared.origin() != null)
                && draft.ledger().identity().mayInitialize();
    }

    /**
     * Identifies the restore in the pod shape, so that a corrected restore gets a new pod. Empty if none is pending.
     */
    public static String token(PlanBuilder draft, ClusterSpec spec) {
        RestoreSource wanted = spec.accessAndBackups().restore();
        if (wanted == null || !pending(draft, spec)) {
            return "";
        }
        // Reuse the stored token: another operator version may compute it differently, and a new one restarts the
        // restore.
        return draft.seen.ledger().filter(stored -> stored.restoring().equals(Optional.of(wanted))).stream()
                .flatMap(stored -> stored.members().values().stream())
                .map(member -> member.shape().attached().restore())
                .filter(token -> !token.isEmpty())
                .findFirst()
                .orElse(wanted.token());
    }

    /** Whether the pod is running a restore that the spec no longer asks for. */
    public static boolean superseded(PlanBuilder draft, Instance.Pod pod) {
        return draft.ledger().identity().mayInitialize()
                && pod.server() instanceof ServerState.Starting
                && !pod.shape().attached().restore().isEmpty()
                && draft.seen.intent() instanceof ParsedSpec.Valid valid
                && !pod.shape().attached().restore().equals(token(draft, valid.spec()));
    }

    /** Refuses a restore that would overwrite data. The restore that produced the data may stay in the spec. */
    public static Optional<Problem> refusal(PlanBuilder draft, ClusterSpec spec) {
        RestoreSource wanted = spec.accessAndBackups().restore();
        AcceptedSpec declared = draft.ledger().acceptedSpec();
        RestoreSource origin = declared == null ? null : declared.origin();
        boolean open = draft.ledger().identity().mayInitialize() && (declared == null || origin != null);
        String restored = draft.mirror().map(LedgerMirror::restoredFrom).orElse("");
        return wanted == null || wanted.found() || open || restored.equals(wanted.target())
                ? Optional.empty()
                : Optional.of(
                        new Problem(
                                "spec.restore",
                                "This cluster has data, which a restore never overwrites. Remove spec.restore here, and restore into a cluster with a new name."));
    }
}
