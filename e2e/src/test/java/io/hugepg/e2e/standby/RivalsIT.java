package io.hugepg.e2e.standby;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.backup.Archives;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Sandbox;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A primary that is told to follow a cluster which should not take its place. */
@Tag("standby")
class RivalsIT {
    private static final String BY_STREAMING = "{sourceSecret: east}";

    @RegisterExtension
    final Sandbox eastern = new Sandbox();

    @RegisterExtension
    final Sandbox western = new Sandbox();

    private final Regions regions = new Regions(eastern, western);

    @Test
    void aHandOverToAPathThatHasAPrimaryPromotesNoOther() {
        Cluster east = regions.startEast("");
        String shared = "backup: {repository: %s}".formatted(Regions.repository(western));
        Cluster west = regions.plainStandby("shop", shared, regions.byRepository());
        Cluster twin = regions.plainStandby("twin", shared, regions.byRepository());
        Archives.awaitHealthy(west.patch("standby: null").annotate("promote", "1"));
        west.patch("hibernate: true").await("Ready", "False", "Hibernated");
        // As after a disaster, the east is on a later timeline too.
        east.patch("hibernate: true").await("Ready", "False", "Hibernated");
        east.patch("hibernate: false").awaitReady();

        east.patch("standby: {repository: %s}".formatted(Regions.repository(western)))
                .await("Ready", "False", "is silent and may come back");
        east.sql("create table still ()");
        west.patch("hibernate: false");

        twin.patch("standby: null").await("Ready", "False", "handed over to another cluster");
        assertThat(twin.sql("select pg_is_in_recovery()")).isEqualTo("t");
    }

    @Test
    void ofTwoPrimariesOnlyTheReplacedOneHandsOver() {
        Cluster east = regions.startEast("");
        Cluster west = regions.startWest("", block -> block);
        west.await("Following", "True", "Streaming");
        east.patch("hibernate: true").await("Ready", "False", "Hibernated");
        west.patch("standby: null").annotate("promote", "1").primary().awaitSql("select pg_is_in_recovery()", "f");
        Archives.awaitHealthy(west);
        // The east now looks like the west's successor: it forked at the same place, and is on a later timeline.
        east.patch("hibernate: false").awaitReady();
        east.patch("hibernate: true").await("Ready", "False", "Hibernated");
        east.patch("hibernate: false").awaitReady();

        assertKeepsItsWrites(west, BY_STREAMING, "a former primary");
        assertKeepsItsWrites(west, regions.byRepository(), "a former primary");

        east.patch("standby: {repository: %s}".formatted(Regions.repository(western)))
                .await("Following", "False", "forked");
        assertThat(east.sql("select pg_is_in_recovery()")).isEqualTo("t");
        assertKeepsItsWrites(west, BY_STREAMING, "a former primary");
        assertKeepsItsWrites(west, regions.byRepository(), "No standby of this database");
    }

    @Test
    void aLostPrimaryIsNoHeirForHavingOnceBeenAStandby() {
        Cluster east = regions.startEast("");
        Cluster west = regions.startWest("", block -> block);
        String theWest = "{repository: %s}".formatted(Regions.repository(western));
        west.awaitReady();
        east.patch("standby: " + theWest).primary().awaitSql("select pg_is_in_recovery()", "t");
        west.patch("standby: null").primary().awaitSql("select pg_is_in_recovery()", "f");
        Archives.awaitHealthy(west);
        west.sql("create table moved ()");
        east.primary().awaitSql("select to_regclass('moved')", "moved");
        west.patch("hibernate: true").await("Ready", "False", "Hibernated");
        east.patch("standby: null").annotate("promote", "1").primary().awaitSql("select pg_is_in_recovery()", "f");

        assertKeepsItsWrites(east.awaitReady(), theWest, "No standby of this database");
    }

    @Test
    void aRestoredClusterReplacesAnOriginThatWasOncePromoted() {
        Cluster east = regions.startEast("");
        String own = "backup: {repository: %s}";
        Cluster west = regions.plainStandby("shop", own.formatted(Regions.repository(western)), regions.byRepository());
        Archives.awaitHealthy(west.patch("standby: null").annotate("promote", "1"));
        east.patch("hibernate: true");
        String elsewhere = Regions.repository(western).replace("path: /", "path: /restored-");
        Cluster restored = Archives.awaitHealthy(western.cluster(
                "restored",
                own.formatted(elsewhere)
                        + "\nstorage: {size: 2Gi}\nrestore: {repository: %s}".formatted(Regions.repository(western))));

        assertKeepsItsWrites(
                restored.patch("restore: null"),
                "{repository: %s}".formatted(Regions.repository(western)),
                "a former primary");
        west.patch("standby: {repository: %s}".formatted(elsewhere)).await("Following", "False", "forked");
    }

    @Test
    void aPrimaryWithTheWrongSourceKeepsItsWrites() {
        Cluster east = regions.startEast("");
        Cluster other = western.cluster("shop", """
        storage: {size: 1Gi}
        postgres: {hba: [hostssl replication app all scram-sha-256]}
        roles: [{name: app, replication: true}]
        """).awaitReady();
        Map<String, String> login = western.secret("shop-app");
        Map<String, String> before = east.incarnations();
        eastern.secret("other", Map.of("host", login.get("host"), "username", "app", "password", "wrong"));

        east.patch("standby: {sourceSecret: other}").await("Ready", "False", "password authentication failed");
        eastern.secret("other", login);
        east.await("Ready", "False", "another database");
        western.secret("self", login);
        other.patch("standby: {sourceSecret: self}").await("Ready", "False", "this cluster itself");

        east.patch("standby: null").awaitReady().sql("create table still ()");
        assertThat(east.incarnations()).isEqualTo(before);
    }

    private static void assertKeepsItsWrites(Cluster primary, String source, String cause) {
        primary.patch("standby: " + source).await("Ready", "False", cause);
        primary.sql("create table still (); drop table still");
        primary.patch("standby: null").awaitReady();
    }
}
