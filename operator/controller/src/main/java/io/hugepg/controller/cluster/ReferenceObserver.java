package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.storage.StorageClass;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hugepg.controller.backup.ImportFiles;
import io.hugepg.controller.backup.RepositoryFiles;
import io.hugepg.controller.kubernetes.Unusable;
import io.hugepg.controller.manifest.PodAdditions;
import io.hugepg.controller.manifest.RehearsalJob;
import io.hugepg.controller.patroni.QueryFiles;
import io.hugepg.controller.pki.Supplied;
import io.hugepg.core.backup.Repository;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.observed.ReferencedObjects;
import io.hugepg.core.spec.AccessAndBackups;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.ParsedSpec;
import io.hugepg.core.spec.StandbySource;
import io.hugepg.core.spec.VolumeSettings;
import io.hugepg.core.status.Problem;
import io.hugepg.kube.ObjectNames;
import io.hugepg.kube.cluster.InstanceReader;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Observes the other objects that a cluster depends on. */
@Singleton
final class ReferenceObserver {
    private final KubernetesClient client;
    private final Surveyor surveyor;

    ReferenceObserver(KubernetesClient client, Surveyor surveyor) {
        this.surveyor = surveyor;
        this.client = client;
    }

    ReferencedObjects observe(
            ReconcileContext pass, ParsedSpec intent, Optional<Ledger> ledger, ActionAnnotations requests) {
        return new ReferencedObjects(
                requests.rebuild().isEmpty()
                        || exists(pass.resource().getSpec().storage().storageClassName()),
                pass.owned()
                        .named(ServiceAccount.class, pass.names().account())
                        .map(account -> Instant.parse(account.getMetadata().getCreationTimestamp())),
                intent instanceof ParsedSpec.Valid valid ? unusable(pass, valid.spec(), ledger) : List.of(),
                predecessor(pass),
                intent instanceof ParsedSpec.Valid valid
                        ? pass.logins()
                                .databases(valid.spec().accessAndBackups().access())
                        : Map.of(),
                pass.resource().getMetadata().getAnnotations(),
                ledger.map(Ledger::acceptedSpec)
                        .map(accepted -> fixedClaims(pass, accepted.volumes()))
                        .orElse(Set.of()),
                surveyor.results(pass.names()),
                RehearsalJob.read(
                        pass.names(), pass.owned().all(Job.class), pass.owned().all(Pod.class)));
    }

    /** Kubernetes is about to delete whatever a deleted resource of this name owned, so none of it may be adopted. */
    private static boolean predecessor(ReconcileContext pass) {
        Stream<HasMetadata> secrets = Stream.of(
                        pass.names().caSecret(), pass.names().tlsSecret())
                .flatMap(name -> pass.secrets().own(name).stream());
        return Stream.concat(
                        secrets,
                        Stream.of(PersistentVolumeClaim.class, ConfigMap.class, StatefulSet.class)
                                .flatMap(kind -> pass.owned().all(kind).stream()))
                .flatMap(object -> object.getMetadata().getOwnerReferences().stream())
                .anyMatch(owner -> owner.getKind().equals(pass.resource().getKind())
                        && owner.getName().equals(pass.names().cluster())
                        && !owner.getUid().equals(pass.names().uid()));
    }

    private boolean exists(@Nullable String storageClass) {
        return storageClass == null
                || storageClass.isEmpty()
                || client.storage().v1().storageClasses().withName(storageClass).get() != null;
    }

    private Set<String> fixedClaims(ReconcileContext pass, VolumeSettings volumes) {
        Map<String, Boolean> expands = new HashMap<>();
        return pass.owned().all(PersistentVolumeClaim.class).stream()
                .filter(claim -> (InstanceReader.holdsData(claim) ? volumes.growTo() : volumes.walGrowTo()) != null)
                .filter(claim -> !expands.computeIfAbsent(
                        Objects.toString(claim.getSpec().getStorageClassName(), ""),
                        name -> storageClass(name)
                                .map(StorageClass::getAllowVolumeExpansion)
                                .orElse(false)))
                .map(claim -> claim.getMetadata().getName())
                .collect(Collectors.toSet());
    }

    private Optional<StorageClass> storageClass(@Nullable String name) {
        return Optional.ofNullable(name)
                .filter(ObjectNames::possible)
                .map(found ->
                        client.storage().v1().storageClasses().withName(found).get());
    }

    private List<Problem> unusable(ReconcileContext pass, ClusterSpec spec, Optional<Ledger> ledger) {
        AccessAndBackups provisions = spec.accessAndBackups();
        Map<String, Check> checks = new LinkedHashMap<>();
        checks.put(
                "spec.monitoring.queries",
                () -> QueryFiles.check(spec.platform().queries(), pass.files()));
        checks.put("spec.pod.envFrom", () -> PodAdditions.checkVariables(spec.pod(), pass.files()));
        provisions
                .access()
                .logins()
                .forEach((role, login) -> Optional.ofNullable(login.passwordSecret())
                        .ifPresent(secret -> checks.put(
                                "passwordSecret of role " + role,
                                () -> pass.logins().supplied(secret))));
        Optional.ofNullable(provisions.tlsSecret())
                .ifPresent(secret ->
                        checks.put("spec.tls.secretName", () -> Supplied.read(pass.secrets(), secret, Instant.now())));
        Optional.ofNullable(provisions.backup())
                .ifPresent(
                        policy -> checks.put("spec.backup.repository", () -> check(pass, policy.repository(), true)));
        // The source of a finished restore may no longer exist, so it is not checked.
        Optional.ofNullable(provisions.restore())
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
}
