package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.Pod;
import io.hugepg.api.PostgresCluster;
import io.hugepg.controller.kubernetes.Secrets;
import io.hugepg.controller.pki.Certificates;
import io.hugepg.controller.pki.Endpoint;
import io.hugepg.controller.postgres.Granting;
import io.hugepg.controller.postgres.Logins;
import io.hugepg.core.cluster.Declared;
import io.hugepg.core.cluster.Instance;
import io.hugepg.core.cluster.Ledger;
import io.hugepg.kube.Names;
import io.hugepg.kube.cluster.LedgerStore;
import java.util.Optional;
import javax.net.ssl.SSLContext;

/** What the phases of one pass over one cluster share. */
record Pass(
        PostgresCluster resource,
        Names names,
        Owned owned,
        LedgerStore ledger,
        Secrets secrets,
        Optional<SSLContext> tls) {

    Certificates certificates() {
        return new Certificates(names, secrets);
    }

    Logins logins() {
        return new Logins(names, secrets);
    }

    /** Empty until the ledger declares roles, and each has its Secret. */
    Optional<Granting> granting(Optional<Ledger> known) {
        return known.map(Ledger::declared)
                .map(Declared::access)
                .flatMap(access -> logins().passwords(access).map(passwords -> new Granting(access, passwords)));
    }

    Optional<Pod> podOf(String instance) {
        return owned.named(Pod.class, Instance.podOf(instance));
    }

    /** Of an instance that has just been seen running. */
    Endpoint endpointOf(String instance) {
        return new Endpoint(podOf(instance).orElseThrow().getStatus().getPodIP(), tls.orElseThrow());
    }
}
