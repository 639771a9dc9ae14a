package io.hugepg.controller.pki;

import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLContext;

/** Keeps the operator's TLS context for each cluster for a day, as making one costs a key pair and a signature. */
@Singleton
public final class OperatorTls {
    private static final int MOST_KEPT = 2_000;

    private final Map<String, SSLContext> contexts = new ConcurrentHashMap<>();

    /** Empty while the cluster has no usable CA. */
    public Optional<SSLContext> of(Certificates certificates) {
        if (contexts.size() > MOST_KEPT) {
            contexts.clear();
        }
        Instant now = Instant.now();
        return Optional.of(certificates.trust())
                .filter(trust -> !trust.isEmpty())
                .map(trust -> contexts.computeIfAbsent(
                        now.truncatedTo(ChronoUnit.DAYS) + trust,
                        key -> certificates.operatorContext(now).orElse(null)));
    }
}
