package io.hugepg.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.api.Condition;
import io.hugepg.api.HugePageBenchmark;
import io.hugepg.api.HugePageBenchmarkStatus;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Sandbox;
import java.time.Duration;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Counts and structure, never timing: the runs are as short as the API allows. */
@Tag("ci")
class BenchmarkIT {
    private static final String SHORT = "{rounds: 2, seconds: 2, scale: 20, sharedBuffers: 512MB, clients: 8}";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void everyPoolGetsAVerdictThatOutlivesItsJobAndTheOperator() {
        start(SHORT);
        Lab.await("the first pool's result").until(() -> "1/3".equals(status().progress()));
        Operator.kubectl("delete", "pod", Operator.leader()).ok();
        HugePageBenchmarkStatus status = finished();

        assertThat(status.pools())
                .extracting(HugePageBenchmarkStatus.Pool::name)
                .containsExactly("huge-1gi", "huge-2mi", "plain");
        assertThat(condition(status, "Passed").status()).isEqualTo("True");
        assertThat(status.pools().get(0).machine().node()).isEqualTo("node3");
        assertThat(status.pools().get(0).arms())
                .extracting(HugePageBenchmarkStatus.Arm::pageSize)
                .containsExactly("4Ki", "2Mi", "1Gi");
        assertThat(status.pools().get(2).machine().node()).isEqualTo("node4");
        assertThat(status.pools().get(2).verdict()).isEqualTo("NoHugePages");
        assertThat(status.pools().subList(0, 2)).allSatisfy(pool -> {
            assertThat(pool.verdict()).isIn("NoPenalty", "SmallPagePenalty", "Inconclusive");
            HugePageBenchmarkStatus.Arm base = pool.arms().get(0);
            assertThat(base.otherCpuShare()).isBetween(0.0, 1.0);
            assertThat(base.activeSamples()).isPositive().isGreaterThanOrEqualTo(base.spinDelaySamples());
            assertThat(pool.arms().subList(1, pool.arms().size())).isNotEmpty().allSatisfy(huge -> {
                assertThat(base.faultsPerTransaction()).isGreaterThan(3 * huge.faultsPerTransaction());
                assertThat(base.pageTableBytes()).isGreaterThan(huge.pageTableBytes());
            });
        });

        assertThat(sandbox.kubectl("get", "configmap", "quick-report", "-o", "jsonpath={.data.report\\.html}")
                        .ok())
                .contains("<svg", "huge-1gi", "</html>");
        assertThat(sandbox.kubectl("get", "hpb").ok()).contains("3/3", "plain: NoHugePages");
        Lab.await("metrics")
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(metrics()).contains("page_size=\"1Gi\"", "verdict=\"NoHugePages\""));
        Lab.await("the Jobs to go").until(() -> sandbox.pods().isEmpty());
    }

    @Test
    void aDatabasesNodeIsLeftAloneAndAnEvictedJobFailsOnlyItsOwnPool() {
        Cluster database = sandbox.cluster(
                "db", "storage: {size: 1Gi}\nscheduling: {nodeSelector: {kubernetes.io/hostname: node3}}");
        Lab.await("the database to have its node")
                .until(() ->
                        database.pods().stream().anyMatch(pod -> pod.getSpec().getNodeName() != null));

        start("{rounds: 2, seconds: 2, scale: 1, sharedBuffers: 64MB, pools: [huge-1gi, huge-2mi, plain, '<b>x']}");
        sandbox.kubectl("delete", runningPod()).ok();
        HugePageBenchmarkStatus status = finished();

        assertThat(status.pools())
                .extracting(HugePageBenchmarkStatus.Pool::verdict)
                .containsExactly("Skipped", "Failed", "NoHugePages", "Failed");
        assertThat(status.pools().get(0).message()).contains("allowDatabaseNodes");
        assertThat(status.pools().get(1).message()).contains("evicted");
        assertThat(condition(status, "Passed").status()).isEqualTo("False");
        assertThat(sandbox.kubectl("get", "configmap", "quick-report", "-o", "jsonpath={.data.report\\.html}")
                        .ok())
                .contains("&lt;b&gt;x")
                .doesNotContain("<b>x");
    }

    @Test
    void deletingARunningBenchmarkLeavesNoPodOrVolume() {
        start("{pools: [plain], scale: 1, storage: {size: 5Gi}}");
        runningPod();
        assertThat(sandbox.kubectl("get", "pvc", "-o", "name").ok()).isNotEmpty();
        assertThat(metrics()).contains("hugepg_benchmark_pools");
        assertThat(sandbox.kubectl("patch", "hpb", "quick", "--type=merge", "-p", "spec: {rounds: 3}")
                        .refusal())
                .contains("runs once");

        sandbox.kubectl("delete", "hpb", "quick").ok();

        Lab.await("its metrics to go")
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(metrics()).isEmpty());
        Lab.await("its objects to go")
                .untilAsserted(() -> assertThat(sandbox.kubectl("get", "pod,pvc,job,configmap", "-o", "name")
                                .ok())
                        .doesNotContain("quick"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"sharedBuffers: lots", "storage: {size: 10GB}", "poolLabel: no-such-label"})
    void anInvalidSpecEndsAtOnceAndDoesNotPass(String field) {
        start("{" + field + "}");
        HugePageBenchmarkStatus status = finished();

        assertThat(status.conditions()).extracting(Condition::type).doesNotContain("Stalled");
        assertThat(condition(status, "Passed").status()).isEqualTo("False");
        assertThat(status.summary()).contains("spec." + field.substring(0, field.indexOf(':')), "delete it");
        Lab.await("its Event and its metrics").atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            assertThat(sandbox.kubectl("get", "events").ok()).containsPattern("Warning +InvalidSpec");
            assertThat(metrics()).containsPattern("hugepg_benchmark_passed\\{.*} 0\\.0");
        });
    }

    @Test
    void twoBenchmarksAppliedTogetherTakeTurnsOnANode() {
        String quick = manifest("{pools: [plain], rounds: 2, seconds: 2, scale: 1, sharedBuffers: 64MB}");
        sandbox.apply(quick + "\n---\n" + quick.replace("name: quick", "name: second"));

        sandbox.kubectl("wait", "hpb/quick", "hpb/second", "--for=condition=Ready", "--timeout=3m")
                .ok();

        sandbox.kubectl("wait", "hpb/quick", "hpb/second", "--for=condition=Passed", "--timeout=0")
                .ok();
    }

    @Test
    void aFailedJobLeavesTheEndOfItsLog() {
        start("{pools: [plain], seconds: 60, scale: 1, sharedBuffers: 64MB}");
        String pod = runningPod();
        Lab.await("its script to start")
                .until(() -> sandbox.kubectl("logs", pod).ok().contains("fact ticks"));
        sandbox.kubectl("exec", pod, "--", "bash", "-c", "kill 1");

        assertThat(finished().pools().get(0).verdict()).isEqualTo("Failed");
        assertThat(sandbox.kubectl("get", "configmap", "quick-pool-1", "-o", "jsonpath={.data.log\\.txt}")
                        .ok())
                .contains("fact kernel", "told to stop");
    }

    private void start(String spec) {
        sandbox.apply(manifest(spec));
    }

    /** The manual's example, with these fields in its spec. */
    private String manifest(String spec) {
        return sandbox.kubectl(
                        "patch",
                        "--local",
                        "-f",
                        "docs/examples/benchmark.yaml",
                        "--type=merge",
                        "--patch=spec: " + spec,
                        "-o",
                        "yaml")
                .ok();
    }

    private String runningPod() {
        return Lab.await("a benchmark's pod to run")
                .until(
                        () -> sandbox.kubectl(
                                        "get",
                                        "pod",
                                        "-l",
                                        "hugepg.io/benchmark",
                                        "--field-selector=status.phase=Running",
                                        "-o",
                                        "name")
                                .ok(),
                        name -> !name.isEmpty());
    }

    private String metrics() {
        return Operator.get("/metrics")
                .lines()
                .filter(line -> line.contains(sandbox.namespace()))
                .collect(Collectors.joining("\n"));
    }

    private HugePageBenchmarkStatus status() {
        return Lab.client()
                .resources(HugePageBenchmark.class)
                .inNamespace(sandbox.namespace())
                .withName("quick")
                .require()
                .getStatus();
    }

    private HugePageBenchmarkStatus finished() {
        sandbox.kubectl("wait", "hpb/quick", "--for=condition=Ready", "--timeout=4m")
                .ok();
        return status();
    }

    private static Condition condition(HugePageBenchmarkStatus status, String type) {
        return status.conditions().stream()
                .filter(condition -> condition.type().equals(type))
                .findFirst()
                .orElseThrow();
    }
}
