package io.hugepg.e2e.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.Segment;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Restores from one large source, which has one backup on demand and some WAL after it. */
@Tag("backup")
class RestoreIT {
    private static final String SMALL =
            "storage: {size: 1Gi}\nresources: {limits: {memory: 128Mi}}\npostgres: {parameters: {max_connections: 30}}\n";

    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    private static String repository;
    private static Cluster source;
    private static String label;

    @BeforeAll
    static void backUp() {
        repository = Store.repository(sandbox);
        source = Archives.awaitHealthy(sandbox.cluster("large", """
        storage: {size: 2Gi}
        hugePages: {size: 1Gi}
        postgres: {parameters: {shared_buffers: 800MB, max_connections: 500, max_locks_per_transaction: 256}}
        backup: {repository: %s}
        """.formatted(repository)));
        source.sql("create table orders as select 1 as id");
        Archives.ask(source, "named", "Incremental");
        label = Archives.await(sandbox, "named", "Completed").backup();
        source.sql("insert into orders values (2)");
        Archives.flush(source);
        assertThat(Segment.of(source.primary()).pageSize()).isEqualTo(1L << 30);
    }

    @Test
    void intoASmallClusterOn2MiPagesAndIntoOneWithNoneOnANodeThatHasAPool() {
        Cluster small =
                sandbox.cluster("small", SMALL + "hugePages: {size: 2Mi}\nrestore: {repository: " + repository + "}");
        Cluster plain = sandbox.cluster("plain", SMALL + """
        hugePages: {policy: Disabled}
        scheduling: {nodeSelector: {kubernetes.io/hostname: node1}}
        restore: {backup: %s, repository: %s}
        """.formatted(label, repository));

        assertThat(small.awaitReady().sql("select count(*) from orders; show max_connections"))
                .isEqualTo("2\n30");
        assertThat(Segment.afterTouchingEveryBuffer(small.primary()).pageSize()).isEqualTo(2 << 20);
        assertThat(plain.awaitReady().sql("select count(*) from orders"))
                .as("as the named backup ended")
                .isEqualTo("1");
        assertThat(Segment.afterTouchingEveryBuffer(plain.primary()).pageSize()).isEqualTo(4096);
        assertThat(small.events("Restart")).as("it starts on its own settings").isEmpty();
    }

    @Test
    void eachMistakeIsNamedAndCorrectingItIsEnough() {
        String from = source.status().backup().recoverableFrom();
        Cluster target = sandbox.cluster(
                "target", SMALL + "restore: {time: '2026-01-02 15:04', repository: " + repository + "}");
        target.await("Stalled", "True", "a zone, as in");
        assertThat(target.patch("restore: {time: '2001-01-01T00:00:00Z'}")
                        .await("Stalled", "True", "is before")
                        .message())
                .contains("from " + from);
        assertThat(target.patch("restore: {time: '2101-01-01T00:00:00Z'}")
                        .await("Stalled", "True", "is after")
                        .message())
                .contains("from " + from, "just before");
        target.patch("restore: {time: null, backup: 20010101-000000F}").await("Stalled", "True", label);
        target.patch("restore: {backup: null, stanza: other}")
                .await("Stalled", "True", source.status().backup().stanza());
        target.patch("restore: {stanza: null, repository: {encryptionSecret: wrong}}")
                .await("Ready", "False", "no Secret wrong");

        sandbox.secret(
                "wrong",
                Map.of("passphrase", "not it", "AWS_ACCESS_KEY_ID", "lab", "AWS_SECRET_ACCESS_KEY", "not-the-key"));
        target.await("Ready", "False", "the passphrase is wrong");
        target.patch("restore: {repository: {encryptionSecret: store, s3: {credentialsSecret: wrong}}}")
                .await("Ready", "False", "rejected the credentials");
        target.patch("restore: {repository: {s3: {credentialsSecret: store, caSecret: null}}}")
                .await("Ready", "False", "is not trusted");

        assertThat(target.patch("restore: {repository: {s3: {caSecret: store}}}")
                        .awaitReady()
                        .sql("select count(*) from orders"))
                .isEqualTo("2");
        String published = sandbox.kubectl("get", "hpg,hpgb,events,configmaps,pods", "-o", "yaml")
                        .ok()
                + sandbox.kubectl("logs", "--selector=hugepg.io/instance", "--all-containers", "--tail=-1")
                        .ok()
                + Operator.kubectl("logs", "deployment/hugepg").ok();
        assertThat(published.contains(Store.PASSPHRASE)
                        || published.contains(Store.start().get("AWS_SECRET_ACCESS_KEY"))
                        || published.contains("not-the-key"))
                .as("a secret was published")
                .isFalse();
    }
}
