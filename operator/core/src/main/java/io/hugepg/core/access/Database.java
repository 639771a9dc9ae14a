package io.hugepg.core.access;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A declared database. Without an owner, one that exists keeps its own.
 *
 * @param initSql the scripts that run once, when it has been created
 */
public record Database(
        String name,
        @Nullable String owner,
        List<String> extensions,
        DatabaseLocale locale,
        List<KeyReference> initSql) {
    /**
     * The connection limit of a database whose scripts have yet to run. It is the only mark that {@code CREATE DATABASE}
     * sets atomically and that the scripts' own transaction can clear, and it reaches replicas and backups.
     */
    public static final int AWAITS_INIT_SQL = 2_147_483_646;

    /** The limit once the scripts have begun outside a transaction. They would repeat their effects, so they never run again. */
    public static final int BEGAN_INIT_SQL = 2_147_483_645;

    /** A database with the server's locale and no scripts. */
    public Database(String name, @Nullable String owner, List<String> extensions) {
        this(name, owner, extensions, DatabaseLocale.USUAL, List.of());
    }
}
