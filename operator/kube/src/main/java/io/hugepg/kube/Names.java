package io.hugepg.kube;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.hugepg.api.PostgresCluster;
import io.hugepg.core.label.InstanceLabels;
import io.hugepg.core.spec.ExtraMetadata;

/** The names and metadata of one cluster's objects. */
public record Names(String namespace, String cluster, String uid, ExtraMetadata metadata) {
    public static final String CONTAINER = "postgres";
    public static final String RESTORE_CONTAINER = "restore";
    public static final int POSTGRES_PORT = 5432;
    public static final int PATRONI_PORT = 8008;
    public static final int READINESS_PORT = 8009;
    public static final int METRICS_PORT = 9187;
    public static final String POOLER_CONTAINER = "pgbouncer";
    public static final int POOLER_CONTROL_PORT = 8008;
    public static final int POOLER_METRICS_PORT = 9127;

    /** For a cluster whose objects are only looked up. */
    public Names(String namespace, String cluster, String uid) {
        this(namespace, cluster, uid, ExtraMetadata.NONE);
    }

    /** The metadata comes straight from the spec, as the ledger and the sizing Job are made before a spec is accepted. */
    public static Names of(PostgresCluster resource) {
        ObjectMeta meta = resource.getMetadata();
        return new Names(
                meta.getNamespace(),
                meta.getName(),
                meta.getUid(),
                UserMetadata.read(resource.getSpec().metadata(), reportedElsewhere -> {}));
    }

    public Names with(ExtraMetadata other) {
        return new Names(namespace, cluster, uid, other);
    }

    @Override
    public String toString() {
        return namespace + "/" + cluster;
    }

    public String read() {
        return cluster + "-r";
    }

    public String readWrite() {
        return cluster + "-rw";
    }

    public String readOnly() {
        return cluster + "-ro";
    }

    /** The pooler's Service, Deployment, and all else that it has of its own. */
    public String pooler() {
        return cluster + "-pooler";
    }

    public String host(String service) {
        return service + "." + namespace + ".svc";
    }

    public String caSecret() {
        return cluster + "-ca";
    }

    public String tlsSecret() {
        return cluster + "-tls";
    }

    public String backupSecret() {
        return cluster + "-backup";
    }

    public String ledger() {
        return cluster + "-ledger";
    }

    /** The instances' ServiceAccount, Role and RoleBinding. Applications often have one named as the cluster is. */
    public String account() {
        return cluster + "-postgres";
    }

    public String patroniFiles() {
        return cluster + "-patroni";
    }

    /** One of the ConfigMaps in which Patroni keeps its state; Patroni fixes these names. */
    public String patroniState(String key) {
        return cluster + "-" + key;
    }

    /** Metadata for an object that outlives the resource. */
    public ObjectMetaBuilder kept(String name) {
        return new ObjectMetaBuilder(UserMetadata.on(new ObjectMeta(), metadata))
                .withNamespace(namespace)
                .withName(name)
                .addToLabels(InstanceLabels.ofCluster(cluster));
    }

    /** Metadata for an object that goes with the resource. */
    public ObjectMetaBuilder owned(String name) {
        return kept(name).withOwnerReferences(owner());
    }

    public OwnerReference owner() {
        return Ownership.by(PostgresCluster.class, cluster, uid);
    }
}
