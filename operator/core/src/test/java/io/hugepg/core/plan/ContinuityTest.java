package io.hugepg.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.access.Access;
import io.hugepg.core.access.Role;
import io.hugepg.core.backup.BackupPolicy;
import io.hugepg.core.backup.Repository;
import io.hugepg.core.health.ReadyNotes;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.ReferencedObjects;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.settings.QueryMemory;
import io.hugepg.core.spec.AccessAndBackups;
import io.hugepg.core.spec.ActionAnnotations;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What must stay as it is through an edit, a lost ledger or an upgrade of the operator. */
class ContinuityTest extends PlacedByHand {
    @Test
    void aStanzaLastsWhileItsFilesStayAndOutlivesTheLedgerWithTheImage() {
        backUpTo("/here");
        sized();
        run();
        Ledger before = run().ledger();

        instances.replaceAll(
                (name, instance) -> new Instance(name, instance.claim(), Optional.empty(), Optional.empty()));
        ledger = Optional.empty();
        spec.defaultImage = "postgres:18.1";
        now = now.plusSeconds(1);
        Ledger after = sized().ledger();
        assertThat(after.pins()).isEqualTo(before.pins());
        assertThat(after.archive()).isEqualTo(before.archive());

        backUpTo("/there");
        assertThat(pass().ledger().archive().orElseThrow().stanza())
                .isNotEqualTo(before.archive().orElseThrow().stanza());
    }

    @Test
    void aSecretsDatabaseChangesOnlyWhenTheSpecChoosesOne() {
        logInTo("shop", false);
        sized();
        logInTo("reports", false);
        assertThat(databaseOfShop()).isEqualTo("shop");
        logInTo("reports", true);
        assertThat(databaseOfShop()).isEqualTo("reports");

        ledger = Optional.empty();
        references = new ReferencedObjects(
                true,
                Optional.empty(),
                List.of(),
                false,
                Map.of("shop", "reports"),
                Map.of(),
                Set.of(),
                List.of(),
                Map.of());
        logInTo("shop", false);
        pass();
        assertThat(databaseOfShop()).isEqualTo("reports");
    }

    @Test
    void aLibraryIsPreloadedForItsParameters() {
        spec.parameters.put("pg_stat_statements.track", "all");
        spec.parameters.put("shared_preload_libraries", "mine");
        assertThat(sized().ledger().member("db-1").shape().settings())
                .containsEntry("shared_preload_libraries", "mine,pg_stat_statements,pg_prewarm");
    }

    @Test
    void aRunningClusterGetsThatLibraryOnlyWithItsNextRollout() {
        spec.queryMemory = QueryMemory.Mode.DISABLED;
        sized();
        run();
        spec.parameters.put("pg_stat_statements.track", "all");
        Ledger old = ledger.orElseThrow();
        PatroniConfig config = old.config();
        Map<String, String> reloadable = new HashMap<>(config.reloadable());
        reloadable.put("pg_stat_statements.track", "all");
        ledger = Optional.of(old.withPins(old.pins().withTuned(false))
                .withConfig(new PatroniConfig(
                        config.clusterWide(),
                        config.ceiling(),
                        reloadable,
                        config.hba(),
                        config.durability(),
                        List.of(),
                        null,
                        null)));

        assertThat(sized().ledger().member("db-1").shape())
                .isEqualTo(old.member("db-1").shape());
        assertThat(ReadyNotes.awaitsRestart(snapshot(), ledger.orElseThrow(), "db-1"))
                .contains("shared_preload_libraries = pg_stat_statements,pg_prewarm", "wal_compression = lz4");
        assertThat(ledger.orElseThrow().config().reloadable()).doesNotContainKey("wal_compression");

        requests = ActionAnnotations.NONE.withRestart("now");
        assertThat(pass().ledger().member("db-1").shape())
                .isEqualTo(old.member("db-1").shape());
        assertThat(sized().ledger().member("db-1").shape().settings().get("shared_preload_libraries"))
                .contains("pg_stat_statements");
    }

    @Test
    void aPodOfAnEarlierOperatorGetsItsKeeperAndNoRestart() {
        runTwo();
        report("db-2", SampleReport.saying(it -> it.current = false));
        assertThat(pass().steps())
                .filteredOn(step -> !(step instanceof Step.RenderServices
                        || step instanceof Step.RenderPooler
                        || step instanceof Step.Render
                        || step instanceof Step.SetOwnership))
                .containsExactly(new Step.StartKeeper("db-2"));
        assertThat(condition("Ready").message()).contains("wait for a restart");
    }

    @Test
    void nothingOfADeletedClusterIsAdoptedWhileItIsBeingCollected() {
        references = new ReferencedObjects(
                true, Optional.empty(), List.of(), true, Map.of(), Map.of(), Set.of(), List.of(), Map.of());
        assertThat(pass().steps()).containsExactly(new Step.SetOwnership(ledger.orElseThrow(), false));
    }

    @ParameterizedTest
    @CsvSource({"hugepg.io/restrat, restart", "hugepg.io/switch-over, switchover", "hugepg.io/Rebuild, rebuild"})
    void anUnknownAnnotationIsWarnedOfOnce(String key, String nearest) {
        references = new ReferencedObjects(
                true,
                Optional.empty(),
                List.of(),
                false,
                Map.of(),
                Set.of(key, ActionAnnotations.RESTART, "example.com/other").stream()
                        .collect(Collectors.toMap(name -> name, name -> "")),
                Set.of(),
                List.of(),
                Map.of());
        assertThat(pass().steps())
                .filteredOn(Step.RecordEvent.class::isInstance)
                .singleElement()
                .asString()
                .contains(key, "Did you mean hugepg.io/" + nearest);
        assertThat(pass().steps()).noneMatch(Step.RecordEvent.class::isInstance);
    }

    private void backUpTo(String path) {
        BackupPolicy policy = new BackupPolicy(
                new Repository(null, "claim", path, null, null, null),
                BackupPolicy.WEEKLY,
                BackupPolicy.DAILY,
                BackupPolicy.Retention.USUAL,
                2,
                true,
                null);
        spec.provisions = new AccessAndBackups(Access.of("db"), null, null, policy, null);
    }

    private void logInTo(String database, boolean chosen) {
        Role shop = new Role("shop", null, null, new Role.Login("db-role-shop", database, chosen, null));
        spec.provisions = new AccessAndBackups(new Access(List.of(shop), List.of()), null, null, null, null);
    }

    private String databaseOfShop() {
        return pass().ledger().acceptedSpec().access().logins().get("shop").database();
    }
}
