package io.hugepg.core.ledger;

import io.hugepg.core.backup.Repository;
import io.hugepg.core.label.LabelRule;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.settings.Capacity;
import io.hugepg.core.spec.PodExtras;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Everything about a pod that can change only by replacing it. The resource requests and the memory settings are in one
 * value, so they cannot drift apart. It holds inputs, not a rendered manifest, so an operator upgrade restarts nothing.
 *
 * @param settings the parameters that need a restart and may be local, {@code huge_pages} among them
 * @param sizedFor the cluster-wide settings that {@code segment} was computed for
 * @param pages null on base pages
 * @param devShm the size of {@code /dev/shm}; null leaves it to the kubelet
 * @param scheduling the user's scheduling fields, as JSON
 * @param extras null for {@link PodExtras#NONE}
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
        Attached attached,
        @Nullable PodExtras extras) {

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

    /**
     * The fields of a shape that replace the pod when they change. The others are derived from these, or matter only
     * when a pod is created.
     */
    public record Revision(
            String image,
            Map<String, String> settings,
            Capacity sizedFor,
            Footprint footprint,
            List<LabelRule> nodeRules,
            String scheduling,
            String restartToken,
            @Nullable String claim,
            boolean webIdentity,
            PodExtras extras) {}

    public PodExtras extrasOrNone() {
        return Objects.requireNonNullElse(extras, PodExtras.NONE);
    }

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
                attached.webIdentity,
                extrasOrNone());
    }

    /** Whether both shapes have the same revision, so that a running pod need not be replaced. */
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
                attached,
                extras);
    }

    /** Whether the pages that Postgres was seen to use are the ones that the pod was given. */
    public boolean expects(PageSize observed, boolean huge) {
        return pages == null ? !huge : huge && pages.size().equals(observed);
    }
}
