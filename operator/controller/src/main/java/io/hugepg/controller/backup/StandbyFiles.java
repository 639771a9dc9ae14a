package io.hugepg.controller.backup;

import io.hugepg.controller.kubernetes.Secrets;
import io.hugepg.controller.kubernetes.Unusable;
import io.hugepg.core.backup.Repository;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.ledger.StandbyOrder;
import io.hugepg.core.spec.StandbySource;
import io.hugepg.kube.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a standby's pods need to reach its source. It holds keys, so it goes into the Secret that they always mount. */
final class StandbyFiles {
    private static final String PREFIX = "standby-";
    private static final String ORDER = "standby.json";
    private static final String LOGIN = "standby-source.json";
    private static final String CONFIG = "standby.conf";

    private static final String HEIRS = "standby-heirs";

    private StandbyFiles() {}

    /** What {@code standby.py} is to do. */
    record Order(
            String goal,
            String step,
            boolean archived,
            String slot,
            PatroniConfig.@Nullable WalEnd wrote,
            String heir,
            String cluster,
            long precedence) {}

    /** The last settings stay while the user's Secrets are unusable, as a promotion must still look at the source. */
    static Map<String, String> of(Secrets secrets, Ledger ledger) {
        StandbyOrder order = ledger.standby()
                .filter(known -> !known.phase().goal().isEmpty())
                .orElse(null);
        Optional<StandbySource> source = ledger.standbySource().filter(any -> order != null);
        Map<String, String> files = new HashMap<>(heirs(secrets, source.map(StandbySource::own)));
        if (order == null) {
            files.putAll(RepositorySettings.NONE.beside(PREFIX, Map.of(ORDER, "", LOGIN, "", CONFIG, "")));
            return files;
        }
        String uid = ledger.identity().owner();
        files.put(
                ORDER,
                Json.write(new Order(
                        order.phase().goal(),
                        order.step(),
                        order.archived(),
                        order.slot(uid),
                        order.wrote().orElse(null),
                        order.heir(),
                        StandbyOrder.heirName(uid),
                        ledger.precedence())));
        source.ifPresent(known -> files.putAll(source(secrets, known)));
        return files;
    }

    private static Map<String, String> source(Secrets secrets, StandbySource source) {
        try {
            String login = source.secret() == null ? "" : Json.write(ImportFiles.login(secrets, source.secret()));
            RepositorySettings settings = source.repository() == null
                    ? RepositorySettings.NONE
                    : RepositorySettings.of(secrets, source.repository(), PREFIX, source.processes());
            return settings.beside(PREFIX, Map.of(LOGIN, login, CONFIG, settings.config()));
        } catch (Unusable reportedElsewhere) {
            return Map.of();
        }
    }

    /** Where {@code standby_heirs.py} leaves its marks. */
    private static Map<String, String> heirs(Secrets secrets, Optional<Repository> own) {
        try {
            RepositorySettings settings = own.flatMap(Repository::store).isEmpty()
                    ? RepositorySettings.NONE
                    : RepositorySettings.of(secrets, own.orElseThrow().under("hugepg-heirs"), HEIRS + "-", 1);
            return settings.beside(HEIRS + "-", Map.of(HEIRS + ".conf", settings.config()));
        } catch (Unusable reportedElsewhere) {
            return Map.of();
        }
    }
}
