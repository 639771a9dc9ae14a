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

    private static final String POOLER_CERTIFICATE = "pooler.crt";
    private static final String POOLER_KEY = "pooler.key";
    private static final String POOLER_PASSWORD = "pooler-password";

    /** The only keys of the Secret that a pooler pod mounts. */
    public static final List<String> FOR_POOLER =
            List.of(CA_CERTIFICATE, TRUST, POOLER_CERTIFICATE, POOLER_KEY, POOLER_PASSWORD);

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
    public Secrets.Change writeCertificates(
            @Nullable String tlsSecret, List<String> extraNames, boolean pooled, Instant now) {
        Authority authority = authority().orElseThrow();
        Map<String, String> old = secrets.values(names.tlsSecret());
        List<String> hosts = hosts(extraNames, names.readWrite(), names.readOnly(), names.read());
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
        next.putAll(
                pooled
                        ? forPooler(authority, postgres, extraNames, old, now)
                        : Map.of(POOLER_CERTIFICATE, "", POOLER_KEY, "", POOLER_PASSWORD, ""));
        return secrets.write(names.tlsSecret(), next);
    }

    /** The password of the pooler's own role, once it has one. */
    public Optional<String> poolerPassword() {
        return Optional.ofNullable(secrets.values(names.tlsSecret()).get(POOLER_PASSWORD))
                .filter(Passwords::generated);
    }

    /** The pooler shows the user's certificate if Postgres does, and else one of its own. */
    private Map<String, String> forPooler(
            Authority authority, Supplied postgres, List<String> extraNames, Map<String, String> old, Instant now) {
        Supplied shown = postgres;
        if (postgres.root().isEmpty()) {
            List<String> hosts = hosts(extraNames, names.pooler());
            Identity own = Identity.read(old.get(POOLER_CERTIFICATE), old.get(POOLER_KEY))
                    .filter(known -> authority.stands(known, now) && known.isFor(hosts, hosts))
                    .orElseGet(() -> authority.issue(names.pooler(), hosts, now));
            shown = new Supplied(own.certificatePem(), own.keyPem(), "");
        }
        return Map.of(
                POOLER_CERTIFICATE,
                shown.chain(),
                POOLER_KEY,
                shown.key(),
                POOLER_PASSWORD,
                poolerPassword().orElseGet(Passwords::generate));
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

    private List<String> hosts(List<String> extraNames, String... services) {
        Stream<String> own = Stream.of(services)
                .flatMap(service -> Stream.of(
                        service,
                        service + "." + names.namespace(),
                        names.host(service),
                        names.host(service) + ".cluster.local"));
        return Stream.concat(own, extraNames.stream()).distinct().toList();
    }

    private Optional<Authority> authority() {
        Map<String, String> values = secrets.values(names.caSecret());
        return Identity.read(values.get(CA_CERTIFICATE), values.get(CA_KEY)).map(Authority::new);
    }
}
