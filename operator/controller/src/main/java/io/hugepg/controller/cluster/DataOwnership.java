package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.client.KubernetesClient;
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
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Carries out {@code spec.deletionPolicy}, by making the resource the owner of its data or not. A finalizer would hold up
 * a deletion while the operator is down. The policy is read even from a spec that is refused or suspended.
 */
@Singleton
final class DataOwnership {
    private final KubernetesClient client;

    DataOwnership(KubernetesClient client) {
        this.client = client;
    }

    /**
     * Puts a new {@code Retain} in force, and returns whether it is the policy. It needs neither the ledger nor a cache, so
     * it works when the rest of a pass does not.
     */
    boolean retain(PostgresCluster resource) {
        if (SpecReader.deletionPolicy(resource.getSpec()) == DeletionPolicy.DELETE) {
            return false;
        }
        if (resource.getStatus().observedGeneration() != resource.getMetadata().getGeneration()) {
            Names names = Names.of(resource);
            Map<String, String> labels = InstanceLabels.ofCluster(names.cluster());
            Function<Class<? extends HasMetadata>, List<? extends HasMetadata>> list = kind -> client.resources(kind)
                    .inNamespace(names.namespace())
                    .withLabels(labels)
                    .list()
                    .getItems();
            own(names, kept(names, list, Secrets.of(client, names), reportedSecrets(resource)), false);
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
        own(names, kept(names, pass.owned()::all, pass.secrets(), logins.stream()), step.owned());
        // The Secret of a role that is no longer declared could not be found again, were the policy to change.
        own(
                names,
                reportedSecrets(pass.resource())
                        .filter(name -> ledger.accepted() && !logins.contains(name))
                        .flatMap(name -> pass.secrets().own(name).stream()),
                false);
    }

    private void own(Names names, Stream<? extends HasMetadata> objects, boolean owned) {
        Object reference = owned ? names.owner() : Map.of("$patch", "delete", "uid", names.uid());
        String patch = Json.write(Map.of("metadata", Map.of("ownerReferences", List.of(reference))));
        objects.filter(object -> !object.isMarkedForDeletion() && object.hasOwnerReferenceFor(names.uid()) != owned)
                .forEach(object -> client.resource(object).patch(PatchContext.of(PatchType.STRATEGIC_MERGE), patch));
    }

    private static Stream<String> reportedSecrets(PostgresCluster resource) {
        return Stream.ofNullable(resource.getStatus().roles())
                .flatMap(List::stream)
                .map(login -> login.secret());
    }

    /** The claims come first, as they matter most. */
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
