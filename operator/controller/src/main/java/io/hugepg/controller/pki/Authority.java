package io.hugepg.controller.pki;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.crypto.spec.PBEParameterSpec;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** One cluster's certificate authority. It and what it issues are renewed when half of their life is over. */
record Authority(Identity identity) {
    private static final Duration LIFETIME = Duration.ofDays(3650);
    private static final Duration LEAF_LIFETIME = Duration.ofDays(365);
    private static final Duration CLOCK_SKEW = Duration.ofHours(1);
    private static final SecureRandom RANDOM = new SecureRandom();

    /** Digests of a certificate and its issuer. Checking a signature is slow, and each pass asks again. */
    private static final Set<String> VERIFIED = ConcurrentHashMap.newKeySet();

    private static final int MOST_REMEMBERED = 10_000;

    static Authority create(String commonName, Instant now) {
        return selfSigned(new X500Name("CN=" + commonName), keyPair(), now);
    }

    /** With the same name and key, so that the old certificate and the new one each vouch for all that was issued. */
    Authority renewed(Instant now) {
        return now.plus(LIFETIME.dividedBy(2)).isBefore(identity.expiry())
                ? this
                : selfSigned(name(), new KeyPair(identity.certificate().getPublicKey(), identity.key()), now);
    }

    private X500Name name() {
        return X500Name.getInstance(
                identity.certificate().getSubjectX500Principal().getEncoded());
    }

    private static Authority selfSigned(X500Name name, KeyPair pair, Instant now) {
        try {
            X509v3CertificateBuilder builder = builder(name, name, pair.getPublic(), now, now.plus(LIFETIME))
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                    .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign | KeyUsage.cRLSign));
            return new Authority(new Identity(sign(builder, pair.getPrivate()), pair.getPrivate()));
        } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
            throw new IllegalStateException("cannot create a certificate authority", e);
        }
    }

    /** A server's certificate if it has host names, else a client's. */
    Identity issue(String commonName, List<String> hosts, Instant now) {
        try {
            KeyPair pair = keyPair();
            X509Certificate own = identity.certificate();
            X509v3CertificateBuilder builder = builder(
                            name(), new X500Name("CN=" + commonName), pair.getPublic(), now, now.plus(LEAF_LIFETIME))
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
                    .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
                    .addExtension(
                            Extension.authorityKeyIdentifier,
                            false,
                            new JcaX509ExtensionUtils().createAuthorityKeyIdentifier(own.getPublicKey()))
                    .addExtension(
                            Extension.extendedKeyUsage,
                            false,
                            new ExtendedKeyUsage(
                                    hosts.isEmpty() ? KeyPurposeId.id_kp_clientAuth : KeyPurposeId.id_kp_serverAuth));
            if (!hosts.isEmpty()) {
                GeneralName[] names = hosts.stream().map(Identity::name).toArray(GeneralName[]::new);
                builder.addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names));
            }
            return new Identity(sign(builder, identity.key()), pair.getPrivate());
        } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
            throw new IllegalStateException("cannot issue a certificate for " + commonName, e);
        }
    }

    /** Whether it issued the certificate, and that needs no renewal. */
    boolean stands(Identity leaf, Instant now) {
        return now.plus(LEAF_LIFETIME.dividedBy(2)).isBefore(leaf.expiry())
                && signed(leaf.certificate(), identity.certificate());
    }

    static boolean signed(X509Certificate subject, X509Certificate issuer) {
        try {
            MessageDigest pair = MessageDigest.getInstance("SHA-256");
            pair.update(subject.getEncoded());
            String key = HexFormat.of().formatHex(pair.digest(issuer.getEncoded()));
            if (!VERIFIED.contains(key)) {
                subject.verify(issuer.getPublicKey());
                if (VERIFIED.size() >= MOST_REMEMBERED) {
                    VERIFIED.clear();
                }
                VERIFIED.add(key);
            }
            return true;
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    /** TLS that presents a new client certificate, and trusts only the given authorities. */
    SSLContext clientContext(String commonName, List<X509Certificate> trusted, Instant now) {
        Identity client = issue(commonName, List.of(), now);
        try {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            for (X509Certificate authority : trusted) {
                store.setCertificateEntry("authority-" + store.size(), authority);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            char[] noPassword = {};
            // The store never leaves memory, so the default of 10,000 rounds of key derivation would protect nothing.
            store.setEntry(
                    "client",
                    new KeyStore.PrivateKeyEntry(client.key(), new X509Certificate[] {client.certificate()}),
                    new KeyStore.PasswordProtection(
                            noPassword, "PBEWithHmacSHA256AndAES_256", new PBEParameterSpec(new byte[16], 1)));
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, noPassword);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), trust.getTrustManagers(), RANDOM);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("cannot set up TLS", e);
        }
    }

    private static KeyPair keyPair() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(256, RANDOM);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java runtime has P-256", e);
        }
    }

    private static X509v3CertificateBuilder builder(
            X500Name issuer, X500Name subject, PublicKey key, Instant now, Instant end)
            throws GeneralSecurityException, IOException {
        return new JcaX509v3CertificateBuilder(
                        issuer,
                        new BigInteger(127, RANDOM),
                        Date.from(now.minus(CLOCK_SKEW)),
                        Date.from(end),
                        subject,
                        key)
                .addExtension(
                        Extension.subjectKeyIdentifier,
                        false,
                        new JcaX509ExtensionUtils().createSubjectKeyIdentifier(key));
    }

    private static X509Certificate sign(X509v3CertificateBuilder builder, PrivateKey key)
            throws GeneralSecurityException, OperatorCreationException {
        return new JcaX509CertificateConverter()
                .getCertificate(builder.build(new JcaContentSignerBuilder("SHA256withECDSA").build(key)));
    }
}
