package io.hugepg.controller.reserve;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.hugepg.controller.OperatorConfig;
import io.hugepg.core.reserve.PoolLedger;
import io.hugepg.kube.Json;
import io.hugepg.kube.Labels;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the pools' ledger in a ConfigMap, which exists only while there is something to remember. */
@Singleton
final class PoolLedgerStore {
    private static final String NAME = "hugepg-pools";
    private static final String KEY = "ledger-1.json";

    private final KubernetesClient client;
    private final String namespace;

    /** Only the leader writes it, so it is read once, and again after a write that failed. */
    private @Nullable PoolLedger known;

    PoolLedgerStore(KubernetesClient client, OperatorConfig config) {
        this.client = client;
        this.namespace = config.namespace();
    }

    /** One that cannot be read counts as lost. */
    PoolLedger read() {
        if (known == null) {
            known = Optional.ofNullable(client.configMaps()
                            .inNamespace(namespace)
                            .withName(NAME)
                            .get())
                    .flatMap(map -> Json.read(map.getData().get(KEY), JsonNode.class))
                    .flatMap(tree -> Json.readStrictly(tree, PoolLedger.class))
                    .orElse(PoolLedger.EMPTY);
        }
        return known;
    }

    void write(PoolLedger ledger) {
        if (ledger.equals(known)) {
            return;
        }
        known = null;
        Resource<ConfigMap> map = client.resource(new ConfigMapBuilder()
                .withNewMetadata()
                .withName(NAME)
                .withNamespace(namespace)
                .endMetadata()
                .addToData(KEY, Json.write(ledger))
                .build());
        if (ledger.equals(PoolLedger.EMPTY)) {
            map.delete();
        } else {
            map.fieldManager(Labels.HUGEPG).forceConflicts().serverSideApply();
        }
        known = ledger;
    }
}
