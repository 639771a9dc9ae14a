package io.hugepg.kube;

import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.PodSecurityContext;
import io.fabric8.kubernetes.api.model.PodSecurityContextBuilder;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.SecurityContext;
import io.fabric8.kubernetes.api.model.SecurityContextBuilder;
import io.hugepg.api.DeclaredPod;
import io.hugepg.core.spec.RunAs;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Security contexts for every pod that the operator starts: the {@code restricted} level, with a read-only root. */
public final class Restricted {

    private Restricted() {}

    public static PodSecurityContext pod(RunAs ids) {
        return new PodSecurityContextBuilder()
                .withRunAsNonRoot(true)
                .withRunAsUser(ids.user())
                .withRunAsGroup(ids.group())
                .withFsGroup(ids.fsGroup())
                // Otherwise each new pod makes the data directory group-writable, and Postgres refuses it.
                .withFsGroupChangePolicy("OnRootMismatch")
                .withNewSeccompProfile()
                .withType("RuntimeDefault")
                .endSeccompProfile()
                .build();
    }

    /** The start of a pod that runs one script to its end, and needs nothing from the API server. */
    public static PodSpecBuilder helper(List<String> pullSecrets, RunAs ids) {
        return new PodSpecBuilder()
                .withRestartPolicy("Never")
                .withAutomountServiceAccountToken(false)
                .withEnableServiceLinks(false)
                .withSecurityContext(pod(ids))
                .withImagePullSecrets(
                        pullSecrets.stream().map(LocalObjectReference::new).toList());
    }

    /** The IDs that a spec gives, and else the usual ones. */
    public static RunAs ids(@Nullable DeclaredPod pod, RunAs usual) {
        return Optional.ofNullable(pod)
                .map(DeclaredPod::securityContext)
                .map(given -> new RunAs(given.runAsUser(), given.runAsGroup(), given.fsGroup()).orElse(usual))
                .orElse(usual);
    }

    public static SecurityContext container() {
        return new SecurityContextBuilder()
                .withAllowPrivilegeEscalation(false)
                .withReadOnlyRootFilesystem(true)
                .withNewCapabilities()
                .withDrop("ALL")
                .endCapabilities()
                .build();
    }
}
