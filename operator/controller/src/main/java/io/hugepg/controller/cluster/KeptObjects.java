package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hugepg.api.PostgresClusterSpec;
import io.hugepg.controller.patroni.PatroniState;
import io.hugepg.core.cluster.Ledger;
import io.hugepg.kube.Json;
import io.hugepg.kube.Labels;
import io.hugepg.kube.Names;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Carries out {@code spec.deletionPolicy}, by making the resource the owner of its data or not. A finalizer would hold up
 * a deletion while the operator is down. The policy is read even from a spec that is refused or suspended.
 */
@Singleton
final class KeptObjects {
    private final KubernetesClient client;

    KeptObjects(KubernetesClient client) {
        this.client = client;
    }

    void follow(Pass pass, Ledger ledger) {
        Names names = pass.names();
        boolean owned = pass.resource().getSpec().deletionPolicy() == PostgresClusterSpec.DeletionPolicy.Delete
                && ledger.identity().owner().equals(names.uid());
        Object reference = owned ? names.owner() : Map.of("$patch", "delete", "uid", names.uid());
        String patch = Json.write(Map.of("metadata", Map.of("ownerReferences", List.of(reference))));
        kept(pass, ledger)
                .filter(object -> !object.isMarkedForDeletion() && object.hasOwnerReferenceFor(names.uid()) != owned)
                .forEach(object -> client.resource(object).patch(PatchContext.of(PatchType.STRATEGIC_MERGE), patch));
    }

    private static Stream<HasMetadata> kept(Pass pass, Ledger ledger) {
        Names names = pass.names();
        Stream<String> logins = Stream.ofNullable(ledger.declared())
                .flatMap(declared -> declared.access().logins().values().stream())
                .map(login -> login.secret());
        Stream<HasMetadata> secrets = Stream.concat(
                        Stream.of(names.caSecret(), names.tlsSecret(), names.backupSecret()), logins)
                .flatMap(name -> pass.secrets().own(name).stream());
        Stream<HasMetadata> state = Stream.concat(
                        Stream.of(names.ledger()), PatroniState.KEYS.stream().map(names::patroniState))
                .flatMap(name -> pass.owned().named(ConfigMap.class, name).stream());
        Stream<PersistentVolumeClaim> claims = pass.owned().all(PersistentVolumeClaim.class).stream()
                .filter(claim -> claim.getMetadata().getLabels().containsKey(Labels.INSTANCE));
        return Stream.concat(claims, Stream.concat(secrets, state));
    }
}
