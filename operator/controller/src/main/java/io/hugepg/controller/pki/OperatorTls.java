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
    private final Map<String, SSLContext> contexts = new ConcurrentHashMap<>();
    private Instant day = Instant.EPOCH;

    /** Empty while the cluster has no usable CA. */
    public Optional<SSLContext> of(Certificates certificates) {
        Instant now = Instant.now();
        forgetYesterday(now.truncatedTo(ChronoUnit.DAYS));
        return Optional.of(certificates.trust())
                .filter(trust -> !trust.isEmpty())
                .map(trust -> contexts.computeIfAbsent(
                        certificates.owner() + trust,
                        key -> certificates.operatorContext(now).orElse(null)));
    }

    private synchronized void forgetYesterday(Instant today) {
        if (today.isAfter(day)) {
            day = today;
            contexts.clear();
        }
    }
}
