package io.hugepg.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.api.PostgresClusterStatus.HugePages;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The real sizing Job. No instance starts here: the clusters select a node that does not exist. */
@Tag("ci")
class SizingIT {
    private static final long MARGIN_MEBIBYTES = 8;

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    /** A row of shared-memory.tsv, which was measured without the operator's own settings. */
    private record Row(String settings, long plainMebibytes) {
        Map<String, String> parameters() {
            Map<String, String> parameters = new LinkedHashMap<>();
            Stream.of(settings.split(" ")).map(it -> it.split("=")).forEach(it -> parameters.put(it[0], it[1]));
            return parameters;
        }

        String yaml() {
            return parameters().entrySet().stream()
                    .map(it -> it.getKey() + ": " + it.getValue())
                    .collect(Collectors.joining(", ", "parameters: {", "}"));
        }

        /** The row as options of postgres, with those of the documented defaults that take shared memory. */
        String options() {
            Map<String, String> all = parameters();
            all.putIfAbsent("max_wal_senders", "32");
            all.putIfAbsent("max_replication_slots", "32");
            all.merge("shared_preload_libraries", "pg_prewarm", (theirs, ours) -> theirs + "," + ours);
            return all.entrySet().stream().map(it -> "-c " + it).collect(Collectors.joining(" "));
        }
    }

    @Test
    void theRequestCoversWhatPostgresNeedsAndLittleMore() {
        List<Row> rows = Lab.read("e2e/src/test/resources/shared-memory.tsv")
                .lines()
                .skip(1)
                .map(line -> line.split("\t"))
                .map(cells -> new Row(cells[0], Long.parseLong(cells[1])))
                .toList();
        apply(rows, "2Mi");
        List<Long> needs = askPostgres(rows);
        assertThat(needs).hasSize(16).hasSameSizeAs(rows);

        assertRequests(rows, needs, "2Mi", 2);
        apply(rows, "1Gi");
        assertRequests(rows, needs, "1Gi", 1024);
    }

    @Test
    void whatOnlyPostgresCanJudgeStallsTheClusterAndNamesTheField() {
        record Mistake(String postgres, String field, String says) {}
        List<Mistake> mistakes = List.of(
                new Mistake("parameters: {shared_bufers: 1GB}", "parameters.shared_bufers", "unrecognized"),
                new Mistake("parameters: {log_statement: some}", "parameters.log_statement", "none, ddl, mod, all"),
                new Mistake(
                        "parameters: {shared_preload_libraries: absent}",
                        "parameters.shared_preload_libraries",
                        "could not access file"),
                new Mistake(
                        "parameters: {shared_preload_libraries: pg_stat_statements, pg_stat_statements.maxx: 1000}",
                        "parameters.pg_stat_statements.maxx",
                        "reserved prefix"),
                new Mistake(
                        "parameters: {reserved_connections: 100}",
                        "parameters.reserved_connections",
                        "must be less than"),
                new Mistake("parameters: {ssl_ciphers: unheard}", "parameters.ssl_ciphers", "cipher list"),
                new Mistake("hba: ['# office', 'host all all 10.0.0.0/33 md5']", "hba[1]", "invalid CIDR mask"));
        apply(mistakes.stream().map(Mistake::postgres).toList(), "Auto", "bad-");

        for (int i = 0; i < mistakes.size(); i++) {
            Cluster cluster = new Cluster(sandbox, "bad-" + i);
            assertThat(cluster.await("Stalled", "True").message())
                    .contains(
                            "spec.postgres." + mistakes.get(i).field(),
                            mistakes.get(i).says());
            assertThat(cluster.pods()).isEmpty();
        }
    }

    @Test
    void theJobFitsALimitRangeAndIsReplacedWhenThatChanges() {
        String range = """
                apiVersion: v1
                kind: LimitRange
                metadata: {name: bounds}
                spec:
                  limits:
                  - {type: Container, min: {memory: 384Mi}, maxLimitRequestRatio: {cpu: 2, memory: 1}}
                  - {type: Pod, max: {memory: %s, ephemeral-storage: 1Gi}}
                """;
        // No pod can meet both bounds on memory.
        sandbox.apply(range.formatted("256Mi"));
        Cluster cluster = sandbox.cluster("db", """
                storage: {size: 1Gi}
                scheduling: {nodeSelector: {example.com/node: none}}
                """);
        cluster.await("Ready", "False", "has no pod yet");
        var jobs = Lab.client().batch().v1().jobs().inNamespace(sandbox.namespace());
        assertThat(jobs.list().getItems()).hasSize(1);

        // The first Job asks for 256Mi, so only its replacement can meet the minimum.
        sandbox.apply(range.formatted("2Gi"));

        Lab.await("the size of the segment")
                .until(
                        () -> Optional.ofNullable(cluster.status()).map(status -> status.hugePages()),
                        Optional::isPresent);
    }

    private void assertRequests(List<Row> rows, List<Long> needs, String size, long pageMebibytes) {
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            long need = needs.get(i);
            Cluster cluster = new Cluster(sandbox, "row-" + i);
            HugePages pages = Lab.await(size + " pages for " + row.settings())
                    .until(
                            () -> Optional.ofNullable(cluster.status())
                                    .map(status -> status.hugePages())
                                    .filter(found -> size.equals(found.size())),
                            Optional::isPresent)
                    .orElseThrow();

            assertThat(Objects.requireNonNull(pages.pages()) * pageMebibytes)
                    .as("MiB requested in %s pages for %s", size, row.settings())
                    .isGreaterThanOrEqualTo(need)
                    .isGreaterThanOrEqualTo(row.plainMebibytes())
                    .isLessThan(need + MARGIN_MEBIBYTES + pageMebibytes);
        }
    }

    private void apply(List<Row> rows, String size) {
        apply(rows.stream().map(Row::yaml).toList(), size, "row-");
    }

    private void apply(List<String> postgres, String size, String prefix) {
        sandbox.apply(IntStream.range(0, postgres.size())
                .mapToObj(i -> Cluster.manifest(prefix + i, """
                        storage: {size: 1Gi}
                        scheduling: {nodeSelector: {example.com/node: none}}
                        hugePages: {size: %s}
                        postgres: {%s}
                        """.formatted(size, postgres.get(i))))
                .collect(Collectors.joining("---\n")));
    }

    /** Each row's segment in MiB, from a plain pod that shares no code with the operator. */
    private List<Long> askPostgres(List<Row> rows) {
        String script = rows.stream()
                .map(row -> "postgres -D /tmp/data -C shared_memory_size " + row.options())
                .collect(Collectors.joining("; ", "initdb -kN -A trust -c huge_pages=off /tmp/data >/dev/null; ", ""));
        sandbox.apply("""
                apiVersion: v1
                kind: Pod
                metadata: {name: reference}
                spec:
                  restartPolicy: Never
                  securityContext: {runAsNonRoot: true, runAsUser: 999, seccompProfile: {type: RuntimeDefault}}
                  containers:
                  - name: postgres
                    image: %s
                    command: [bash, -ec, "%s"]
                    securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                """.formatted(Lab.POSTGRES_IMAGE, script));
        var pod = Lab.client().pods().inNamespace(sandbox.namespace()).withName("reference");
        String phase = Lab.await("the reference pod to end")
                .until(() -> pod.require().getStatus().getPhase(), it -> it.matches("Succeeded|Failed"));
        String log = sandbox.kubectl("logs", "reference").ok();
        assertThat(phase).as(log).isEqualTo("Succeeded");
        return log.lines().map(Long::valueOf).toList();
    }
}
