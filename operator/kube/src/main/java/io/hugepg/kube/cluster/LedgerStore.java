package io.hugepg.kube.cluster;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.spec.ExtraMetadata;
import io.hugepg.kube.Labels;
import io.hugepg.kube.NameClash;
import io.hugepg.kube.Names;
import io.hugepg.kube.UserMetadata;
import java.util.Optional;

/** Keeps a cluster's ledger in a ConfigMap, under an optimistic lock. */
public final class LedgerStore {
    private final KubernetesClient client;
    private final Names names;
    private final Optional<ConfigMap> stored;
    private final Optional<Ledger> ledger;

    /** Reads from the API server: a plan made from a stale ledger could undo a step. */
    public LedgerStore(KubernetesClient client, Names names) {
        this.client = client;
        this.names = names;
        this.stored = Optional.ofNullable(client.configMaps()
                .inNamespace(names.namespace())
                .withName(names.ledger())
                .get());
        this.ledger = parse();
    }

    /** The ledger as it was when the reconcile began. */
    public Optional<Ledger> read() {
        return ledger;
    }

    private Optional<Ledger> parse() {
        return stored.filter(map ->
                        names.cluster().equals(map.getMetadata().getLabels().get(Labels.CLUSTER)))
                .map(map -> LedgerFormat.decode(names.ledger(), map.getData()));
    }

    public void write(Ledger next, ExtraMetadata metadata) {
        ConfigMap map = new ConfigMapBuilder()
                .withMetadata(names.with(metadata).kept(names.ledger()).build())
                .withData(LedgerFormat.encode(next))
                .build();
        if (stored.isEmpty()) {
            client.resource(map).create();
        } else {
            ConfigMap old = NameClash.unlessOurs(stored.get(), Labels.CLUSTER, names.cluster());
            client.resource(old.edit()
                            .withMetadata(UserMetadata.on(old.getMetadata(), metadata))
                            .withData(map.getData())
                            .build())
                    .update();
        }
    }
}
