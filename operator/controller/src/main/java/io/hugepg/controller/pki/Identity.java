package io.hugepg.controller.pki;

import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.util.IPAddress;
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

    /** Whether it has all the needed host names and addresses, and none but the allowed ones. */
    boolean isFor(List<String> needed, List<String> allowed) {
        byte[] extension = certificate.getExtensionValue(Extension.subjectAlternativeName.getId());
        List<GeneralName> present = extension == null
                ? List.of()
                : List.of(GeneralNames.getInstance(
                                ASN1OctetString.getInstance(extension).getOctets())
                        .getNames());
        return present.containsAll(needed.stream().map(Identity::name).toList())
                && allowed.stream().map(Identity::name).toList().containsAll(present);
    }

    static GeneralName name(String host) {
        return new GeneralName(IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName, host);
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
