package io.hugepg.kube.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.hugepg.core.backup.BackupPolicy;
import io.hugepg.core.backup.Repository;
import io.hugepg.core.spec.PlatformSettings;
import io.hugepg.kube.Json;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Migrates a ledger from format 1 to format 2. It spells out the stored names, which later renames must not change. */
final class LedgerFormat1 {
    private LedgerFormat1() {}

    /** Changes the tree in place. Empty if it is not a format 1 ledger. */
    static Optional<ObjectNode> migrate(ObjectNode ledger) {
        if (!(ledger.get("identity") instanceof ObjectNode identity
                && ledger.get("pins") instanceof ObjectNode pins
                && ledger.remove("course") instanceof ObjectNode changes
                && changes.remove("successions") instanceof ObjectNode counts)) {
            return Optional.empty();
        }
        ObjectNode database = ledger.putObject("database");
        database.set("systemId", identity.remove("systemId"));
        database.set("major", pins.remove("major"));
        pins.putIfAbsent("tuned", BooleanNode.FALSE);
        pins.putObject("collations");
        pins.putObject("extensions");
        objects(ledger.path("sizings").path("sized")).forEach(sizing -> sizing.putObject("collations"));
        if (ledger.get("config") instanceof ObjectNode config) {
            config.putArray("ident");
        }

        ArrayNode operations = ledger.putObject("operations").put("revision", 0).putArray("states");
        if (counts.path("asked").asBoolean()) {
            // Format 1 does not say which replica is to take over. The phase ends when the leader changes, whoever that
            // is.
            String primary = identity.path("primary").asText();
            operation(operations, "Switchover", "Promoting", primary)
                    .put("from", primary)
                    .put("why", "it was under way before the upgrade");
        }
        counts.remove("asked");
        for (Map.Entry<String, JsonNode> member : ledger.path("members").properties()) {
            if (member.getValue() instanceof ObjectNode fields && fields.remove("discard") instanceof TextNode claim) {
                operation(operations, "Rebuild", "DeletingVolume", member.getKey())
                        .set("discardedClaim", claim);
            }
        }

        changes.set("primaryChanges", counts);
        changes.putIfAbsent("noted", changes.objectNode());
        ledger.set("changes", changes);
        if (ledger.remove("declared") instanceof ObjectNode accepted) {
            ledger.set("acceptedSpec", accepted);
            return migrateSpec(accepted, database) ? Optional.of(ledger) : Optional.empty();
        }
        return Optional.of(ledger);
    }

    /** Returns false if its repository is damaged. */
    private static boolean migrateSpec(ObjectNode accepted, ObjectNode database) {
        for (JsonNode role : accepted.path("access").path("roles")) {
            if (role.get("login") instanceof ObjectNode login) {
                login.putIfAbsent("chosen", BooleanNode.FALSE);
            }
        }
        objects(accepted.path("access").path("databases")).forEach(declared -> {
            declared.putObject("locale");
            declared.putArray("initSql");
        });
        accepted.set("platform", Json.tree(PlatformSettings.USUAL));
        accepted.putObject("volumes");
        if (accepted.get("origin") instanceof ObjectNode origin) {
            origin.putIfAbsent("found", BooleanNode.FALSE);
        }
        if (!(accepted.remove("archive") instanceof ObjectNode archive
                && archive.get("policy") instanceof ObjectNode policy)) {
            return true;
        }
        policy.putIfAbsent("processes", IntNode.valueOf(BackupPolicy.USUAL_PROCESSES));
        policy.putIfAbsent("startEmpty", BooleanNode.FALSE);
        accepted.set("backup", policy);
        Optional<Repository> repository = Json.readStrictly(policy.path("repository"), Repository.class);
        repository.ifPresent(found ->
                database.putObject("stanza").put("location", found.location()).set("name", archive.get("stanza")));
        return repository.isPresent();
    }

    private static Stream<ObjectNode> objects(JsonNode container) {
        return container.valueStream().filter(JsonNode::isObject).map(ObjectNode.class::cast);
    }

    /** Adds an operation, and returns its details. */
    private static ObjectNode operation(ArrayNode operations, String kind, String phase, String instance) {
        return operations
                .addObject()
                .put("kind", kind)
                .put("phase", phase)
                .put("instance", instance)
                .put("since", 0)
                .putObject("details");
    }
}
