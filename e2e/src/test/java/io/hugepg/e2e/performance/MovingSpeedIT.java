package io.hugepg.e2e.performance;

import io.hugepg.e2e.moves.SourceServer;
import io.hugepg.e2e.moves.Versions;
import io.hugepg.e2e.support.ClientPod;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.LabPooler;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.SteadyWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A benchmark of imports and major upgrades. A missed target shows in the table. */
@Tag("moves")
class MovingSpeedIT {
    private static final List<Comparison> results = new ArrayList<>();

    /** Prints the clock's seconds once a write has been acknowledged. */
    private static final String FIRST_WRITE =
            "until psql \"$(<uri)\" -qc 'create table first ()' 2>/dev/null; do ((SECONDS < 300)); sleep 0.1; done; date +%s.%N";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void importAgainstDumpAndRestore() {
        List<Round> plain = new ArrayList<>();
        List<Round> uncompressed = new ArrayList<>();
        List<Round> cutovers = new ArrayList<>();
        List<Round> whole = new ArrayList<>();
        try (SourceServer source = new SourceServer(17)
                .fill(Integer.getInteger("import.scale", 140))
                .prepare()) {
            // pg_restore cannot refresh a view over forced row security.
            source.sql("drop materialized view mine; alter role importer superuser; checkpoint");
            sandbox.secret("old-db", source.secret());
            for (int round = 0; round < Round.count(2); round++) {
                Cluster shop = sandbox.cluster(
                        "shop" + round,
                        "instances: 2\nstorage: {size: 16Gi}\ndeletionPolicy: Delete\nimport: {sourceSecret: old-db, databases: [later]}");
                shop.await("Imported", "False", "does not exist");
                shop.awaitStreaming().patch("import: {databases: [shop]}");
                awaitPhase(shop, "Copying");
                double copy = Round.seconds(() -> awaitPhase(shop, "Following"));

                ClientPod client = sandbox.client(shop.name() + "-app");
                source.startPgbench();
                shop.annotate("cutover", "1").await("Imported", "False", "still takes writes");
                source.stopPgbench();
                double last = Double.parseDouble(
                        source.sql("select extract(epoch from max(mtime)::timestamptz) from pgbench_history"));
                double gap = Double.parseDouble(client.shell(FIRST_WRITE).ok()) - last;
                double comparing = Double.parseDouble(
                        shop.await("Imported", "True").message().replaceFirst(".* took ([0-9.]+) s.*", "$1"));
                double switchover = new WriteGap(shop.awaitReady(), client, "uri").gap(Switchovers::byPatroni);
                client.shell("kill -KILL -1 || true");
                cutovers.add(new Round(gap - comparing, switchover));
                whole.add(new Round(gap, switchover));

                plain.add(new Round(3600 / copy, 3600 / byHand(shop, source, "")));
                uncompressed.add(new Round(3600 / copy, 3600 / byHand(shop, source, "--compress=0")));
                shop.delete();
                sandbox.kubectl("delete", "pod", client.name()).ok();
            }
        }
        results.addAll(List.of(
                new Comparison(
                        "An import's copy, against pg_dump -Fc into pg_restore",
                        "an hour",
                        new Target.AtLeast(1.5),
                        plain,
                        ""),
                new Comparison(
                        "The same against a dump that is not compressed",
                        "an hour",
                        new Target.None(),
                        uncompressed,
                        ""),
                new Comparison(
                        "Write gap in a cutover without its comparison, against a switchover",
                        "s",
                        new Target.AtMost(3),
                        cutovers,
                        ""),
                new Comparison("The same with the comparison", "s", new Target.None(), whole, "")));
    }

    @Test
    void upgradeAtTenTimesTheData() {
        List<Round> rounds = IntStream.range(0, Round.count(2))
                .mapToObj(round -> Round.inTurn(
                        round, () -> upgradeGap("large" + round, 100), () -> upgradeGap("small" + round, 10)))
                .toList();
        results.add(new Comparison(
                "Write gap in a major upgrade, at ten times the data", "s", new Target.AtMost(1.5), rounds, ""));
    }

    @AfterEach
    void save() throws IOException {
        Files.writeString(Lab.ROOT.resolve("e2e/target/moves.md"), Scorecard.of(results));
    }

    private double upgradeGap(String name, int scale) {
        Cluster cluster = sandbox.cluster(
                        name, "instances: 2\nstorage: {size: 8Gi}\ndeletionPolicy: Delete\npooler: {instances: 1}")
                .awaitReady();
        cluster.primary().shell(Pgbench.load(scale) + " --init-steps dtGvp").ok();
        SteadyWriter writer = SteadyWriter.start(new LabPooler(cluster).client(), name, "");
        Versions.upgrade(cluster);
        Duration gap = writer.finish();
        cluster.delete();
        return gap.toMillis() / 1000.0;
    }

    /** Into the same cluster, with the statistics that an import also ends with. */
    private static double byHand(Cluster shop, SourceServer source, String options) {
        LabInstance primary = shop.primary();
        primary.sql("drop database shop;\ncreate database shop;\ncheckpoint");
        return Round.seconds(() -> primary.shell(
                        "PGPASSWORD='%s' pg_dump -Fc %s -h %s -p %d -U importer shop | pg_restore -d shop; vacuumdb -q --analyze-only shop"
                                .formatted(
                                        SourceServer.PASSWORD.replace("'", "'\\''"),
                                        options,
                                        SourceServer.HOST,
                                        source.port()))
                .ok());
    }

    private static void awaitPhase(Cluster shop, String phase) {
        Lab.await(phase)
                .atMost(Duration.ofMinutes(6))
                .pollInterval(Duration.ofMillis(250))
                .until(() -> shop.condition("Imported")
                        .filter(it -> it.reason().equals(phase))
                        .isPresent());
    }
}
