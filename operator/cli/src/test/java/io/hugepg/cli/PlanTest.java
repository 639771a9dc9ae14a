package io.hugepg.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hugepg.cli.command.Exit;
import io.hugepg.kube.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code plan --offline} and {@code pool-config}, as a user runs them. */
class PlanTest {
    private static final String CLEAN = """
      apiVersion: hugepg.io/v1
      kind: PostgresCluster
      metadata: {name: shop}
      spec:
        instances: 2
        storage: {size: 2Gi}
        resources: {requests: {memory: 1Gi}, limits: {memory: 1Gi}}
        postgres:
          parameters: {shared_buffers: 8GB, jit: false}
      """;

    @TempDir
    Path folder;

    record Run(int exit, String out, String err) {}

    static Stream<String> sameManifests() {
        String json = """
        {\n\t"apiVersion": "hugepg.io/v1", "kind": "PostgresCluster", "metadata": {"name": "shop"},
        \t"spec": {"resources": {"requests": {"memory": "1Gi"}, "limits": {"memory": "1Gi"}},
        \t"instances": 2, "storage": {"size": "2Gi"}, "postgres": {"parameters": {"shared_buffers": "8GB"}}}}""";
        return Stream.of(
                CLEAN.replace("\n", "\r\n"),
                "\uFEFF" + CLEAN,
                "# for the shop\n---\n" + CLEAN.replace("2\n", "2 # two\n") + "...\n",
                CLEAN.replace(
                        "{requests: {memory: 1Gi}, limits: {memory: 1Gi}}",
                        "{requests: &same {memory: 1Gi}, limits: {<<: *same}}"),
                "kind: Secret\n---\n---\n" + CLEAN + "---\n"
                        + CLEAN.replace("hugepg.io/v1", "other.example.com/v1").replace("8GB", "1GB"),
                CLEAN.replace("8GB", "8 gb").replace("false", "off") + "  kernel:\n",
                json,
                "\uFEFF{\"kind\": \"List\", \"items\": [" + json + "]}");
    }

    @Test
    void anEstimateIsLabelledAsOne() throws IOException {
        Run run = plan(CLEAN);

        assertThat(run.exit).isZero();
        assertThat(run.out)
                .containsPattern("Estimate: 42\\d\\d × 2Mi for each of 2 instances")
                .doesNotContain("\033");
    }

    @ParameterizedTest
    @MethodSource("sameManifests")
    void theResultIsTheSameHoweverTheManifestIsWritten(String manifest) throws IOException {
        assertThat(plan(manifest)).isEqualTo(plan(CLEAN));
    }

    @Test
    void aFileFromPowerShellIsTheSameToo() throws IOException {
        Path file = Files.writeString(folder.resolve("wide.yaml"), CLEAN, StandardCharsets.UTF_16);

        assertThat(run("plan", "--offline", "-f", file.toString())).isEqualTo(plan(CLEAN));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "instances: 2 | instance: 2 | 3 | spec.instance: There is no such field",
                "name: shop | name: | 3 | metadata.name",
                "instances: 2 | instances: 20 | 3 | at most 9",
                "8GB | 8G | 3 | ambiguous",
                "limits: {memory: 1Gi} | limits: {hugepages-2Mi: 1Gi} | 3 | the operator sizes hugepages-*",
                "instances: 2 | durability: StrictSynchronous | 3 | raise instances",
                "instances: 2 | backup: {repository: {}} | 3 | give one of s3, azure, gcs and volume",
                "instances: 2 | restore: {repository: {s3: {bucket: b}}} | 3 | give either credentialsSecret or identity",
                "instances: 2 | image: two words | 3 | spec.image: It must match",
                "instances: 2 | kernel: {minVersion: 6.10} | 3 | in quotes",
                "jit: false | shared_preload_libraries: mystery | 0 | What mystery takes is not counted",
                "instances: 2 | instances: [2 | 1 | line 6",
                "instances: 2 | storage: {} | 1 | duplicate key",
                "instances: 2 | instances: &a [*a] | 1 | expand too far",
                "PostgresCluster | Postgrescluster | 3 | no such kind",
                "hugepg.io | hugepg | 3 | Use hugepg.io/v1",
                "hugepg.io | example.com | 1 | no PostgresCluster",
                "instances: 2 | image: postgres:18.1 | 0 | on PostgreSQL 18",
                "instances: 2 | password: *hunter2 | 1 | needs quotes"
            })
    void aMistakeIsNamedWithNoStackTrace(String right, String wrong, int exit, String words) throws IOException {
        Run run = plan(CLEAN.replace(right, wrong));

        assertThat(run.out + run.err).contains(words).doesNotContain("Exception", "hunter2");
        assertThat(run.exit).isEqualTo(exit);
    }

    @Test
    void aPoolHoldsOneInstanceOfEachCluster() throws IOException {
        long pages = Json.read(plan(CLEAN, "-o", "json").out, JsonNode.class)
                .orElseThrow()
                .at("/clusters/0/need/pages")
                .asLong();
        Files.writeString(folder.resolve("other.yml"), CLEAN.replace("shop", "other"));

        assertThat(run("pool-config", "sysctl", "-f", folder.toString(), "-f", folder.toString()).out)
                .contains(Long.toString(2 * pages));
    }

    @Test
    void wrongUsageHasItsOwnCodeAndCompletionKnowsCommandsFlagsAndValues() {
        assertThat(run("plan").exit).isEqualTo(Exit.USAGE);
        assertThat(run("help", "plan").out).contains("--offline");
        assertThat(run("__complete", "p").out.lines()).containsExactly("plan", "pool-config", "psql", ":4");
        assertThat(run("__complete", "-n", "x", "plan", "--of").out.lines()).containsExactly("--offline", ":4");
        assertThat(run("__complete", "plan", "-f", "").out.lines()).containsExactly(":0");
        assertThat(run("__complete", "pool-config", "g").out.lines()).containsExactly("gke", ":4");
    }

    @Test
    void theEstimateCountsThePoolForParallelQueriesAndNamesEachBound() throws IOException {
        assertThat(plan(CLEAN.replace("jit: false", "work_mem: 64MB")).out)
                .containsPattern("min_dynamic_shared_memory = 384MB")
                .contains("max_wal_size = 512MB", "max_slot_wal_keep_size = 512MB", "spec.hugePages.queryMemory");
        assertThat(pages(CLEAN.replace("jit: false", "work_mem: 64MB"))).isEqualTo(pages(CLEAN) + 192);
    }

    private long pages(String manifest) throws IOException {
        return Json.read(plan(manifest, "-o", "json").out, JsonNode.class)
                .orElseThrow()
                .findValue("pages")
                .asLong();
    }

    private Run plan(String manifest, String... more) throws IOException {
        Path file = Files.writeString(folder.resolve("shop.yaml"), manifest);
        return run(Stream.concat(Stream.of("plan", "--offline", "-f", file.toString()), Stream.of(more))
                .toArray(String[]::new));
    }

    private static Run run(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        return new Run(
                Plugin.run(new PrintWriter(out), new PrintWriter(err), arguments), out.toString(), err.toString());
    }
}
