package io.hugepg.core.ledger;

import io.hugepg.core.backup.Repository;
import io.hugepg.core.label.LabelRule;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.settings.Capacity;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything about a pod that only its replacement can change. Request and memory settings are in one value, so they
 * cannot move apart. It holds inputs, not a rendered manifest, so a new operator version restarts nothing.
 *
 * @param settings the parameters that need a restart and may be local, {@code huge_pages} among them
 * @param sizedFor the cluster-wide settings that {@code segment} was computed for
 * @param pages null on base pages
 * @param devShm the size of {@code /dev/shm}; null leaves it to the kubelet
 * @param scheduling the user's scheduling fields, as JSON
 */
public record PodShape(
        String image,
        List<String> pullSecrets,
        Map<String, String> settings,
        Capacity sizedFor,
        Bytes sharedBuffers,
        Bytes segment,
        @Nullable HugePages pages,
        Footprint footprint,
        @Nullable Bytes devShm,
        List<LabelRule> nodeRules,
        String scheduling,
        String restartToken,
        Attached attached) {

    /**
     * What a pod needs to reach a repository.
     *
     * @param claim the shared volume that backups go to
     * @param webIdentity whether it needs the token that a cloud's webhook gives only to new pods
     * @param restore names the restore that the pod was made for; empty if none
     */
    public record Attached(@Nullable String claim, boolean webIdentity, String restore) {
        public boolean reaches(Repository repository) {
            return (repository.claim() == null || repository.claim().equals(claim))
                    && (webIdentity || !repository.webIdentity());
        }
    }

    /** The part of a shape whose change replaces the pod. The rest is passive: it follows from this, or matters only while a pod is created. */
    public record Revision(
            String image,
            Map<String, String> settings,
            Capacity sizedFor,
            Footprint footprint,
            List<LabelRule> nodeRules,
            String scheduling,
            String restartToken,
            @Nullable String claim,
            boolean webIdentity) {}

    public Revision revision() {
        return new Revision(
                image,
                settings,
                sizedFor,
                footprint,
                nodeRules,
                scheduling,
                restartToken,
                attached.claim,
                attached.webIdentity);
    }

    /** Whether a running pod of this shape would gain nothing from being replaced by one of the other. */
    public boolean runsAs(PodShape other) {
        return revision().equals(other.revision());
    }

    public PodShape withPullSecrets(List<String> secrets) {
        return new PodShape(
                image,
                secrets,
                settings,
                sizedFor,
                sharedBuffers,
                segment,
                pages,
                footprint,
                devShm,
                nodeRules,
                scheduling,
                restartToken,
                attached);
    }

    /** Whether Postgres, seen on pages of this size, is on the pages that the pod was given. */
    public boolean expects(PageSize observed, boolean huge) {
        return pages == null ? !huge : huge && pages.size().equals(observed);
    }
}
