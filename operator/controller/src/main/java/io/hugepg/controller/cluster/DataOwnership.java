package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hugepg.api.PostgresCluster;
import io.hugepg.controller.kubernetes.Secrets;
import io.hugepg.controller.patroni.PatroniState;
import io.hugepg.core.label.InstanceLabels;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.spec.DeletionPolicy;
import io.hugepg.kube.Json;
import io.hugepg.kube.Labels;
import io.hugepg.kube.Names;
import io.hugepg.kube.cluster.SpecReader;
import jakarta.inject.Singleton;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Applies {@code spec.deletionPolicy} by adding or removing owner references on the cluster's data. A finalizer would
 * block a deletion while the operator is down. The policy is read even from a spec that is refused or suspended.
 */
@Singleton
final class DataOwnership {
    private final KubernetesClient client;

    DataOwnership(KubernetesClient client) {
        this.client = client;
    }

    /**
     * Applies a new {@code Retain} policy, and returns whether the policy is {@code Retain}. It needs neither the
     * ledger nor a cache, so it works when the rest of the reconcile fails.
     */
    boolean retain(PostgresCluster resource) {
        if (SpecReader.deletionPolicy(resource.getSpec()) == DeletionPolicy.DELETE) {
            return false;
        }
        if (resource.getStatus().observedGeneration() != resource.getMetadata().getGeneration()) {
            Names names = Names.of(resource);
            own(
                    names,
                    kept(names, kind -> list(names, kind), Secrets.of(client, names), reportedSecrets(resource)),
                    false);
        }
        return true;
    }

    void set(ReconcileContext pass, Step.SetOwnership step) {
        Ledger ledger = step.ledger();
        Names names = pass.names();
        List<String> logins = Stream.ofNullable(ledger.acceptedSpec())
                .flatMap(declared -> declared.access().logins().values().stream())
                .map(login -> login.secret())
                .toList();
        // Bypass the cache: if the resource is being deleted, no later reconcile will find what this one just created.
        boolean unseen = step.owned() && mayHaveCreated(pass, ledger);
        own(
                names,
                kept(
                        names,
                        kind -> unseen
                                ? withNew(names, kind, pass.owned().all(kind))
                                : pass.owned().all(kind),
                        pass.secrets(),
                        logins.stream()),
                step.owned());
        // Release the Secrets of roles that are no longer declared, as a later change of policy could not find them.
        own(
                names,
                reportedSecrets(pass.resource())
                        .filter(name -> ledger.accepted() && !logins.contains(name))
                        .flatMap(name -> pass.secrets().own(name).stream()),
                false);
    }

    private static boolean mayHaveCreated(ReconcileContext pass, Ledger ledger) {
        return pass.ledger().read().isEmpty()
                || PatroniState.KEYS.stream()
                        .anyMatch(key -> pass.owned()
                                .named(ConfigMap.class, pass.names().patroniState(key))
                                .isEmpty())
                || ledger.members().keySet().stream()
                        .anyMatch(name -> pass.owned()
                                .named(PersistentVolumeClaim.class, name)
                                .isEmpty());
    }

    /** The known objects stay as they were observed, or one that {@code --cascade=orphan} has just freed would be owned again. */
    private List<HasMetadata> withNew(
            Names names, Class<? extends HasMetadata> kind, List<? extends HasMetadata> known) {
        Set<String> uids =
                known.stream().map(object -> object.getMetadata().getUid()).collect(Collectors.toSet());
        return Stream.<HasMetadata>concat(
                        known.stream(),
                        list(names, kind).stream()
                                .filter(object ->
                                        !uids.contains(object.getMetadata().getUid())))
                .toList();
    }

    private List<? extends HasMetadata> list(Names names, Class<? extends HasMetadata> kind) {
        return client.resources(kind)
                .inNamespace(names.namespace())
                .withLabels(InstanceLabels.ofCluster(names.cluster()))
                .list()
                .getItems();
    }

    private void own(Names names, Stream<? extends HasMetadata> objects, boolean owned) {
        Object reference = owned ? names.owner() : Map.of("$patch", "delete", "uid", names.uid());
        String patch = Json.write(Map.of("metadata", Map.of("ownerReferences", List.of(reference))));
        objects.filter(object -> !object.isMarkedForDeletion() && object.hasOwnerReferenceFor(names.uid()) != owned)
                .forEach(object -> {
                    try {
                        client.resource(object).patch(PatchContext.of(PatchType.STRATEGIC_MERGE), patch);
                    } catch (KubernetesClientException e) {
                        // An object that was deleted meanwhile must not stop the others from being patched.
                        if (e.getCode() != HttpURLConnection.HTTP_NOT_FOUND) {
                            throw e;
                        }
                    }
                });
    }

    private static Stream<String> reportedSecrets(PostgresCluster resource) {
        return Stream.ofNullable(resource.getStatus().roles())
                .flatMap(List::stream)
                .map(login -> login.secret());
    }

    /** The objects that the deletion policy covers. The claims come first, as they matter most. */
    private static Stream<HasMetadata> kept(
            Names names,
            Function<Class<? extends HasMetadata>, List<? extends HasMetadata>> all,
            Secrets secrets,
            Stream<String> logins) {
        List<String> state = Stream.concat(
                        Stream.of(names.ledger()), PatroniState.KEYS.stream().map(names::patroniState))
                .toList();
        return Stream.<Stream<? extends HasMetadata>>of(
                        all.apply(PersistentVolumeClaim.class).stream()
                                .filter(claim -> claim.getMetadata().getLabels().containsKey(Labels.INSTANCE)),
                        all.apply(ConfigMap.class).stream()
                                .filter(map -> state.contains(map.getMetadata().getName())),
                        Stream.concat(Stream.of(names.caSecret(), names.tlsSecret(), names.backupSecret()), logins)
                                .flatMap(name -> secrets.own(name).stream()))
                .flatMap(objects -> objects);
    }
}
