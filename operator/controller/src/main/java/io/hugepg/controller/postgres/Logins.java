package io.hugepg.controller.postgres;

import io.hugepg.controller.kubernetes.Secrets;
import io.hugepg.controller.kubernetes.Unusable;
import io.hugepg.controller.pki.Certificates;
import io.hugepg.controller.pki.Passwords;
import io.hugepg.core.access.Access;
import io.hugepg.core.access.Role;
import io.hugepg.kube.Names;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The passwords of the roles that can connect, and the Secrets that applications read. */
public final class Logins {
    private static final String PASSWORD = "password";
    private static final int LONGEST_PASSWORD = 1024;

    private final Names names;
    private final Secrets secrets;

    public Logins(Names names, Secrets secrets) {
        this.names = names;
        this.secrets = secrets;
    }

    /** By role, as the connection Secrets have them. Empty until each of those exists. */
    public Optional<Map<String, String>> passwords(Access access) {
        Map<String, String> passwords = new HashMap<>();
        access.logins().forEach((role, login) -> stored(login).ifPresent(password -> passwords.put(role, password)));
        return Optional.of(passwords)
                .filter(all -> all.size() == access.logins().size());
    }

    /** By role, the database that its connection Secret names, if it has one yet. */
    public Map<String, String> databases(Access access) {
        Map<String, String> databases = new HashMap<>();
        access.logins()
                .forEach((role, login) -> Optional.ofNullable(
                                secrets.values(login.secret()).get("dbname"))
                        .filter(name -> name.matches("\\P{Cc}{1,63}"))
                        .ifPresent(name -> databases.put(role, name)));
        return databases;
    }

    /** The password in a Secret of the user's. */
    public String supplied(String secret) throws Unusable {
        return usable(secrets.required(secret, PASSWORD))
                .orElseThrow(() -> new Unusable("The password in Secret " + secret
                        + " must be text in UTF-8, of at most " + LONGEST_PASSWORD + " characters."));
    }

    public Secrets.Change write(String role, Role.Login login, String trust, boolean pooled) {
        String password = wanted(login).orElseGet(Passwords::generate);
        Map<String, String> values = new HashMap<>(Map.of(
                "username",
                role,
                PASSWORD,
                password,
                "port",
                Integer.toString(Names.POSTGRES_PORT),
                "dbname",
                login.database(),
                Certificates.CA_CERTIFICATE,
                trust));
        values.putAll(addresses(names.readWrite(), role, password, login.database()));
        addresses(names.pooler(), role, password, login.database())
                .forEach((key, value) -> values.put("pooler-" + key, pooled ? value : ""));
        return secrets.write(login.secret(), values);
    }

    private Map<String, String> addresses(String service, String role, String password, String database) {
        String host = names.host(service);
        String address = host + ":" + Names.POSTGRES_PORT + "/" + escape(database) + "?sslmode=require";
        return Map.of(
                "host",
                host,
                "uri",
                "postgresql://" + escape(role) + ":" + escape(password) + "@" + address,
                "jdbc-uri",
                "jdbc:postgresql://" + address + "&user=" + escape(role) + "&password=" + escape(password));
    }

    /** While the user's Secret is unusable, the last password stands. */
    private Optional<String> wanted(Role.Login login) {
        String secret = login.passwordSecret();
        try {
            return secret == null ? stored(login) : Optional.of(supplied(secret));
        } catch (Unusable reportedElsewhere) {
            return stored(login);
        }
    }

    private Optional<String> stored(Role.Login login) {
        return usable(secrets.values(login.secret()).getOrDefault(PASSWORD, ""));
    }

    private static Optional<String> usable(String text) {
        // "echo PASSWORD | base64" adds a line end that nobody means.
        return Optional.of(text.replaceFirst("\\r?\\n\\z", ""))
                .filter(password -> password.matches("[^\\x00\\x{FFFD}]{1," + LONGEST_PASSWORD + "}"));
    }

    private static String escape(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }
}
