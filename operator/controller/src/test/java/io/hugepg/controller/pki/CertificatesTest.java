package io.hugepg.controller.pki;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hugepg.controller.kubernetes.Secrets;
import io.hugepg.controller.kubernetes.StoredSecrets;
import io.hugepg.kube.Names;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class CertificatesTest {
    private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");

    private final StoredSecrets secrets = new StoredSecrets();
    private List<String> extraNames = List.of();

    @Test
    void aCertificateIsIssuedAgainOnlyWhenItsExtraNamesChange() throws CertificateParsingException {
        write(null, 0);
        extraNames = List.of("db.example.com", "192.0.2.1", "2001:db8::1");
        assertThat(write(null, 1)).containsExactly(Secrets.Change.NONE, Secrets.Change.UPDATED);
        assertThat(write(null, 2)).containsOnly(Secrets.Change.NONE);
        assertThat(certificate("shop-tls", "postgres.crt").getSubjectAlternativeNames())
                .contains(List.of(2, "db.example.com"), List.of(7, "192.0.2.1"), List.of(2, "shop-r.ns.svc"));
        extraNames = List.of();
        write(null, 3);
        assertThat(certificate("shop-tls", "postgres.crt")
                        .getSubjectAlternativeNames()
                        .toString())
                .doesNotContain("example");
    }

    @Test
    void nothingIsWrittenUntilHalfOfALifeIsOver() {
        assertThat(write(null, 0)).containsOnly(Secrets.Change.CREATED);
        assertThat(write(null, 182)).containsOnly(Secrets.Change.NONE);
        assertThat(write(null, 183)).containsExactly(Secrets.Change.NONE, Secrets.Change.UPDATED);
    }

    @Test
    void theOldAuthorityVouchesForWhatTheRenewedOneIssues() {
        write(null, 0);
        X509Certificate old = certificate("shop-ca", "ca.crt");

        write(null, 1826);

        assertThat(certificate("shop-ca", "ca.crt").getNotAfter()).isAfter(old.getNotAfter());
        X509Certificate server = certificate("shop-tls", "postgres.crt");
        assertThat(server.getIssuerX500Principal()).isEqualTo(old.getSubjectX500Principal());
        assertThat(Authority.signed(server, old)).isTrue();
    }

    @Test
    void aClusterThatTrustsTheSameCertificatesDoesNotShareTheOperatorsKey() {
        write(null, 0);
        OperatorTls tls = new OperatorTls();
        Certificates ours = new Certificates(StoredSecrets.NAMES, secrets.read());
        Certificates copied = new Certificates(new Names("other", "shop", "other-uid"), secrets.read());

        assertThat(tls.of(ours).orElseThrow())
                .isSameAs(tls.of(ours).orElseThrow())
                .isNotSameAs(tls.of(copied).orElseThrow());
    }

    @Test
    void aLostAuthorityIsReplacedWithAllThatItIssued() {
        write(null, 0);
        secrets.stored.remove("shop-ca");

        write(null, 0);

        assertThat(Authority.signed(certificate("shop-tls", "replication.crt"), certificate("shop-ca", "ca.crt")))
                .isTrue();
    }

    @Test
    void aFormerRootIsTrustedForADay() {
        String first = supply("first");
        write("own", 0);
        String second = supply("second");

        write("own", 1);
        assertThat(secrets.get("shop-tls", "trust.crt")).contains(first, second);
        write("own", 3);
        assertThat(secrets.get("shop-tls", "trust.crt")).contains(second).doesNotContain(first);
    }

    @Test
    void theLastGoodCertificateServesUntilItExpires() {
        supply("first");
        write("own", 0);
        String good = secrets.get("shop-tls", "postgres.crt");
        secrets.put("own", "tls.crt", "garbage");

        write("own", 1);
        assertThat(secrets.get("shop-tls", "postgres.crt")).isEqualTo(good);
        write("own", 400);
        assertThat(secrets.get("shop-tls", "postgres.crt")).isEqualTo(secrets.get("shop-tls", "tls.crt"));
    }

    @Test
    void aCertificateThatCouldNotServeIsRefusedWithItsCause() {
        supply("first");
        assertThatThrownBy(() -> Supplied.read(secrets.read(), "own", NOW.plus(Duration.ofDays(400))))
                .hasMessageContaining("expired");
        secrets.put("own", "ca.crt", "");
        assertThatThrownBy(() -> Supplied.read(secrets.read(), "own", NOW)).hasMessageContaining("no root authority");
        secrets.put("own", "tls.key", Authority.create("other", NOW).identity().keyPem());
        assertThatThrownBy(() -> Supplied.read(secrets.read(), "own", NOW)).hasMessageContaining("not the key");
    }

    private String supply(String issuer) {
        Authority authority = Authority.create(issuer, NOW);
        Identity server = authority.issue("db", List.of("db"), NOW);
        secrets.put("own", "tls.crt", server.certificatePem());
        secrets.put("own", "tls.key", server.keyPem());
        secrets.put("own", "ca.crt", authority.identity().certificatePem());
        return authority.identity().certificatePem();
    }

    private X509Certificate certificate(String secret, String key) {
        return Pem.certificates(secrets.get(secret, key)).get(0);
    }

    private List<Secrets.Change> write(String tlsSecret, int day) {
        Certificates certificates = new Certificates(StoredSecrets.NAMES, secrets.read());
        Instant now = NOW.plus(Duration.ofDays(day));
        return List.of(
                certificates.writeAuthority(now), certificates.writeCertificates(tlsSecret, extraNames, false, now));
    }
}
