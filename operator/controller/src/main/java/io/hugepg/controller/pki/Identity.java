package io.hugepg.controller.pki;

import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A certificate with its key. */
record Identity(X509Certificate certificate, PrivateKey key) {

    /** Empty if either text is missing or damaged. */
    static Optional<Identity> read(@Nullable String certificatePem, @Nullable String keyPem) {
        if (certificatePem == null || keyPem == null) {
            return Optional.empty();
        }
        return Pem.certificates(certificatePem).stream()
                .findFirst()
                .flatMap(certificate -> Pem.key(keyPem).map(key -> new Identity(certificate, key)));
    }

    String certificatePem() {
        return Pem.of(List.of(certificate));
    }

    String keyPem() {
        return Pem.of(key);
    }

    Instant expiry() {
        return certificate.getNotAfter().toInstant();
    }

    /** Leaves the key out. */
    @Override
    public String toString() {
        return certificate.getSubjectX500Principal().getName();
    }
}
