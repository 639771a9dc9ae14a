package io.hugepg.controller.pki;

import io.hugepg.controller.kubernetes.Secrets;
import io.hugepg.controller.kubernetes.Unusable;
import io.hugepg.core.access.OwnRoles;
import io.hugepg.kube.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** One cluster's authority and certificates. The operator and the replicas sign in with those, and have no password. */
public final class Certificates {
    public static final String OPERATOR = "hugepg-operator";
    public static final String REPLICATION_ROLE = OwnRoles.REPLICATION;

    public static final String CA_CERTIFICATE = "ca.crt";
    public static final String SERVER_CERTIFICATE = "tls.crt";
    public static final String SERVER_KEY = "tls.key";
    public static final String REPLICATION_CERTIFICATE = "replication.crt";
    public static final String REPLICATION_KEY = "replication.key";
    /** Every authority that an instance's Postgres may have its certificate from. */
    public static final String TRUST = "trust.crt";

    private static final String CA_KEY = "ca.key";
    private static final String POSTGRES_CERTIFICATE = "postgres.crt";
    private static final String POSTGRES_KEY = "postgres.key";
    private static final String ROOT = "root.crt";
    private static final String FORMER_ROOT = "former-root.crt";
    private static final String FORMER_UNTIL = "former-root-until";
    /** Instances do not all get a new certificate at the same moment. */
    private static final Duration OVERLAP = Duration.ofDays(1);

    private final Names names;
    private final Secrets secrets;

    public Certificates(Names names, Secrets secrets) {
        this.names = names;
        this.secrets = secrets;
    }

    /** What a client should trust. It changes whenever {@link #operatorContext} would. */
    public String trust() {
        return secrets.values(names.tlsSecret()).getOrDefault(TRUST, "");
    }

    /** The cluster's UID. Certificates are public, so another cluster may trust the very same ones. */
    String owner() {
        return names.uid();
    }

    /** TLS as the operator. */
    public Optional<SSLContext> operatorContext(Instant now) {
        return authority().map(authority -> authority.clientContext(OPERATOR, Pem.certificates(trust()), now));
    }

    /** Mends or renews the authority. */
    public Secrets.Change writeAuthority(Instant now) {
        Identity own = authority()
                .map(known -> known.renewed(now))
                .orElseGet(() -> Authority.create(names.caSecret(), now))
                .identity();
        return secrets.write(names.caSecret(), Map.of(CA_CERTIFICATE, own.certificatePem(), CA_KEY, own.keyPem()));
    }

    /** Mends or renews what the instances mount. Postgres gets the user's certificate, if there is one. */
    public Secrets.Change writeCertificates(@Nullable String tlsSecret, List<String> extraNames, Instant now) {
        Authority authority = authority().orElseThrow();
        Map<String, String> old = secrets.values(names.tlsSecret());
        List<String> hosts =
                Stream.concat(hosts().stream(), extraNames.stream()).distinct().toList();
        Identity server = Identity.read(old.get(SERVER_CERTIFICATE), old.get(SERVER_KEY))
                .filter(known -> authority.stands(known, now) && known.isFor(extraNames, hosts))
                .orElseGet(() -> authority.issue(names.readWrite(), hosts, now));
        Identity replication = Identity.read(old.get(REPLICATION_CERTIFICATE), old.get(REPLICATION_KEY))
                .filter(known -> authority.stands(known, now))
                .orElseGet(() -> authority.issue(REPLICATION_ROLE, List.of(), now));
        Supplied postgres = Optional.ofNullable(tlsSecret)
                .flatMap(name -> supplied(name, old, now))
                .orElseGet(() -> new Supplied(server.certificatePem(), server.keyPem(), ""));

        Map<String, String> next = new HashMap<>(formerRoot(old, postgres.root(), now));
        String ca = authority.identity().certificatePem();
        next.putAll(Map.of(
                CA_CERTIFICATE,
                ca,
                SERVER_CERTIFICATE,
                server.certificatePem(),
                SERVER_KEY,
                server.keyPem(),
                REPLICATION_CERTIFICATE,
                replication.certificatePem(),
                REPLICATION_KEY,
                replication.keyPem(),
                POSTGRES_CERTIFICATE,
                postgres.chain(),
                POSTGRES_KEY,
                postgres.key(),
                ROOT,
                postgres.root(),
                TRUST,
                postgres.root() + next.get(FORMER_ROOT) + ca));
        return secrets.write(names.tlsSecret(), next);
    }

    /** While the user's Secret is unusable, the last good copy serves until it expires. */
    private Optional<Supplied> supplied(String name, Map<String, String> old, Instant now) {
        try {
            return Optional.of(Supplied.read(secrets, name, now));
        } catch (Unusable reportedElsewhere) {
            return Optional.of(new Supplied(
                            old.getOrDefault(POSTGRES_CERTIFICATE, ""),
                            old.getOrDefault(POSTGRES_KEY, ""),
                            old.getOrDefault(ROOT, "")))
                    .filter(last -> !last.root().isEmpty() && last.validAt(now));
        }
    }

    private static Map<String, String> formerRoot(Map<String, String> old, String root, Instant now) {
        String last = old.getOrDefault(ROOT, "");
        if (!last.isEmpty() && !last.equals(root)) {
            return Map.of(FORMER_ROOT, last, FORMER_UNTIL, now.plus(OVERLAP).toString());
        }
        String until = old.getOrDefault(FORMER_UNTIL, "");
        return until.compareTo(now.toString()) > 0
                ? Map.of(FORMER_ROOT, old.getOrDefault(FORMER_ROOT, ""), FORMER_UNTIL, until)
                : Map.of(FORMER_ROOT, "", FORMER_UNTIL, "");
    }

    private List<String> hosts() {
        return Stream.of(names.readWrite(), names.readOnly(), names.read())
                .flatMap(service -> Stream.of(
                        service,
                        service + "." + names.namespace(),
                        names.host(service),
                        names.host(service) + ".cluster.local"))
                .toList();
    }

    private Optional<Authority> authority() {
        Map<String, String> values = secrets.values(names.caSecret());
        return Identity.read(values.get(CA_CERTIFICATE), values.get(CA_KEY)).map(Authority::new);
    }
}
