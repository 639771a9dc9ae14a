package io.hugepg.controller.backup;

import io.hugepg.controller.kubernetes.Secrets;
import io.hugepg.controller.kubernetes.Unusable;
import io.hugepg.core.ledger.ImportOrder;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.spec.SourceLogin;
import io.hugepg.kube.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a cluster's pods need for an import. It holds a password, so it goes into the Secret that they always mount. */
public final class ImportFiles {
    private static final String ORDER = "import.json";
    private static final String SOURCE = "import-source.json";

    private ImportFiles() {}

    /** What {@code importer.py} is to do. {@code mostBytes} is the size that the volume may grow to. */
    record Order(
            ImportOrder.Goal goal,
            boolean online,
            List<String> databases,
            long mostBytes,
            List<String> declaredLogins) {}

    public static SourceLogin login(Secrets secrets, String name) throws Unusable {
        Map<String, String> values = new HashMap<>();
        for (String key : SourceLogin.KEYS) {
            secrets.optional(name, key).ifPresent(value -> values.put(key, value));
        }
        List<String> faults = new ArrayList<>();
        SourceLogin login = SourceLogin.read(values, fault -> faults.add("Secret " + name + " " + fault));
        if (!faults.isEmpty()) {
            throw new Unusable(String.join(" ", faults));
        }
        return login;
    }

    /** The last login stays while the user's Secret is unusable, so an import can be abandoned after that is deleted. */
    static Map<String, String> of(Secrets secrets, Ledger ledger) {
        if (ledger.importing().isEmpty()) {
            return Map.of(ORDER, "", SOURCE, "");
        }
        ImportOrder order = ledger.importing().get();
        long most = Optional.ofNullable(ledger.acceptedSpec())
                .map(accepted -> accepted.volumes().growTo())
                .map(Bytes::value)
                .orElse(0L);
        List<String> logins = Stream.ofNullable(ledger.acceptedSpec())
                .flatMap(accepted -> accepted.access().logins().keySet().stream())
                .sorted()
                .toList();
        String text = Json.write(
                new Order(order.goal(), order.source().online(), order.source().databases(), most, logins));
        try {
            return Map.of(
                    ORDER,
                    text,
                    SOURCE,
                    Json.write(login(secrets, order.source().secret())));
        } catch (Unusable reportedElsewhere) {
            return Map.of(ORDER, text);
        }
    }
}
