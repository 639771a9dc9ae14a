package io.hugepg.controller.benchmark;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hugepg.api.HugePageBenchmark;
import io.hugepg.api.HugePageBenchmarkSpec;
import io.hugepg.api.PostgresCluster;
import io.hugepg.controller.backup.RepositoryFiles;
import io.hugepg.controller.kubernetes.Unusable;
import io.hugepg.core.benchmark.campaign.Borrowed;
import io.hugepg.core.benchmark.campaign.CampaignSnapshot;
import io.hugepg.core.benchmark.method.OwnScripts;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.status.Problem;
import io.hugepg.kube.Names;
import io.hugepg.kube.ObjectNames;
import io.hugepg.kube.cluster.LedgerStore;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads the scripts and the cluster that a benchmark names. */
final class Snapshots {

    private Snapshots() {}

    /** Empty if it names neither. What is missing may yet be applied; {@code problems} gets what is wrong. */
    static Optional<CampaignSnapshot> take(
            KubernetesClient client,
            HugePageBenchmark benchmark,
            Consumer<Problem> missing,
            Consumer<Problem> problems) {
        HugePageBenchmarkSpec spec = benchmark.getSpec();
        String namespace = benchmark.getMetadata().getNamespace();
        if (spec.scripts() == null && spec.cluster() == null) {
            return Optional.empty();
        }
        String field = "spec.scripts.configMap";
        try {
            CampaignSnapshot snapshot = CampaignSnapshot.of(OwnScripts.NONE, "postgres");
            if (spec.scripts() != null) {
                ConfigMap map =
                        find(client, ConfigMap.class, namespace, spec.scripts().configMap());
                snapshot = CampaignSnapshot.of(
                        OwnScripts.read(map.getData(), problems),
                        Objects.requireNonNullElse(spec.scripts().database(), "app")
                                .strip());
            }
            field = "spec.cluster";
            return Optional.of(
                    spec.cluster() == null
                            ? snapshot
                            : on(
                                    snapshot,
                                    client,
                                    find(client, PostgresCluster.class, namespace, spec.cluster()),
                                    spec.data() == HugePageBenchmarkSpec.Data.Backup));
        } catch (Unusable e) {
            missing.accept(e.at(field));
            return Optional.empty();
        }
    }

    private static CampaignSnapshot on(
            CampaignSnapshot snapshot, KubernetesClient client, PostgresCluster cluster, boolean restored)
            throws Unusable {
        String name = cluster.getMetadata().getName();
        Optional<Ledger> ledger = new LedgerStore(client, Names.of(cluster)).read();
        PodShape shape = ledger.flatMap(Borrowed::shape)
                .orElseThrow(() -> new Unusable(name + " has not started yet. Wait until it is Ready."));
        Optional<String> order = Optional.ofNullable(cluster.getStatus().backup())
                .filter(backup -> restored
                        && backup.lastBackup() != null
                        && ledger.flatMap(Ledger::archive).isPresent())
                .map(backup -> RepositoryFiles.orderFor(backup.stanza(), Objects.requireNonNull(backup.lastBackup())));
        if (restored && order.isEmpty()) {
            throw new Unusable(name + " has no backup. Give it spec.backup, and wait for BackupHealthy.");
        }
        return snapshot.on(name, ledger.orElseThrow(), shape, order);
    }

    private static <R extends HasMetadata> R find(
            KubernetesClient client, Class<R> kind, String namespace, String typed) throws Unusable {
        String name = typed.strip();
        return Optional.of(name)
                .filter(ObjectNames::possible)
                .map(any -> client.resources(kind)
                        .inNamespace(namespace)
                        .withName(name)
                        .get())
                .orElseThrow(() -> Unusable.missing(kind.getSimpleName(), name));
    }
}
