package io.hugepg.e2e.gitops;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.gitops.HealthChecks.Health;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Helm and Argo CD's checks judge resources rightly, on the statuses that the operator really writes. */
@Tag("gitops")
class GitOpsIT {
    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    @SuppressWarnings("NullAway.Init")
    private static HealthChecks argo;

    @BeforeAll
    static void installTheChecks() {
        argo = HealthChecks.install(sandbox);
    }

    @Test
    void helmReturnsOnceTheDatabaseTakesWritesAndArgoFollowsItFromThere() {
        Lab.run("helm", "install", "shop", "gitops/chart", "-n", sandbox.namespace(), "--wait", "--timeout=3m")
                .ok();

        String installed = get("hpg/shop");
        sandbox.kubectl("exec", "shop-1-0", "--", "psql", "-c", "create table orders as select 1")
                .ok();
        assertThat(argo.of(installed)).isEqualTo(new Health("Healthy", "shop-1 takes writes."));

        Cluster shop = new Cluster(sandbox, "shop");
        String changed = sandbox.kubectl(
                        "patch", "hpg/shop", "--type=merge", "--patch=spec: {suspend: true}", "-o=json")
                .ok();
        assertThat(changed).as("the status of the generation before").contains("takes writes");
        assertThat(argo.of(changed).status()).isEqualTo("Progressing");
        shop.await("Ready", "False", "Suspended");
        assertHealth("hpg/shop", "Suspended", "spec.suspend");

        shop.patch("{suspend: false, hibernate: true}").await("Ready", "False", "Hibernated");
        assertHealth("hpg/shop", "Suspended", "spec.hibernate");
    }

    @Test
    void aShortageIsProgressingAndOnlyABadSpecIsDegraded() {
        String spec = "{storage: {size: 1Gi}, postgres: {parameters: {shared_buffers: 64GB}}}";
        assertThat(create(Cluster.manifest("large", spec)).status()).isEqualTo("Progressing");
        Cluster large = new Cluster(sandbox, "large");
        large.await("Reconciling", "True", "Unschedulable");
        assertHealth("hpg/large", "Progressing", "2Mi");

        large.patch("postgres: {parameters: {work_men: 4MB}}").await("Stalled", "True");
        assertHealth("hpg/large", "Degraded", "work_men");
        large.delete();
    }

    @Test
    void aBackupIsHealthyOnceItHasCompletedAndStaysSoWhenItExpires() {
        sandbox.apply(Lab.read("docs/examples/backup-volume.yaml").replace("shop", "kept"));
        String request = Lab.read("docs/examples/backup-now.yaml").replace("shop", "kept");
        assertThat(create(request).status()).isEqualTo("Progressing");
        await("hpgb/before-migration", "Reconciling");
        assertThat(argo.of(get("hpgb/before-migration")).status()).isEqualTo("Progressing");

        await("hpgb/before-migration", "Ready");
        String completed = get("hpgb/before-migration");
        assertThat(argo.of(completed).status()).isEqualTo("Healthy");
        // The backup suite brings these phases about; here the captured status stands in for them.
        assertThat(argo.of(inPhase(completed, "Expired")).status()).isEqualTo("Healthy");
        assertThat(argo.of(inPhase(completed, "Failed")).status()).isEqualTo("Degraded");
    }

    @Test
    void aFinishedBenchmarkIsHealthyOnlyIfItPassed() {
        assertThat(create(benchmark("good", "plain")).status()).isEqualTo("Progressing");
        await("hpb/good", "Reconciling");
        assertHealth("hpb/good", "Progressing", "0 of 1");
        await("hpb/good", "Ready");
        assertThat(argo.of(get("hpb/good")).status()).isEqualTo("Healthy");

        sandbox.apply(benchmark("bad", "nowhere"));
        await("hpb/bad", "Ready");
        assertHealth("hpb/bad", "Degraded", "nowhere");
    }

    @Test
    void aNodeIsDegradedWhileItHasAWarning() {
        await("hpn/node4", "Healthy");
        assertHealth("hpn/node4", "Healthy", "Nothing to mend");
        try {
            Lab.kubectl("annotate", "node/node4", "hugepg.io/stated-preemption=lasy")
                    .ok();
            await("hpn/node4", "Healthy=False");
            assertHealth("hpn/node4", "Degraded", "not a preemption mode");
        } finally {
            Lab.kubectl("annotate", "node/node4", "hugepg.io/stated-preemption-")
                    .ok();
        }
        await("hpn/node4", "Healthy");
    }

    @Test
    void aPoolThatCannotActIsDegraded() {
        try {
            assertThat(create(Lab.read("docs/examples/page-pool.yaml")).status())
                    .isEqualTo("Progressing");
            await("hpp/db", "Stalled");
            assertHealth("hpp/db", "Degraded", "poolAgent.enabled");
        } finally {
            Lab.kubectl("delete", "hpp/db").ok();
        }
    }

    @Test
    void theServerTakesEachKustomizeOverlayWithItsBaseMergedIn() {
        assertThat(accepted("staging")).isEqualTo("1 Preferred 500ms");
        assertThat(accepted("production")).isEqualTo("3 Required 500ms");
    }

    private static String accepted(String overlay) {
        String built =
                Tools.run("kustomize", "build", "gitops/kustomize/" + overlay).ok();
        String fields = "{.spec.instances} {.spec.hugePages.policy} {..parameters.log_min_duration_statement}";
        return Lab.feed(
                        built,
                        List.of("kubectl"),
                        "create",
                        "-n=default",
                        "--dry-run=server",
                        "-f=-",
                        "-o=jsonpath=" + fields)
                .ok();
    }

    private static void assertHealth(String resource, String status, String text) {
        Health health = argo.of(get(resource));
        assertThat(health.status()).as(health.message()).isEqualTo(status);
        assertThat(health.message()).contains(text);
    }

    /** The health of a resource that the operator has yet to see. */
    private static Health create(String manifest) {
        return argo.of(sandbox.feed(manifest, "create", "-f=-", "-o=json").ok());
    }

    private static String get(String resource) {
        return sandbox.kubectl("get", resource, "-o=json").ok();
    }

    private static void await(String resource, String condition) {
        sandbox.kubectl("wait", resource, "--for=condition=" + condition, "--timeout=3m")
                .ok();
    }

    private static String inPhase(String completed, String phase) {
        assertThat(completed).contains("\"phase\": \"Completed\"");
        return completed.replace("\"phase\": \"Completed\"", "\"phase\": \"" + phase + "\"");
    }

    private static String benchmark(String name, String pool) {
        return """
                apiVersion: hugepg.io/v1
                kind: HugePageBenchmark
                metadata: {name: %s}
                spec: {pools: [%s], allowDatabaseNodes: true, rounds: 2, seconds: 2, scale: 1, sharedBuffers: 64MB}
                """.formatted(name, pool);
    }
}
