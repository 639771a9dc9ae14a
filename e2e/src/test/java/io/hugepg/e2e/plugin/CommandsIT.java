package io.hugepg.e2e.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Outcome;
import io.hugepg.e2e.support.Sandbox;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The plugin's commands, against the lab. */
@Tag("plugin")
class CommandsIT {
    private static final String SPEC =
            "instances: 2\nstorage: {size: 1Gi}\npostgres: {parameters: {shared_buffers: 256MB}}\n";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    @Tag("ci")
    void aPlanComesTrueAndTheClusterIsShownQueriedAndSwitchedOver() {
        JsonNode plan = json(plan(SPEC, "-o", "json")).at("/clusters/0");
        assertThat(plan.path("nodes").toString()).isEqualTo("[\"node1\",\"node2\",\"node3\"]");
        Cluster db = sandbox.cluster("db", SPEC).awaitReady();
        assertThat(plan.at("/need/pages").asLong())
                .isEqualTo(db.status().hugePages().pages());

        assertThat(plan(SPEC).ok()).contains("Restarts: Nothing.");
        Outcome tooLarge = plan(SPEC.replace("256MB", "8GB"));
        assertThat(tooLarge.exit()).isEqualTo(3);
        assertThat(tooLarge.out()).contains("Short:", "db-1 gets a new pod, for its shared_buffers");

        LabInstance replica = db.replicas().get(0);
        assertThat(hugepg("status", "db").ok())
                .containsPattern(replica.name() + " +replica +yes +\\d+Ki +\\S+ +2Mi +transparent")
                .doesNotContain("\033");
        assertThat(hugepg("nodes").ok()).containsPattern("huge-2mi +2 .* 2Mi +1536 ");
        assertThat(hugepg("psql", "db", "--instance", replica.name(), "-Atc", "select pg_is_in_recovery()")
                        .ok())
                .isEqualTo("t");
        assertThat(hugepg("status", "bd").refusal())
                .isEqualTo("error: There is no PostgresCluster bd in the namespace " + sandbox.namespace()
                        + ". It has: db.");
        assertThat(hugepg("status", "--context", "nowhere").refusal()).contains("no context nowhere");

        assertThat(hugepg("switchover", "db", "--timeout", "2m").ok())
                .startsWith("Switched over: " + replica.name() + " is now the primary");
        assertThat(db.primary()).isEqualTo(replica);
    }

    @Test
    void itBacksUpRestartsAndSizesAPool() {
        assertThat(plan("storage: {size: 1Gi}\npostgres: {parameters: {shared_bufers: 1GB}}")
                        .refusal())
                .contains("Refused:", "shared_bufers");
        Cluster shop = sandbox.example("backup-volume.yaml", "shop").awaitReady();
        Map<String, String> before = shop.incarnations();

        assertThat(json(hugepg("backup", "shop", "--type", "incremental", "-o", "json"))
                        .at("/status/phase")
                        .asText())
                .isEqualTo("Completed");
        assertThat(hugepg("status", "shop").ok()).contains("recoverable from");
        assertThat(hugepg("drill", "shop", "--timeout", "2m").ok()).containsPattern("DrillPassed: .* in \\d+ s");
        assertThat(hugepg("switchover", "shop").refusal()).contains("no replica");
        assertThat(hugepg("restart", "hpg/shop", "--timeout", "2m").ok()).startsWith("Restarted shop");
        assertThat(shop.incarnations()).isNotEqualTo(before);
        assertThat(hugepg("pool-config", "gke", "shop").ok())
                .contains("hugepage_size2m: " + shop.status().hugePages().pages());
        assertThat(hugepg("status", "-A", "-o", "yaml").ok()).contains(sandbox.namespace());
        assertThat(Lab.run("run", "kubectl", "__complete", "hugepg", "-n", sandbox.namespace(), "psql", "s")
                        .ok())
                .startsWith("shop");
    }

    @Test
    void itFollowsABenchmarkAndSavesItsReport(@TempDir Path folder) {
        assertThat(hugepg("bench", "--set", "rouds=2").refusal()).contains("rouds");

        Outcome bench = hugepg(
                "bench",
                "brief",
                "--pool",
                "huge-2mi,plain",
                "--set",
                "rounds=2",
                "--set",
                "seconds=2",
                "--set",
                "scale=2",
                "--set",
                "sharedBuffers=128MB",
                "--timeout",
                "3m");

        assertThat(bench.ok()).containsPattern("huge-2mi +2Mi +\\d+");
        assertThat(bench.err()).containsPattern("\\[#+\\.+] +\\d+% ");
        hugepg("report", "brief", folder.resolve("brief.html").toString()).ok();
        assertThat(folder.resolve("brief.html")).content(StandardCharsets.UTF_8).contains("<html", "huge-2mi");
    }

    private Outcome plan(String spec, String... more) {
        return Lab.feed(
                Cluster.manifest("db", spec),
                List.of("kubectl", "hugepg", "-n", sandbox.namespace(), "plan", "-f", "-"),
                more);
    }

    private Outcome hugepg(String... arguments) {
        return Lab.feed("", List.of("kubectl", "hugepg", "-n", sandbox.namespace()), arguments);
    }

    private static JsonNode json(Outcome outcome) {
        return new KubernetesSerialization().unmarshal(outcome.ok(), JsonNode.class);
    }
}
