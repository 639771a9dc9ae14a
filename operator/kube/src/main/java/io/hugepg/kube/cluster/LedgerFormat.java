package io.hugepg.kube.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.LedgerMirror;
import io.hugepg.core.plan.operation.Operations;
import io.hugepg.core.status.Reason;
import io.hugepg.kube.Json;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Encodes a ledger as the data of its ConfigMap. It is read strictly, because a skipped field would be lost at the next
 * write.
 */
public final class LedgerFormat {
    private static final int CURRENT = 2;
    private static final String FORMAT_KEY = "format";
    private static final String MIRROR_KEY = "mirror";
    private static final String LEDGER_KEY = "ledger.json";

    private LedgerFormat() {}

    public static Map<String, String> encode(Ledger ledger) {
        return Map.of(FORMAT_KEY, Integer.toString(CURRENT), LEDGER_KEY, Json.write(ledger));
    }

    /** Reads any format up to the current one, and otherwise throws an {@link UnreadableLedger}. */
    public static Ledger decode(String configMap, Map<String, String> data) {
        String stated = data.getOrDefault(FORMAT_KEY, "");
        int format = stated.matches("\\d{1,9}") ? Integer.parseInt(stated) : 0;
        if (format > CURRENT) {
            throw tooNew("ConfigMap " + configMap + " is in format " + format + ", and this operator reads up to "
                    + CURRENT);
        }
        Ledger ledger = Json.read(data.get(LEDGER_KEY), ObjectNode.class)
                .filter(any -> format > 0)
                .flatMap(tree -> format == 1 ? LedgerFormat1.migrate(tree) : Optional.of(tree))
                .flatMap(tree -> Json.readStrictly(tree, Ledger.class))
                .orElseThrow(
                        () -> new UnreadableLedger(
                                Reason.LedgerDamaged,
                                "ConfigMap " + configMap
                                        + " is damaged, so nothing is changed. Delete it to have it rebuilt from the instances."));
        if (!Operations.understood(ledger.operations())) {
            throw tooNew("ConfigMap " + configMap + " holds an operation that this operator lacks");
        }
        return ledger;
    }

    public static String encode(LedgerMirror mirror) {
        return Json.write(Map.of(FORMAT_KEY, CURRENT, MIRROR_KEY, mirror));
    }

    /** Empty if the claim has none, or a damaged one, which the next reconcile replaces. A newer one is refused. */
    static Optional<LedgerMirror> decodeMirror(String claim, @Nullable String annotation) {
        Optional<JsonNode> tree = Json.read(annotation, JsonNode.class);
        if (tree.filter(found -> found.path(FORMAT_KEY).asInt() > CURRENT).isPresent()) {
            throw tooNew("The annotation " + InstanceReader.MIRROR + " of claim " + claim + " is in a newer format");
        }
        return tree.map(found -> found.get(MIRROR_KEY)).flatMap(found -> Json.readStrictly(found, LedgerMirror.class));
    }

    private static UnreadableLedger tooNew(String fact) {
        return new UnreadableLedger(Reason.LedgerTooNew, fact + ", so nothing is changed. Upgrade the operator.");
    }
}
