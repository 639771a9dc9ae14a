package io.hugepg.controller.benchmark;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hugepg.api.HugePageBenchmark;
import io.hugepg.core.benchmark.PoolResult;
import io.hugepg.core.benchmark.campaign.BenchmarkNode;
import io.hugepg.core.benchmark.campaign.CampaignSnapshot;
import io.hugepg.core.benchmark.campaign.Roster;
import io.hugepg.core.benchmark.campaign.Stage;
import io.hugepg.kube.Json;
import io.hugepg.kube.Labels;
import io.hugepg.kube.NameClash;
import io.hugepg.kube.Ownership;
import io.hugepg.kube.UserMetadata;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The ConfigMaps that hold a benchmark's roster, each pool's stage and the report. They go with the benchmark. */
final class BenchmarkStore {
    private static final String ROSTER = "roster.json";
    private static final String REPORT = "report.html";
    private static final String STARTED = "started.json";
    private static final String SCRIPTS = "scripts.json";
    private static final String FACTS = "facts.json";
    private static final String LOG = "log.txt";
    private static final Map<Class<? extends PoolResult>, String> RESULTS = Map.of(
            PoolResult.Measured.class, "measured.json",
            PoolResult.Skipped.class, "skipped.json",
            PoolResult.Failed.class, "failed.json");

    private final KubernetesClient client;
    private final HugePageBenchmark benchmark;
    private final Map<String, ConfigMap> stored = new HashMap<>();

    /** Reads from the API server: from a stale copy, a pool would be run twice. */
    BenchmarkStore(KubernetesClient client, HugePageBenchmark benchmark) {
        this.client = client;
        this.benchmark = benchmark;
        client
                .configMaps()
                .inNamespace(benchmark.getMetadata().getNamespace())
                .withLabel(
                        BenchmarkNode.BENCHMARK_LABEL, benchmark.getMetadata().getName())
                .list()
                .getItems()
                .stream()
                .filter(map -> map.hasOwnerReferenceFor(benchmark))
                .forEach(map -> stored.put(map.getMetadata().getName(), map));
    }

    /** Of a pool's Job, and of its ConfigMap. */
    ObjectMeta poolMetadata(int index) {
        return metadata("pool-" + (index + 1));
    }

    Optional<Roster> roster() {
        return read(metadata("pools"), ROSTER, Roster.class);
    }

    void store(Roster roster) {
        write(metadata("pools"), Map.of(ROSTER, Json.write(roster)));
    }

    String snapshotName() {
        return metadata("snapshot").getName();
    }

    Optional<CampaignSnapshot> snapshot() {
        return read(metadata("snapshot"), FACTS, CampaignSnapshot.Facts.class)
                .map(facts -> new CampaignSnapshot(
                        facts,
                        Objects.requireNonNull(stored.get(snapshotName())).getData()));
    }

    void store(CampaignSnapshot snapshot) {
        Map<String, String> data = new HashMap<>(snapshot.files());
        data.put(FACTS, Json.write(snapshot.facts()));
        write(metadata("snapshot"), data);
    }

    Stage stage(int index) {
        ObjectMeta metadata = poolMetadata(index);
        return RESULTS.entrySet().stream()
                .flatMap(kind -> read(metadata, kind.getValue(), kind.getKey()).stream())
                .<Stage>map(Stage.Finished::new)
                .findFirst()
                .or(() -> read(metadata, SCRIPTS, PoolResult.Measured[].class)
                        .map(all -> new Stage.Finished(List.<PoolResult>of(all))))
                .or(() -> read(metadata, STARTED, Stage.Started.class))
                .orElse(new Stage.Waiting());
    }

    void store(int index, Stage stage, Optional<String> log) {
        Map<String, String> data = new HashMap<>();
        log.ifPresent(text -> data.put(LOG, text));
        if (stage instanceof Stage.Finished finished && finished.results().size() > 1) {
            data.put(SCRIPTS, Json.write(finished.results()));
        } else if (stage instanceof Stage.Finished finished) {
            PoolResult result = finished.results().get(0);
            data.put(Objects.requireNonNull(RESULTS.get(result.getClass())), Json.write(result));
        } else if (stage instanceof Stage.Started) {
            data.put(STARTED, Json.write(stage));
        }
        write(poolMetadata(index), data);
    }

    /** Returns the ConfigMap's name. */
    String storeReport(String html) {
        ObjectMeta metadata = metadata("report");
        write(metadata, Map.of(REPORT, html));
        return metadata.getName();
    }

    private <T> Optional<T> read(ObjectMeta metadata, String key, Class<T> type) {
        return Optional.ofNullable(stored.get(metadata.getName()))
                .flatMap(map -> Json.read(map.getData().get(key), type));
    }

    private void write(ObjectMeta metadata, Map<String, String> data) {
        ConfigMap old = stored.get(metadata.getName());
        if (old == null) {
            ConfigMap map =
                    new ConfigMapBuilder().withMetadata(metadata).withData(data).build();
            Optional.ofNullable(client.resource(map).get())
                    .ifPresent(other -> NameClash.unlessOurs(
                            other,
                            BenchmarkNode.BENCHMARK_LABEL,
                            benchmark.getMetadata().getName()));
            client.resource(map).create();
        } else if (!old.getData().equals(data)) {
            client.resource(old.edit().withData(data).build()).update();
        }
    }

    private ObjectMeta metadata(String suffix) {
        ObjectMeta own = benchmark.getMetadata();
        return new ObjectMetaBuilder(UserMetadata.on(
                        new ObjectMeta(), UserMetadata.read(benchmark.getSpec().metadata(), reportedElsewhere -> {})))
                .withNamespace(own.getNamespace())
                .withName(own.getName() + "-" + suffix)
                .addToLabels(Labels.MANAGED_BY, Labels.HUGEPG)
                .addToLabels(BenchmarkNode.BENCHMARK_LABEL, own.getName())
                .withOwnerReferences(Ownership.by(benchmark))
                .build();
    }
}
