package io.hugepg.controller.pki;

import io.hugepg.controller.kubernetes.Secrets;
import io.hugepg.controller.kubernetes.Unusable;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** A server certificate that the user supplied, with its key and its root authority, all as PEM. */
public record Supplied(String chain, String key, String root) {
    private static final String SERVER_AUTHENTICATION = "1.3.6.1.5.5.7.3.1";
    private static final int LONGEST_CHAIN = 8;

    /** Refuses what would keep Postgres from starting, or the replicas from connecting. */
    public static Supplied read(Secrets secrets, String name, Instant now) throws Unusable {
        String in = " in Secret " + name;
        List<X509Certificate> given = Pem.certificates(secrets.required(name, Certificates.SERVER_CERTIFICATE));
        Optional<PrivateKey> key = Pem.key(secrets.required(name, Certificates.SERVER_KEY));
        if (given.isEmpty() || key.isEmpty()) {
            throw new Unusable(
                    "tls.crt and tls.key" + in + " must be a certificate and its key, in PEM and with no passphrase.");
        }
        X509Certificate leaf = given.get(0);
        if (!servesWith(leaf, key.get())) {
            throw new Unusable("tls.key" + in
                    + " is not the key of tls.crt, or that is not a certificate for a server. Issue it again.");
        }
        List<X509Certificate> known = new ArrayList<>(given);
        known.addAll(Pem.certificates(
                secrets.optional(name, Certificates.CA_CERTIFICATE).orElse("")));
        List<X509Certificate> chain = chain(leaf, known)
                .orElseThrow(() -> new Unusable("The certificate" + in
                        + " leads to no root authority, so replicas could not check it. Put the root into ca.crt."));
        Supplied supplied = new Supplied(
                Pem.of(chain.subList(0, Math.max(1, chain.size() - 1))),
                Pem.of(key.get()),
                Pem.of(chain.subList(chain.size() - 1, chain.size())));
        if (!supplied.validAt(now)) {
            throw new Unusable(
                    "The certificate" + in + ", or one of its authorities, has expired or is not valid yet. Renew it.");
        }
        return supplied;
    }

    boolean validAt(Instant now) {
        return Pem.certificates(chain + root).stream()
                .allMatch(it -> !now.isBefore(it.getNotBefore().toInstant())
                        && now.isBefore(it.getNotAfter().toInstant()));
    }

    /** From the leaf to a root. OpenSSL, unlike Java, trusts nothing short of one. */
    private static Optional<List<X509Certificate>> chain(X509Certificate leaf, List<X509Certificate> known) {
        List<X509Certificate> chain = new ArrayList<>(List.of(leaf));
        while (chain.size() < LONGEST_CHAIN) {
            X509Certificate last = chain.get(chain.size() - 1);
            if (signed(last, last)) {
                return Optional.of(chain);
            }
            Optional<X509Certificate> issuer = known.stream()
                    .filter(it -> signed(last, it))
                    .findFirst()
                    .or(() -> publicRoots().filter(it -> signed(last, it)).findFirst());
            if (issuer.isEmpty()) {
                break;
            }
            chain.add(issuer.get());
        }
        return Optional.empty();
    }

    private static boolean signed(X509Certificate subject, X509Certificate issuer) {
        return subject.getIssuerX500Principal().equals(issuer.getSubjectX500Principal())
                && Authority.signed(subject, issuer);
    }

    private static Stream<X509Certificate> publicRoots() {
        try {
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init((KeyStore) null);
            return Arrays.stream(((X509TrustManager) factory.getTrustManagers()[0]).getAcceptedIssuers());
        } catch (GeneralSecurityException e) {
            return Stream.empty();
        }
    }

    private static boolean servesWith(X509Certificate certificate, PrivateKey key) {
        try {
            Signature signature = Signature.getInstance(
                    switch (key.getAlgorithm()) {
                        case "RSA" -> "SHA256withRSA";
                        case "EC" -> "SHA256withECDSA";
                        default -> key.getAlgorithm();
                    });
            signature.initSign(key);
            signature.update((byte) 1);
            byte[] signed = signature.sign();
            signature.initVerify(certificate.getPublicKey());
            signature.update((byte) 1);
            List<String> uses = certificate.getExtendedKeyUsage();
            return signature.verify(signed) && (uses == null || uses.contains(SERVER_AUTHENTICATION));
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    /** Leaves the key out. */
    @Override
    public String toString() {
        return chain;
    }
}
