package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.storage.StorageClass;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hugepg.controller.backup.ImportFiles;
import io.hugepg.controller.backup.RepositoryFiles;
import io.hugepg.controller.kubernetes.Unusable;
import io.hugepg.controller.manifest.PodAdditions;
import io.hugepg.controller.patroni.QueryFiles;
import io.hugepg.controller.pki.Supplied;
import io.hugepg.core.backup.Repository;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.spec.AccessAndBackups;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.StandbySource;
import io.hugepg.core.status.Problem;
import io.hugepg.kube.ObjectNames;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the Secrets, ConfigMaps and claims that a spec names, and that cannot be used. */
record ReferenceChecks(KubernetesClient client) {
    List<Problem> unusable(ReconcileContext pass, ClusterSpec spec, Optional<Ledger> ledger) {
        AccessAndBackups wanted = spec.accessAndBackups();
        Map<String, Check> checks = new LinkedHashMap<>();
        checks.put(
                "spec.monitoring.queries",
                () -> QueryFiles.check(spec.platform().queries(), pass.files()));
        checks.put("spec.pod.envFrom", () -> PodAdditions.checkVariables(spec.pod(), pass.files()));
        wanted.access()
                .logins()
                .forEach((role, login) -> Optional.ofNullable(login.passwordSecret())
                        .ifPresent(secret -> checks.put(
                                "passwordSecret of role " + role,
                                () -> pass.logins().supplied(secret))));
        Optional.ofNullable(wanted.tlsSecret())
                .ifPresent(secret ->
                        checks.put("spec.tls.secretName", () -> Supplied.read(pass.secrets(), secret, Instant.now())));
        Optional.ofNullable(wanted.backup())
                .ifPresent(
                        policy -> checks.put("spec.backup.repository", () -> check(pass, policy.repository(), true)));
        // The source of a finished restore may no longer exist, so it is not checked.
        Optional.ofNullable(wanted.restore())
                .filter(source -> !source.found() && !hasData(pass, ledger))
                .ifPresent(
                        source -> checks.put("spec.restore.repository", () -> check(pass, source.repository(), false)));
        spec.source()
                .filter(any -> ledger.map(known -> known.database().imported()).isEmpty())
                .ifPresent(source -> checks.put(
                        "spec.import.sourceSecret", () -> ImportFiles.login(pass.secrets(), source.secret())));
        spec.standby()
                .map(StandbySource::repository)
                .ifPresent(repository -> checks.put("spec.standby.repository", () -> check(pass, repository, false)));
        spec.standby()
                .map(StandbySource::secret)
                .ifPresent(secret ->
                        checks.put("spec.standby.sourceSecret", () -> ImportFiles.login(pass.secrets(), secret)));
        List<Problem> problems = new ArrayList<>();
        checks.forEach((field, check) -> {
            try {
                check.run();
            } catch (Unusable e) {
                problems.add(e.at(field));
            }
        });
        return problems;
    }

    private static boolean hasData(ReconcileContext pass, Optional<Ledger> ledger) {
        return ledger.filter(known -> !known.identity().mayInitialize()).isPresent()
                && !pass.owned().all(PersistentVolumeClaim.class).isEmpty();
    }

    private void check(ReconcileContext pass, Repository repository, boolean shared) throws Unusable {
        new RepositoryFiles(pass.secrets()).check(repository);
        String name = repository.claim();
        if (name == null) {
            return;
        }
        PersistentVolumeClaim claim = ObjectNames.possible(name)
                ? client.persistentVolumeClaims()
                        .inNamespace(pass.names().namespace())
                        .withName(name)
                        .get()
                : null;
        if (claim == null || claim.isMarkedForDeletion()) {
            throw Unusable.missing("claim", name);
        }
        if (Objects.toString(claim.getSpec().getVolumeName(), "").isEmpty()
                && !waitsForPod(claim.getSpec().getStorageClassName())) {
            throw new Unusable("Claim " + name + " has no volume yet. If that lasts, kubectl describe pvc says why.");
        }
        if (shared && !claim.getSpec().getAccessModes().contains("ReadWriteMany")) {
            throw new Unusable(
                    "Claim " + name + " is not ReadWriteMany, so not every instance could mount it. Name one that is.");
        }
    }

    private boolean waitsForPod(@Nullable String storageClass) {
        return storageClass(storageClass)
                .filter(found -> "WaitForFirstConsumer".equals(found.getVolumeBindingMode()))
                .isPresent();
    }

    private interface Check {
        void run() throws Unusable;
    }

    Optional<StorageClass> storageClass(@Nullable String name) {
        return Optional.ofNullable(name)
                .filter(ObjectNames::possible)
                .map(found ->
                        client.storage().v1().storageClasses().withName(found).get());
    }
}
