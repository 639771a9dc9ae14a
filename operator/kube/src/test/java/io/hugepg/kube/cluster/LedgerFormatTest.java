package io.hugepg.kube.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hugepg.core.backup.WalArchive;
import io.hugepg.core.ledger.InstanceRecord;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.LedgerMirror;
import io.hugepg.core.ledger.OperationStack;
import io.hugepg.core.ledger.OperationState;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.status.Reason;
import io.hugepg.kube.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files are as commit ce4e1eb wrote them on the lab. Users have such ledgers, so never change one. */
class LedgerFormatTest {
    @ParameterizedTest
    @ValueSource(strings = {"at-rest", "mid-rollout", "hibernated", "restored"})
    void aLedgerOfFormat1OpensWholeAndIsWrittenInFormat2(String name) throws IOException {
        JsonNode old = tree(name);
        Ledger ledger = decode("1", old);
        JsonNode migrated = Json.read(Json.write(ledger), JsonNode.class).orElseThrow();

        // Format 2 adds these, empty.
        old.at("/sizings/sized").forEach(sizing -> ((ObjectNode) sizing).putObject("collations"));
        ((ObjectNode) old.get("config")).putArray("ident");
        for (String unchanged : List.of("members", "sizings", "config", "storage")) {
            assertThat(migrated.get(unchanged)).isEqualTo(old.get(unchanged));
        }
        assertThat(ledger.database().systemId())
                .isEqualTo(old.at("/identity/systemId").textValue())
                .isNotNull();
        assertThat(ledger.database().major()).isEqualTo(17);
        assertThat(ledger.identity())
                .isEqualTo(new Ledger.Identity(
                        old.at("/identity/owner").asText(),
                        false,
                        old.at("/identity/primary").asText()));
        assertThat(ledger.pins())
                .isEqualTo(new Ledger.Pins(old.at("/pins/image").asText(), PageSize.MI_2, false, Map.of(), Map.of()));
        assertThat(ledger.operations()).isEqualTo(OperationStack.EMPTY);
        assertThat(LedgerFormat.encode(ledger)).containsEntry("format", "2");
        assertThat(LedgerFormat.decode("db-ledger", LedgerFormat.encode(ledger)))
                .isEqualTo(ledger);
    }

    @Test
    void eachStateIsStillThere() throws IOException {
        Ledger resting = decode("1", tree("at-rest"));
        WalArchive archive = resting.archive().orElseThrow();

        assertThat(archive.stanza())
                .isEqualTo(tree("at-rest").at("/declared/archive/stanza").asText());
        assertThat(resting.database().stanza().location())
                .isEqualTo(archive.policy().repository().location());
        assertThat(resting.acceptedSpec().access().logins()).containsOnlyKeys("app", "reports");
        assertThat(decode("1", tree("mid-rollout")).members().values())
                .filteredOn(InstanceRecord::onTrial)
                .hasSize(1);
        assertThat(decode("1", tree("hibernated")).members().values())
                .singleElement()
                .matches(InstanceRecord::stopped);
        assertThat(decode("1", tree("restored")).acceptedSpec().origin().repository())
                .isEqualTo(archive.policy().repository());
    }

    @Test
    void aSwitchoverAndARebuildUnderWayBecomeOperations() throws IOException {
        ObjectNode old = tree("at-rest");
        old.withObject("/course/successions").put("asked", true).put("failovers", 3);
        old.withObject("/members/at-rest-2").put("discard", "claim-uid");

        Ledger ledger = decode("1", old);

        assertThat(ledger.operations().states())
                .extracting(state -> state.kind() + " " + state.phase())
                .containsExactly("Switchover Promoting", "Rebuild DeletingVolume");
        assertThat(ledger.operations().discards("at-rest-2", "claim-uid")).isTrue();
        assertThat(ledger.changes().primaryChanges().failovers()).isEqualTo(3);
    }

    @Test
    void aMirrorIsReadBackAndANewerOneIsRefused() throws IOException {
        LedgerMirror mirror = LedgerMirror.of(decode("1", tree("at-rest")));
        String text = LedgerFormat.encode(mirror);

        assertThat(LedgerFormat.decodeMirror("db-1", text)).contains(mirror);
        assertThat(LedgerFormat.decodeMirror("db-1", "{}")).isEmpty();
        assertThatThrownBy(() -> LedgerFormat.decodeMirror("db-1", text.replace("\"format\":2", "\"format\":3")))
                .isInstanceOf(UnreadableLedger.class);
    }

    @Test
    void aNewerFormatOrOperationIsRefused() throws IOException {
        ObjectNode ledger = current();
        assertRefused("3", ledger, Reason.LedgerTooNew);

        ledger.withArray("/operations/states").addPOJO(new OperationState("Rebuild", "Polishing", "db-1", Map.of(), 0));
        assertRefused("2", ledger, Reason.LedgerTooNew);
    }

    @ParameterizedTest
    @CsvSource({
        "/identity, mayInitialize",
        "/identity, owner",
        "/members/at-rest-1/shape, image",
        "/changes, leaving",
        "/database/stanza, name",
        "/operations, states"
    })
    void aMissingFieldIsDamage(String object, String field) throws IOException {
        ObjectNode ledger = current();
        assertThat(ledger.withObject(object).remove(field)).isNotNull();

        assertRefused("2", ledger, Reason.LedgerDamaged);
    }

    @Test
    void anUnknownFieldOrFormatIsDamage() throws IOException {
        assertRefused("2", current().put("surprise", 1), Reason.LedgerDamaged);
        assertRefused("1", tree("at-rest").put("surprise", 1), Reason.LedgerDamaged);
        assertRefused("1", current(), Reason.LedgerDamaged);
        assertRefused("two", current(), Reason.LedgerDamaged);
    }

    private static void assertRefused(String format, JsonNode ledger, Reason reason) {
        assertThatThrownBy(() -> decode(format, ledger))
                .isInstanceOfSatisfying(
                        UnreadableLedger.class,
                        refusal -> assertThat(refusal.reason()).isEqualTo(reason))
                .hasMessageContaining("db-ledger");
    }

    private static ObjectNode current() throws IOException {
        return (ObjectNode) Json.tree(decode("1", tree("at-rest")));
    }

    private static Ledger decode(String format, JsonNode ledger) {
        return LedgerFormat.decode("db-ledger", Map.of("format", format, "ledger.json", Json.write(ledger)));
    }

    private static ObjectNode tree(String name) throws IOException {
        return Json.read(
                        Files.readString(Path.of("src/test/resources/ledgers-format-1", name + ".json")),
                        ObjectNode.class)
                .orElseThrow();
    }
}
