package io.hugepg.kube;

/** Where things are inside an instance's pod. */
public final class PodPaths {
    public static final String VOLUME = "/var/lib/postgresql/data";
    public static final String DATA = VOLUME + "/pgdata";
    public static final String WAL_VOLUME = "/var/lib/postgresql/wal";
    public static final String SOCKETS = "/var/run/postgresql";
    public static final String TLS = "/etc/hugepg/tls";
    public static final String PATRONI = "/etc/hugepg/patroni";
    public static final String SETTINGS = "/etc/hugepg/settings";
    public static final String SETTINGS_FILE = "postgresql.conf";

    public static final String POOLER = "/etc/hugepg/pooler";
    public static final String BACKUP = "/etc/hugepg/backup";
    public static final String BACKUP_CONFIG = "pgbackrest.conf";

    public static final String STORE_AUTHORITY = "ca.crt";
    public static final String SERVICE_KEY = "gcs.json";

    private PodPaths() {}

    /** Each claim has its own path, so a pod that still mounts an earlier one cannot write to that by mistake. */
    public static String repository(String claim) {
        return "/var/lib/pgbackrest/" + claim;
    }
}
