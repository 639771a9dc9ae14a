package io.hugepg.e2e.performance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hugepg.e2e.backup.Archives;
import io.hugepg.e2e.backup.Store;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A benchmark of backups and restores. A missed target shows in the table. */
@Tag("backup")
class BackupSpeedIT {
    private static final String OURS = "--repo1-block";
    private static final String WHOLE_FILES = "--no-repo1-block";
    private static final String UNBUNDLED = "--reset-repo1-block --no-repo1-bundle";
    private static final String GZIP = "--compress-type=gz";
    private static final String FOLDER = "/var/lib/postgresql/data/by-hand";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void aSmallChangeAndARestore() throws IOException {
        String repository = Store.repository(sandbox);
        Cluster shop = Archives.awaitHealthy(
                sandbox.cluster("shop", "storage: {size: 10Gi}\nbackup: {repository: %s}".formatted(repository)));
        LabInstance primary = shop.primary();
        // The rows are far from the zeros and blanks of pgbench's, which would compress to nothing.
        primary.sql("""
        create table big as select id, md5(id::text) as code, (random() * 1e6)::int as amount, repeat(md5((id % 1000)::text), 5) as note
        from generate_series(1, 8900000) as id;
        vacuum (freeze) big;
        checkpoint;
        """);
        assertThat(primary.sql("select pg_table_size('big') > 2e9")).isEqualTo("t");
        Archives.flush(shop);
        double full = backUp(shop, "Full");
        Map<String, Double> seconds = new HashMap<>();
        for (String options : List.of(OURS, WHOLE_FILES, UNBUNDLED, GZIP)) {
            byHand(primary, options, "stanza-create");
            seconds.put(
                    options,
                    Round.seconds(() -> byHand(primary, options, options + " --no-archive-check --type=full backup")));
        }
        Round compressed = new Round(lastSize(primary, OURS), lastSize(primary, GZIP));

        primary.sql("update big set amount = amount + 1 where id between 4000001 and 4089000; checkpoint");
        double incremental = backUp(shop, "Incremental");
        byHand(primary, WHOLE_FILES, WHOLE_FILES + " --no-archive-check --type=incr backup");
        Archives.flush(shop);

        List<Round> opened = new ArrayList<>();
        List<Round> copied = new ArrayList<>();
        for (int round = 0; round < Round.count(3); round++) {
            String name = "copy" + round;
            double[] copying = new double[1];
            opened.add(Round.inTurn(round, () -> restore(name, repository), () -> {
                awaitColdMemory();
                copying[0] = Round.seconds(() -> primary.shell(
                                "pgbackrest --stanza=$(</etc/hugepg/backup/stanza) --pg1-path=" + FOLDER + " restore")
                        .ok());
                double recovering = Round.seconds(() -> primary.shell(recover()).ok());
                primary.shell("pg_ctl stop -m immediate -D %1$s; rm -r %1$s".formatted(FOLDER))
                        .ok();
                return copying[0] + recovering;
            }));
            copied.add(new Round(opened.get(round).ours(), copying[0]));
        }

        Files.writeString(
                Lab.ROOT.resolve("e2e/target/backups.md"),
                Scorecard.of(List.of(
                        new Comparison(
                                "An incremental backup after a change to 1% of the rows, against the full one",
                                "MiB", new Target.AtMost(0.05), List.of(new Round(incremental, full)), ""),
                        forContrast(
                                "The same against an incremental backup of whole files",
                                "MiB",
                                new Round(incremental, lastSize(primary, WHOLE_FILES))),
                        forContrast(
                                "A full backup with block maps, against one without",
                                "s",
                                new Round(seconds.get(OURS), seconds.get(WHOLE_FILES))),
                        forContrast(
                                "A full backup with bundles, against one without",
                                "s",
                                new Round(seconds.get(WHOLE_FILES), seconds.get(UNBUNDLED))),
                        forContrast(
                                "A full backup with zstd, against gzip",
                                "s",
                                new Round(seconds.get(OURS), seconds.get(GZIP))),
                        forContrast("Its size", "MiB", compressed),
                        new Comparison(
                                "A restore, against pgBackRest and a recovery by hand",
                                "s",
                                new Target.AtMost(1.2),
                                opened,
                                ""),
                        new Comparison(
                                "The same against pgBackRest's copy alone", "s", new Target.None(), copied, ""))));
    }

    private static Comparison forContrast(String measure, String unit, Round round) {
        return new Comparison(measure, unit, new Target.None(), List.of(round), "");
    }

    /** Returns its size in MiB. */
    private double backUp(Cluster shop, String type) {
        String name = type.toLowerCase(Locale.ROOT);
        Archives.ask(shop, name, type);
        return Archives.await(sandbox, name, "Completed").storedBytes() / 1048576.0;
    }

    /** Each set of options has a path of its own. */
    private String byHand(LabInstance primary, String options, String command) {
        return primary.shell("pgbackrest --stanza=$(</etc/hugepg/backup/stanza) --repo1-path=/%s-%x %s"
                        .formatted(sandbox.namespace(), options.hashCode(), command))
                .ok();
    }

    private double lastSize(LabInstance primary, String options) {
        JsonNode backups = Lab.client()
                .getKubernetesSerialization()
                .unmarshal(byHand(primary, options, "--output=json info"), JsonNode.class)
                .at("/0/backup");
        return backups.get(backups.size() - 1).at("/info/repository/delta").asLong() / 1048576.0;
    }

    /** The seconds that the container which restores has run. */
    private double restore(String name, String repository) {
        awaitColdMemory();
        Cluster copy = sandbox.cluster(
                        name,
                        "storage: {size: 6Gi}\ndeletionPolicy: Delete\nrestore: {repository: %s}".formatted(repository))
                .awaitReady();
        var end = copy.primary()
                .pod()
                .getStatus()
                .getInitContainerStatuses()
                .get(0)
                .getState()
                .getTerminated();
        assertThat(copy.sql("select count(*) from big")).isEqualTo("8900000");
        copy.delete();
        Lab.await("its pod to go").until(() -> copy.pods().isEmpty());
        return Duration.between(Instant.parse(end.getStartedAt()), Instant.parse(end.getFinishedAt()))
                        .toMillis()
                / 1000.0;
    }

    private static String recover() {
        return """
        cd %s; : >postgresql.conf
        pg_ctl start -D . -l log -o '-c port=5433 -c listen_addresses= -c huge_pages=off -c hot_standby=off' >/dev/null
        until pg_isready -qp 5433; do ((SECONDS < 100)); sleep 0.1; done
        """.formatted(FOLDER);
    }

    /**
     * A virtual machine may hand free memory back to its hypervisor after a few seconds, and then fills it ten times more slowly.
     * So neither side may begin right after the other's copy was removed.
     */
    private static void awaitColdMemory() {
        try {
            Thread.sleep(Duration.ofSeconds(15).toMillis());
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
