package io.hugepg.controller.cluster;

import io.hugepg.controller.backup.RepositoryFiles;
import io.hugepg.controller.kubernetes.Events;
import io.hugepg.controller.kubernetes.Secrets;
import io.hugepg.controller.pki.Certificates;
import io.hugepg.core.access.Access;
import io.hugepg.core.ledger.AcceptedSpec;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.status.Occurrence;
import io.hugepg.kube.Names;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Objects;

/** Makes a cluster's Secrets match its ledger and the user's Secrets that the ledger names. */
@Singleton
final class SecretRenderer {

    private final Events events;

    SecretRenderer(Events events) {

        this.events = events;
    }

    /** Returns whether a Secret that the pods mount has changed. */
    boolean render(ReconcileContext pass, Ledger ledger) {
        AcceptedSpec declared = Objects.requireNonNull(ledger.acceptedSpec());
        Instant now = Instant.now();
        Certificates certificates = pass.certificates();
        Names names = pass.names();
        warnIfLost(pass, ledger, names.caSecret(), certificates.writeAuthority(now));
        Secrets.Change tls = certificates.writeCertificates(
                declared.tlsSecret(), declared.platform().extraNames(), declared.pooler() != null, now);
        Secrets.Change backup = new RepositoryFiles(pass.secrets()).write(names, ledger);

        declared.access().logins().forEach((role, login) -> {
            Secrets.Change change = pass.logins().write(role, login, certificates.trust(), declared.pooler() != null);
            if (role.equals(Access.APP)) {
                warnIfLost(pass, ledger, login.secret(), change);
            }
        });
        return tls != Secrets.Change.NONE || backup != Secrets.Change.NONE;
    }

    private void warnIfLost(ReconcileContext pass, Ledger ledger, String secret, Secrets.Change change) {
        if (change == Secrets.Change.CREATED && ledger.database().systemId() != null) {
            events.warning(
                    pass.resource(),
                    Occurrence.SecretReplaced,
                    "Secret " + secret
                            + " was missing, and has been made anew. Clients must read their Secrets again.");
        }
    }
}
