package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hugepg.controller.backup.RepositoryFiles;
import io.hugepg.controller.kubernetes.Events;
import io.hugepg.controller.kubernetes.Secrets;
import io.hugepg.controller.pki.Certificates;
import io.hugepg.core.access.Access;
import io.hugepg.core.cluster.Declared;
import io.hugepg.core.cluster.Ledger;
import io.hugepg.kube.Json;
import io.hugepg.kube.Labels;
import io.hugepg.kube.Names;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;

/** Makes a cluster's Secrets match its ledger, and the Secrets of the user's that it names. */
@Singleton
final class SecretRenderer {
    private static final String REFRESHED = "hugepg.io/refreshed";

    private final KubernetesClient client;
    private final Events events;

    SecretRenderer(KubernetesClient client, Events events) {
        this.client = client;
        this.events = events;
    }

    void render(Pass pass, Ledger ledger) {
        Declared declared = Objects.requireNonNull(ledger.declared());
        Instant now = Instant.now();
        Certificates certificates = pass.certificates();
        Names names = pass.names();
        warnIfLost(pass, ledger, names.caSecret(), certificates.writeAuthority(now));
        Secrets.Change tls = certificates.writeCertificates(declared.tlsSecret(), now);
        Secrets.Change backup = new RepositoryFiles(pass.secrets()).write(names, ledger);
        if (tls != Secrets.Change.NONE || backup != Secrets.Change.NONE) {
            refresh(pass, now);
        }
        declared.access().logins().forEach((role, login) -> {
            Secrets.Change change = pass.logins().write(role, login, certificates.trust());
            if (role.equals(Access.APP)) {
                warnIfLost(pass, ledger, login.secret(), change);
            }
        });
    }

    private void warnIfLost(Pass pass, Ledger ledger, String secret, Secrets.Change change) {
        if (change == Secrets.Change.CREATED && ledger.identity().systemId() != null) {
            events.warning(
                    pass.resource(),
                    "SecretReplaced",
                    "Secret " + secret
                            + " was missing, and has been made anew. Clients must read their Secrets again.");
        }
    }

    /** A kubelet updates a pod's files when the pod changes, and otherwise only after a minute or two. */
    private void refresh(Pass pass, Instant now) {
        String patch = Json.write(Map.of("metadata", Map.of("annotations", Map.of(REFRESHED, now.toString()))));
        for (Pod pod : pass.owned().all(Pod.class)) {
            if (pod.getMetadata().getLabels().containsKey(Labels.INSTANCE) && !pod.isMarkedForDeletion()) {
                client.resource(pod).patch(PatchContext.of(PatchType.JSON_MERGE), patch);
            }
        }
    }
}
