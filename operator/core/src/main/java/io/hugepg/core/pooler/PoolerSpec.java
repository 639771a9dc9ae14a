package io.hugepg.core.pooler;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.memory.Resources;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a spec asks of its pooler.
 *
 * @param parameters the user's own, in PgBouncer's spelling
 * @param scheduling the user's scheduling fields, as JSON; null to follow the cluster's
 * @param image null for the chart's
 */
public record PoolerSpec(
        int instances,
        Mode mode,
        Map<String, String> parameters,
        Footprint resources,
        @Nullable String scheduling,
        @Nullable String image) {
    public static final PoolerSpec USUAL = new PoolerSpec(2, Mode.Transaction, Map.of(), Footprint.NONE, null, null);

    /** Enough for the default {@code max_client_conn}, all over TLS. */
    private static final Bytes MEMORY_REQUEST = Bytes.mebi(256);

    private static final long CPU_REQUEST = 100;

    /** How long a client holds a server connection, spelt as in the spec. */
    public enum Mode {
        Transaction,
        Session
    }

    /** What a pod asks for. A limit stands in for a missing request, as in Kubernetes. */
    public Footprint footprint() {
        Map<String, Long> requests =
                new TreeMap<>(Map.of("cpu", CPU_REQUEST, Resources.MEMORY, MEMORY_REQUEST.value()));
        requests.putAll(resources.limits());
        requests.putAll(resources.requests());
        return new Footprint(requests, resources.limits());
    }
}
