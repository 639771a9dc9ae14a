package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.ServerState;
import io.hugepg.kube.Labels;
import io.hugepg.kube.cluster.InstanceReader;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Observes each instance: its claim, its StatefulSet, its pod, and the Postgres in that. */
@Singleton
final class InstanceObserver {

    private final InstanceReader reader;
    private final ServerObserver servers;

    InstanceObserver(KubernetesClient client, ServerObserver servers) {
        this.reader = new InstanceReader(client);
        this.servers = servers;
    }

    List<Instance> observe(ReconcileContext pass) {
        OwnedObjects owned = pass.owned();
        List<String> names = Stream.of(PersistentVolumeClaim.class, StatefulSet.class, Pod.class)
                .flatMap(type -> owned.all(type).stream())
                .map(object -> object.getMetadata().getLabels().get(Labels.INSTANCE))
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .toList();
        // All servers are asked in parallel, so that their timeouts do not add up.
        Map<String, CompletableFuture<ServerState>> asked = new HashMap<>();
        names.forEach(name -> pass.podOf(name).ifPresent(pod -> asked.put(name, servers.observe(pass, pod))));
        return names.stream()
                .map(name -> new Instance(
                        name,
                        owned.named(PersistentVolumeClaim.class, name).map(reader::claim),
                        owned.named(StatefulSet.class, name).flatMap(InstanceReader::template),
                        pass.podOf(name)
                                .flatMap(pod -> InstanceReader.pod(
                                        pod,
                                        Objects.requireNonNull(asked.get(name)).join())),
                        owned.named(PersistentVolumeClaim.class, Instance.walClaimOf(name))
                                .map(reader::claim)))
                .toList();
    }
}
