package io.hugepg.e2e.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Secret;
import io.hugepg.e2e.backup.Archives;
import io.hugepg.e2e.backup.Store;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.Writer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The release makes clusters in several states, backups and a benchmark. Then the chart is upgraded. */
@Tag("upgrade")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class UpgradeIT {
    private static final String SMALL = "storage: {size: 1Gi}\n";
    private static final String ORDERS = "create table orders as select generate_series(1, 1000) as id";
    private static final String COUNT = "select count(*) from orders";

    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    private final Cluster resting = new Cluster(sandbox, "at-rest");
    private final Cluster rolling = new Cluster(sandbox, "mid-rollout");
    private final Cluster hibernated = new Cluster(sandbox, "hibernated");
    private final Cluster restored = new Cluster(sandbox, "restored");
    private final Map<String, String> incarnations = new HashMap<>();
    private String repository;
    private String backup;
    private String benchmark;
    private Map<String, String> secrets;
    private LabInstance held;
    private Writer writer;

    @BeforeAll
    void useTheReleaseAndThenUpgrade() throws IOException {
        Release.install();
        sandbox.example(
                "benchmark.yaml", "quick", "{rounds: 2, seconds: 2, scale: 1, sharedBuffers: 64MB, pools: [huge-2mi]}");
        sandbox.kubectl("wait", "hpb/quick", "--for=condition=Ready", "--timeout=4m")
                .ok();
        benchmark = benchmark();
        makeClusters();
        writer = Writer.start(rolling);
        holdARollout();
        incarnations.putAll(resting.incarnations());
        incarnations.putAll(restored.incarnations());
        secrets = secrets();
        saveLedgers();

        Release.upgrade();

        for (Cluster cluster : List.of(resting, rolling, hibernated, restored)) {
            Lab.await("this operator to reconcile " + cluster.name())
                    .until(() -> cluster.condition("Redundant").isPresent());
        }
    }

    @AfterAll
    void leaveThisOperatorInstalled() {
        if (held != null) {
            hold("null");
        }
        Release.upgrade();
    }

    @Test
    void nothingRestartsAndTheLedgersAreMigrated() {
        Archives.awaitHealthy(resting);
        restored.awaitReady();

        assertThat(incarnations)
                .hasSize(3)
                .containsAllEntriesOf(resting.incarnations())
                .containsAllEntriesOf(restored.incarnations());
        assertThat(resting.events("PrimaryChanged")).isEmpty();
        assertThat(List.of(resting, rolling, hibernated, restored))
                .allSatisfy(cluster -> assertThat(ledger(cluster)).containsEntry("format", "2"));
    }

    @Test
    void secretsAreUnchanged() {
        Archives.awaitHealthy(resting);

        assertThat(secrets).containsKeys("at-rest-app/password", "at-rest-role-reports/uri", "at-rest-tls/tls.key");
        assertThat(secrets()).containsAllEntriesOf(secrets);
    }

    @Test
    void aRolloutUnderWayFinishes() {
        assertThat(rolling.sql("show shared_buffers")).isEqualTo("128MB");

        hold("null");

        assertThat(rolling.awaitReady().instances())
                .hasSize(2)
                .allSatisfy(instance ->
                        assertThat(instance.sql("show shared_buffers")).isEqualTo("192MB"));
        writer.assertNothingLost();
    }

    @Test
    void aHibernatedClusterWakesWithItsData() {
        assertThat(hibernated.patch("hibernate: null").awaitReady().sql(COUNT)).isEqualTo("1000");
    }

    @Test
    void anOldBackupRestores() {
        Cluster copy =
                sandbox.cluster("copy", SMALL + "restore: {repository: " + repository + ", backup: " + backup + "}");

        assertThat(copy.awaitReady().sql(COUNT)).isEqualTo("1000");
    }

    @Test
    void aBenchmarkKeepsItsResultsAndItsReport() {
        assertThat(benchmark()).contains("huge-2mi", "</html>").isEqualTo(benchmark);
    }

    private void makeClusters() {
        repository = Store.repository(sandbox);
        sandbox.cluster(
                resting.name(),
                SMALL + "instances: 2\nroles: [{name: reports, login: true}]\nbackup: {repository: " + repository
                        + "}");
        sandbox.cluster(rolling.name(), SMALL + "instances: 2");
        sandbox.cluster(hibernated.name(), SMALL).awaitReady().sql(ORDERS);
        hibernated.patch("hibernate: true").await("Ready", "False", "Hibernated");
        Archives.awaitHealthy(resting).sql(ORDERS);
        Archives.ask(resting, "before-upgrade", "Full");
        backup = Archives.await(sandbox, "before-upgrade", "Completed").backup();
        sandbox.cluster(restored.name(), SMALL + "restore: {repository: " + repository + "}")
                .awaitReady();
        rolling.awaitReady();
    }

    /** A finalizer keeps the replica's old pod, so the rollout stands still until the finalizer is removed. */
    private void holdARollout() {
        held = rolling.replicas().get(0);
        hold("[hugepg.io/test]");
        rolling.patch("postgres: {parameters: {shared_buffers: 192MB}}");
        Lab.await("the rollout to begin").until(() -> held.pod().isMarkedForDeletion());
    }

    /** The pod may be gone already, so a failure is no error. */
    private void hold(String finalizers) {
        sandbox.kubectl(
                "patch", "pod", held.podName(), "--type=merge", "--patch=metadata: {finalizers: " + finalizers + "}");
    }

    /** These are the source of the files that the migration's unit test reads. */
    private void saveLedgers() throws IOException {
        Path folder = Files.createDirectories(Lab.ROOT.resolve("e2e/target/ledgers-" + Release.COMMIT));
        for (Cluster cluster : List.of(resting, rolling, hibernated, restored)) {
            Files.writeString(
                    folder.resolve(cluster.name() + ".json"), ledger(cluster).get("ledger.json") + "\n");
        }
    }

    private Map<String, String> ledger(Cluster cluster) {
        return Lab.client()
                .configMaps()
                .inNamespace(sandbox.namespace())
                .withName(cluster.name() + "-ledger")
                .require()
                .getData();
    }

    /** By {@code SECRET/KEY}. It leaves out pgBackRest's configuration, which is no credential that a user holds. */
    private Map<String, String> secrets() {
        Map<String, String> values = new HashMap<>();
        for (Secret secret :
                Lab.client().secrets().inNamespace(sandbox.namespace()).list().getItems()) {
            String name = secret.getMetadata().getName();
            if (!name.endsWith("-backup")) {
                secret.getData().forEach((key, value) -> values.put(name + "/" + key, value));
            }
        }
        return values;
    }

    private String benchmark() {
        return sandbox.kubectl("get", "hpb/quick", "-o=jsonpath={.status}").ok()
                + sandbox.kubectl("get", "configmap/quick-report", "-o=jsonpath={.data.report\\.html}")
                        .ok();
    }
}
