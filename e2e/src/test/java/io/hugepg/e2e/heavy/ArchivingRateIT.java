package io.hugepg.e2e.heavy;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.backup.Archives;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The cluster's own archiving beside one synchronous pgBackRest for each file, on the same backlog. */
@Tag("heavy")
class ArchivingRateIT {
    private static final int FILES = 48;
    private static final long FILE_BYTES = 16 << 20;
    private static final String WAITING = "select count(*) from pg_ls_archive_statusdir() where name like '%.ready'";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void bothWaysArchiveTheWholeBacklog() {
        App.createPassword(sandbox);
        Cluster db = sandbox.cluster("db", "storage: {size: 8Gi}\nroles: [%s]".formatted(Load.ROLE))
                .awaitReady();
        Bank.create(db, 50);
        HeavyBackups.awaitHealthy(
                db.patch("backup: {repository: %s}".formatted(HeavyBackups.repository(sandbox, db.name()))));
        Archives.flush(db);
        LabInstance primary = db.primary();
        String archiver = primary.sql("select pid from pg_stat_activity where backend_type = 'archiver'");
        String variables = "STANZA=%s BASELINE=/%s/baseline ARCHIVER=%s\n"
                .formatted(db.status().backup().stanza(), sandbox.namespace(), archiver);

        primary.shell("kill -STOP " + archiver).ok();
        List<Load> loads = Bank.startLoad(db);
        HeavyBackups.patiently("a backlog").until(() -> Integer.parseInt(primary.sql(WAITING)) >= FILES);
        loads.forEach(Load::stop);
        App.awaitQuiet(db);
        // So that neither autovacuum nor the checkpointer competes with whichever way goes first.
        App.sql(primary, "vacuum analyze; checkpoint");
        String[] figures = primary.shell(variables + Lab.read("e2e/src/test/resources/load/archiving-rate.sh"))
                .ok()
                .split(" ", -1);

        long[] numbers = Arrays.stream(figures).mapToLong(Long::parseLong).toArray();
        assertThat(numbers[0]).as("the files that both ways archived").isGreaterThanOrEqualTo(FILES);
        double synchronous = (double) (numbers[0] * FILE_BYTES) / numbers[1];
        double own = (double) (numbers[0] * FILE_BYTES) / numbers[2];
        System.out.printf(
                "Archiving %d WAL files: %.0f MB/s, against %.0f MB/s synchronously: %.2fx (target: 2x)%n",
                numbers[0], own, synchronous, own / synchronous);
    }
}
