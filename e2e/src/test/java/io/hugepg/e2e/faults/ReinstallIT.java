package io.hugepg.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.Writer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The chart's life does not touch a database's. */
@Tag("faults")
class ReinstallIT {
    /** No node has it, so an instance that was given it would never start. */
    private static final String NEXT_IMAGE = "localhost/hugepg/postgres:next";

    private static final List<String> HELM = List.of("helm", "--namespace", Operator.NAMESPACE);

    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    @Test
    void anUpgradeAnUninstallAndAReinstallRestartNoDatabase() {
        Cluster db =
                sandbox.cluster("db", "{instances: 2, storage: {size: 1Gi}}").awaitReady();
        Writer writer = Writer.start(db);
        Map<String, String> incarnations = db.incarnations();
        String kept = kept();
        String leader = Operator.leader();
        String values = Lab.feed("", HELM, "get", "values", Operator.RELEASE, "-o", "yaml")
                .ok();
        try {
            Operator.upgrade("--set=postgres.image=" + NEXT_IMAGE + ",postgres.imagePullSecrets={next},logLevel=debug");

            assertThat(Operator.leader()).isNotEqualTo(leader);
            Cluster later = sandbox.cluster("later", "storage: {size: 1Gi}");
            assertThat(later.await("Ready", "False", "cannot be pulled").message())
                    .contains(NEXT_IMAGE);
            later.delete();
            assertManaged(db, "5MB");
            assertThat(db.status().image()).isEqualTo(Lab.POSTGRES_IMAGE);
            assertThat(db.incarnations()).as("after the upgrade").isEqualTo(incarnations);
            writer.assertNothingLost();

            Lab.feed("", HELM, "uninstall", Operator.RELEASE).ok();
            Lab.await("the operator to go").until(() -> Operator.pods().isEmpty());

            writer.assertNothingLost();
            assertThat(db.incarnations()).as("with no operator").isEqualTo(incarnations);
            assertThat(kept()).isEqualTo(kept);
        } finally {
            Lab.feed(values, HELM, "upgrade", "--install", Operator.RELEASE, "helm/hugepg", "--wait", "-f", "-")
                    .ok();
        }

        assertManaged(db, "6MB");
        assertThat(db.incarnations()).as("after the reinstall").isEqualTo(incarnations);
        assertThat(kept()).isEqualTo(kept);
        assertThat(db.events("PrimaryChanged")).isEmpty();
        writer.assertNothingLost();
    }

    /** Ready at a new generation shows that this operator has compared every pod with what it would make. */
    private static void assertManaged(Cluster db, String workMem) {
        db.patch("postgres: {parameters: {work_mem: " + workMem + "}}").awaitReady();
        assertThat(db.sql("show work_mem")).isEqualTo(workMem);
    }

    /** The identities of the CRDs and of what holds the data. */
    private static String kept() {
        String uids = "-o=jsonpath={.items[*].metadata.uid}";
        return Lab.kubectl("get", "-f", "crds/", uids).ok()
                + sandbox.kubectl("get", "hpg/db", "pvc/db-1", "pvc/db-2", "secret/db-app", "cm/db-ledger", uids)
                        .ok();
    }
}
