package io.hugepg.core.plan.pooler;

import io.hugepg.core.access.OwnRoles;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.pooler.PoolerHba;
import io.hugepg.core.settings.Hba;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The lines of {@code pg_hba.conf}, with those for the pooler and the monitoring queries. */
public final class HbaInForce {
    private HbaInForce() {}

    /** The pooler has applied the user's rules to its client's address, so Postgres must not apply them to the pooler's. */
    public static List<String> of(Ledger ledger, List<String> poolerAddresses) {
        List<String> file = Objects.requireNonNull(ledger.config()).hbaInForce();
        // While an upgrade opens, the pooler must find no primary, and so hold its clients.
        boolean held = ledger.config().closed() != null && ledger.importing().isEmpty();
        List<String> lines = ledger.pooler().isEmpty() || held
                ? file
                : Hba.withPooler(file, PoolerHba.dependsOnAddress(file) ? poolerAddresses : List.of());
        Stream<String> monitor = Stream.ofNullable(ledger.acceptedSpec())
                .filter(accepted -> !accepted.platform().queries().isEmpty())
                .map(any -> "local all " + OwnRoles.MONITOR + " trust");
        return Stream.concat(monitor, lines.stream()).toList();
    }
}
