package io.hugepg.e2e.moves;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Sandbox;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Deleting a cluster clears its import's source, whichever of its objects the garbage collector takes before the pod. */
@Tag("moves")
class ImportDeletionIT {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void whenThePodHasLostItsFiles() {
        deleteAfter(primary -> {
            sandbox.kubectl("delete", "secret", "shop-backup").ok();
            // Any change to a pod makes the kubelet refresh its volumes.
            sandbox.kubectl("annotate", "pod", primary.podName(), "changed=yes").ok();
            awaitTrue(primary, "[ ! -e /etc/hugepg/backup/import.json ] && flock -n /tmp/import/lock true");
        });
    }

    @Test
    void whenThePrimaryHasLostItsLock() {
        deleteAfter(primary -> {
            sandbox.kubectl("delete", "rolebinding", "shop-postgres").ok();
            awaitTrue(primary, "[ -e $PGDATA/standby.signal ]");
        });
    }

    @Test
    void whenThePrimaryHasNotYetTakenAStep() {
        deleteAfter(
                primary -> primary.shell("touch /tmp/import/leaving; flock /tmp/import/lock rm /tmp/import/published")
                        .ok());
    }

    @Test
    void aPodThatStopsAloneLeavesTheSourceAsItIs() {
        try (SourceServer source = new SourceServer(17).fill(1).prepare()) {
            Cluster shop = following(source);
            String made = source.leftovers();
            Operator.whileStopped(() -> {
                sandbox.kubectl("scale", "statefulset", shop.primary().name(), "--replicas=0")
                        .ok();
                Lab.await("the pod to go").until(() -> shop.pods().isEmpty());
                assertThat(source.leftovers()).isEqualTo(made);
            });
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void soDoesAFormerPrimaryThatTakesItsClusterForDeleted(boolean knowsOfSuccessor) {
        try (SourceServer source = new SourceServer(17).fill(1).prepare()) {
            Cluster shop = following(source).patch("instances: 2");
            shop.await("Redundant", "True", "Replicated");
            LabInstance former = shop.primary();
            LabInstance successor = shop.replicas().get(0);
            shop.annotate("switchover", successor.name());
            awaitTrue(former, "grep -qxF '[]' /tmp/import/published");
            if (!knowsOfSuccessor) {
                // As one that was cut off: its note stands, and nothing clears it.
                former.shell(
                                "touch /tmp/import/leaving; flock /tmp/import/lock true; echo '[\"shop\"]' >/tmp/import/published")
                        .ok();
            }
            Lab.await("the successor to read its slot")
                    .until(() -> source.sql("select active from pg_replication_slots"), "t"::equals);
            String made = source.leftovers();
            Operator.whileStopped(() -> {
                sandbox.kubectl("delete", "configmap", "shop-patroni").ok();
                sandbox.kubectl("scale", "statefulset", former.name(), "--replicas=0")
                        .ok();
                Lab.await("the pod to go").until(() -> shop.pods().size() == 1);
                assertThat(source.leftovers()).isEqualTo(made);
                assertThat(successor.log()).doesNotContain("is copied again");
            });
        }
    }

    @Test
    void aPodForgetsThePasswordWhenTheImportHasEnded() {
        try (SourceServer source = new SourceServer(17).fill(1).prepare()) {
            Cluster shop = following(source);
            shop.primary().shell("[ -s /tmp/import/password ]").ok();
            shop.patch("import: null").await("Imported", "False", "Abandoned");
            awaitTrue(shop.primary(), "[ ! -e /tmp/import/password ]");
        }
    }

    private void deleteAfter(Consumer<LabInstance> loss) {
        try (SourceServer source = new SourceServer(17).fill(1).prepare()) {
            Cluster shop = following(source);
            LabInstance primary = shop.primary();
            Operator.whileStopped(() -> {
                loss.accept(primary);
                shop.delete();
                Lab.await("the pod to go").until(() -> shop.pods().isEmpty());
                assertThat(source.leftovers()).isEmpty();
            });
        }
    }

    private Cluster following(SourceServer source) {
        sandbox.secret("old-db", source.secret());
        Cluster shop = sandbox.cluster("shop", "storage: {size: 2Gi}\nimport: {sourceSecret: old-db}");
        shop.await("Imported", "False", "Following");
        assertThat(source.leftovers()).contains("hugepg_import_");
        return shop;
    }

    private static void awaitTrue(LabInstance instance, String test) {
        Lab.await(test).until(() -> instance.shell(test).exit() == 0);
    }
}
