package io.hugepg.core.plan;

import io.hugepg.core.backup.Source;
import io.hugepg.core.cluster.Declared;
import io.hugepg.core.cluster.Instance;
import io.hugepg.core.cluster.Intent;
import io.hugepg.core.cluster.Provenance;
import io.hugepg.core.cluster.Server;
import io.hugepg.core.cluster.Spec;
import io.hugepg.core.settings.Digest;
import io.hugepg.core.settings.Problem;
import java.util.Optional;

/** A new cluster that starts from a backup. One instance restores it, and the others then copy that one. */
final class Restores {
    private Restores() {}

    /** Whether a restore is asked for and the data is still to come. */
    static boolean pending(Draft draft, Spec spec) {
        Declared declared = draft.ledger().declared();
        return spec.provisions().restore() != null
                && (declared == null || declared.origin() != null)
                && draft.ledger().identity().mayInitialize();
    }

    /** Part of the shape, so that a corrected restore gets a new pod. Empty if none is pending. */
    static String token(Draft draft, Spec spec) {
        return pending(draft, spec) ? Digest.of(String.valueOf(spec.provisions().restore())) : "";
    }

    /** Whether the pod is at work on a restore that is no longer the one asked for. */
    static boolean superseded(Draft draft, Instance.Pod pod) {
        return draft.ledger().identity().mayInitialize()
                && pod.server() instanceof Server.Starting
                && !pod.shape().attached().restore().isEmpty()
                && draft.seen.intent() instanceof Intent.Valid valid
                && !pod.shape().attached().restore().equals(token(draft, valid.spec()));
    }

    /** The restore that made the data may stay in the spec for ever. Any other would have to overwrite it. */
    static Optional<Problem> refusal(Draft draft, Spec spec) {
        Source wanted = spec.provisions().restore();
        Declared declared = draft.ledger().declared();
        Source origin = declared == null ? null : declared.origin();
        boolean open = draft.ledger().identity().mayInitialize() && (declared == null || origin != null);
        String restored = draft.provenance().map(Provenance::restoredFrom).orElse("");
        return wanted == null || wanted.found() || open || restored.equals(wanted.target())
                ? Optional.empty()
                : Optional.of(
                        new Problem(
                                "spec.restore",
                                "This cluster has data, which a restore never overwrites. Remove spec.restore here, and restore into a cluster with a new name."));
    }
}
