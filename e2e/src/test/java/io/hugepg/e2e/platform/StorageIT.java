package io.hugepg.e2e.platform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.Writer;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Volumes that grow by themselves, and a volume for the WAL. */
@Tag("platform")
class StorageIT {
    private static final String MOVED = "/var/lib/postgresql/wal/pg_wal";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void aWriterFillsAVolumeToThreeTimesItsFirstSizeAndSeesNoError() {
        Cluster db = sandbox.cluster("db", "storage: {size: 256Mi, growTo: 1Gi, storageClassName: sized}")
                .awaitReady();
        db.sql("create table filler (text text); alter table filler alter text set storage plain");

        db.primary().shell("""
                until (($(df --output=used -m $PGDATA | tail -n 1) > 768)); do
                  psql -Xqc "insert into filler select repeat('x', 7000) from generate_series(1, 1000)"
                  sleep 0.4
                done
                """).ok();

        assertThat(db.awaitReady().get().getMetadata().getGeneration()).isEqualTo(1);
        assertThat(db.events("VolumeGrowing")).hasSizeGreaterThan(1);
        db.await("Ready", "True", "spec.storage.growTo, which is 1Gi");
        assertThat(db.primary().restarts()).isZero();
    }

    @Test
    void aClassThatCannotExpandIsNamedAtOnce() {
        Lab.apply(
                        "{\"apiVersion\": \"storage.k8s.io/v1\", \"kind\": \"StorageClass\", \"metadata\": {\"name\": \"fixed\"}, \"provisioner\": \"hugepg.io/lab\", \"volumeBindingMode\": \"WaitForFirstConsumer\"}")
                .ok();
        try {
            sandbox.cluster("db", "storage: {size: 1Gi, growTo: 2Gi, storageClassName: fixed}")
                    .await("Ready", "True", "claim db-1 does not allow expansion");
        } finally {
            Lab.kubectl("delete", "storageclass", "fixed").ok();
        }
    }

    @Test
    void theWalOfARunningClusterMovesToItsOwnVolumeAndARebuildReplacesBoth() {
        Cluster db = sandbox.cluster(
                        "db", "instances: 2\nstorage: {size: 1Gi}\npostgres: {parameters: {wal_level: logical}}")
                .awaitReady();
        Writer writer = Writer.start(db);

        db.patch("walStorage: {size: 1Gi}").awaitReady();
        assertThat(db.instances())
                .allSatisfy(instance -> assertThat(
                                instance.shell("readlink $PGDATA/pg_wal").ok())
                        .isEqualTo(MOVED));
        db.patch("walStorage: null").await("Stalled", "True", "cannot move back");
        db.patch("walStorage: {size: 1Gi}").awaitReady();

        // The new copy must fetch the WAL that this slot lags by.
        db.sql("select pg_create_logical_replication_slot('feed', 'pgoutput', failover => true)");
        db.primary().writeWal(3);
        LabInstance replica = db.replicas().get(0);
        String before = uidOf(replica.name() + "-wal");
        db.annotate("rebuild", replica.name());
        Lab.await("a new WAL claim").until(() -> !List.of("", before).contains(uidOf(replica.name() + "-wal")));
        db.await("Ready", "False");
        db.awaitReady();
        assertThat(replica.shell("readlink $PGDATA/pg_wal").ok()).isEqualTo(MOVED);
        replica.awaitSql("select synced and not temporary from pg_replication_slots where slot_name = 'feed'", "t");
        writer.assertNothingLost();

        db.patch("instances: 1").awaitReady();
        Lab.await("both claims to go")
                .untilAsserted(() -> assertThat(
                                sandbox.kubectl("get", "pvc", "-o=name").ok().lines())
                        .hasSize(2));
    }

    /** The script runs in an ordinary pod of the image, and is killed before each of its commands in turn. */
    @Test
    void aMoveThatIsCutShortAnywhereLosesNoWal() {
        sandbox.feed(
                        Lab.read("operator/images/scripts/wal-move.sh"),
                        "run",
                        "move",
                        "-i",
                        "--quiet",
                        "--restart=Never",
                        "--image=" + Lab.POSTGRES_IMAGE,
                        "--override-type=strategic",
                        """
                --overrides={"spec": {"securityContext": {"runAsNonRoot": true, "seccompProfile": {"type": "RuntimeDefault"}},
                  "volumes": [{"name": "wal", "emptyDir": {}}],
                  "containers": [{"name": "move", "volumeMounts": [{"name": "wal", "mountPath": "/var/lib/postgresql/wal"}],
                    "securityContext": {"allowPrivilegeEscalation": false, "capabilities": {"drop": ["ALL"]}}}]}}""",
                        "--",
                        "bash",
                        "-ec",
                        """
                cd /tmp; cat >move.sh; export HUGEPG_WAL=%s
                echo 'trap "((++count < CUT)) || kill -9 $BASHPID" DEBUG' >cut.sh
                for ((cut = 1; ; cut++)); do
                  rm -rf data $HUGEPG_WAL; mkdir -p data/pg_wal/archive_status; echo wal >data/pg_wal/file
                  CUT=$cut BASH_ENV=/tmp/cut.sh bash move.sh data && break
                  bash move.sh data
                  [[ $(ls data) == pg_wal && $(readlink data/pg_wal) == $HUGEPG_WAL && $(<data/pg_wal/file) == wal ]]
                done
                ((cut > 10))
                """.formatted(MOVED))
                .ok();

        assertThat(Lab.await("the pod to end")
                        .until(() -> sandbox.pods().get(0).getStatus().getPhase(), phase -> !phase.equals("Running")))
                .isEqualTo("Succeeded");
    }

    private String uidOf(String claim) {
        return sandbox.kubectl("get", "pvc", claim, "--ignore-not-found", "-o=jsonpath={.metadata.uid}")
                .ok();
    }
}
