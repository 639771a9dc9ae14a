package io.hugepg.kube.cluster;

import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeer;
import io.hugepg.api.BackupRepository;
import io.hugepg.api.Backups;
import io.hugepg.api.DeclaredDatabase;
import io.hugepg.api.DeclaredRole;
import io.hugepg.api.PostgresClusterSpec;
import io.hugepg.api.Restore;
import io.hugepg.core.access.Access;
import io.hugepg.core.access.Database;
import io.hugepg.core.access.DatabaseLocale;
import io.hugepg.core.access.KeyReference;
import io.hugepg.core.access.Role;
import io.hugepg.core.backup.BackupPolicy;
import io.hugepg.core.backup.DrillPolicy;
import io.hugepg.core.backup.Repository;
import io.hugepg.core.backup.RestoreSource;
import io.hugepg.core.backup.Schedule;
import io.hugepg.core.memory.Resources;
import io.hugepg.core.spec.AccessAndBackups;
import io.hugepg.core.spec.Extensions;
import io.hugepg.core.status.Problem;
import io.hugepg.kube.Json;
import io.hugepg.kube.Names;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses the parts of a spec that are not about its instances: access, TLS, backups and the restore. */
final class AccessAndBackupsReader {
    private static final String WHOLE_NAMESPACE = "[{\"podSelector\":{}}]";

    private final Names names;
    private final Consumer<Problem> problems;

    private AccessAndBackupsReader(Names names, Consumer<Problem> problems) {
        this.names = names;
        this.problems = problems;
    }

    static AccessAndBackups read(
            Names names, PostgresClusterSpec spec, Resources resources, Consumer<Problem> problems) {
        AccessAndBackupsReader reader = new AccessAndBackupsReader(names, problems);
        Optional<BackupPolicy> policy =
                Optional.ofNullable(spec.backup()).map(backups -> reader.policy(backups, resources));
        return new AccessAndBackups(
                reader.access(spec),
                Optional.ofNullable(spec.tls())
                        .map(tls -> reader.foreign("spec.tls.secretName", tls.secretName()))
                        .orElse(null),
                Optional.ofNullable(spec.networkPolicy())
                        .map(network -> clients(network.from()))
                        .orElse(null),
                policy.orElse(null),
                Optional.ofNullable(spec.restore())
                        .map(reader::source)
                        .or(() -> policy.filter(given -> !given.startEmpty() && spec.standby() == null)
                                .map(given -> RestoreSource.foundIn(given.repository())))
                        .orElse(null));
    }

    private static String clients(@Nullable List<NetworkPolicyPeer> peers) {
        return peers == null ? WHOLE_NAMESPACE : Json.write(peers);
    }

    private Access access(PostgresClusterSpec spec) {
        List<DeclaredDatabase> given = Objects.requireNonNullElse(spec.databases(), List.of());
        List<Database> databases = IntStream.range(0, given.size())
                .mapToObj(i -> database("spec.databases[" + i + "]", given.get(i)))
                .toList();
        List<DeclaredRole> declared = Objects.requireNonNullElse(spec.roles(), List.of());
        Access access = Access.read(
                names.cluster(),
                IntStream.range(0, declared.size())
                        .mapToObj(i -> role("spec.roles[" + i + "]", declared.get(i), databases))
                        .toList(),
                databases,
                problems);
        Extensions.check(access, problems);
        return access;
    }

    private Database database(String field, DeclaredDatabase given) {
        return new Database(
                given.name(),
                given.owner(),
                // The project is pgvector, and its extension is vector.
                Stream.ofNullable(given.extensions())
                        .flatMap(List::stream)
                        .map(name -> name.equals("pgvector") ? "vector" : name)
                        .toList(),
                DatabaseLocale.read(field, given.encoding(), given.locale(), given.localeProvider(), problems),
                Stream.ofNullable(given.initSql())
                        .flatMap(List::stream)
                        .map(script -> script(field + ".initSql", script))
                        .toList());
    }

    private KeyReference script(String field, DeclaredDatabase.Script script) {
        if ((script.secret() == null) == (script.configMap() == null)) {
            problems.accept(new Problem(field, "Give each entry either configMap or secret."));
        }
        return script.secret() == null
                ? new KeyReference(false, Objects.toString(script.configMap(), ""), script.key())
                : new KeyReference(true, Objects.toString(foreign(field, script.secret())), script.key());
    }

    private Role role(String field, DeclaredRole role, List<Database> databases) {
        boolean login = Objects.requireNonNullElse(role.login(), role.name().equals(Access.APP));
        if (role.login() == null
                && !login
                && (role.passwordSecret() != null || role.secretName() != null || role.database() != null)) {
            problems.accept(new Problem(
                    field + ".login", "A password and a Secret are for a role that can connect. Set it to true."));
        }
        return new Role(
                role.name(),
                new Role.Attributes(
                        set(role.superuser()),
                        set(role.createDatabase()),
                        set(role.createRole()),
                        set(role.replication()),
                        set(role.bypassRowSecurity()),
                        Objects.requireNonNullElse(role.connectionLimit(), -1)),
                role.memberOf(),
                login
                        ? new Role.Login(
                                Objects.requireNonNullElse(
                                        role.secretName(), Access.secretOf(names.cluster(), role.name())),
                                Objects.requireNonNullElse(role.database(), Access.homeOf(role.name(), databases)),
                                role.database() != null,
                                foreign(field + ".passwordSecret", role.passwordSecret()))
                        : null);
    }

    private @Nullable String foreign(String field, @Nullable String secret) {
        return ForeignSecrets.check(names, field, secret, problems);
    }

    private static boolean set(@Nullable Boolean flag) {
        return Boolean.TRUE.equals(flag);
    }

    private BackupPolicy policy(Backups backups, Resources resources) {
        Optional<Backups.Schedule> schedule = Optional.ofNullable(backups.schedule());
        Optional<Backups.Retention> retention = Optional.ofNullable(backups.retention());
        return new BackupPolicy(
                repository("spec.backup.repository", backups.repository()),
                Schedule.read(
                        "spec.backup.schedule.full",
                        schedule.map(Backups.Schedule::full).orElse(BackupPolicy.WEEKLY),
                        problems),
                Schedule.read(
                        "spec.backup.schedule.incremental",
                        schedule.map(Backups.Schedule::incremental).orElse(BackupPolicy.DAILY),
                        problems),
                retention
                        .map(Backups.Retention::days)
                        .map(days -> new BackupPolicy.Retention(days, true))
                        .or(() -> retention
                                .map(Backups.Retention::fullBackups)
                                .map(count -> new BackupPolicy.Retention(count, false)))
                        .orElse(BackupPolicy.Retention.USUAL),
                Objects.requireNonNullElse(backups.processes(), BackupPolicy.processesFor(resources)),
                backups.whenFound() == Backups.WhenFound.StartEmpty,
                Optional.ofNullable(backups.drill())
                        .map(drill -> DrillPolicy.read(
                                drill.schedule(), drill.sql(), drill.database(), drill.timeout(), problems))
                        .orElse(null));
    }

    private RestoreSource source(Restore restore) {
        return RestoreSource.read(
                repository("spec.restore.repository", restore.repository()),
                restore.stanza(),
                restore.backup(),
                restore.time(),
                problems);
    }

    private Repository repository(String field, BackupRepository given) {
        return RepositoryReader.read(names, field, given, problems);
    }
}
