package io.hugepg.controller.manifest;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.KeyToPath;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import io.fabric8.kubernetes.api.model.VolumeProjection;
import io.hugepg.core.backup.RestoreSource;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.memory.Bytes;
import io.hugepg.kube.Names;
import io.hugepg.kube.PodPaths;
import java.util.Optional;

/** Adds to an instance's pod what it needs to reach its repositories, and the container that restores from one. */
public final class Repositories {
    private static final long MOST_BUFFERS = Bytes.gibi(4).value();

    private Repositories() {}

    static PodSpec attach(PodSpec pod, Names names, PodShape shape, Optional<RestoreSource> restoring) {
        // Always mounted, so that turning on backups to a bucket needs no new pod.
        pod.getVolumes()
                .add(new VolumeBuilder()
                        .withName("backup")
                        .withNewSecret()
                        .withSecretName(names.backupSecret())
                        .withDefaultMode(0640)
                        .withOptional()
                        .endSecret()
                        .build());
        Container postgres = pod.getContainers().get(0);
        postgres.getVolumeMounts()
                .add(new VolumeMountBuilder()
                        .withName("backup")
                        .withMountPath(PodPaths.BACKUP)
                        .build());
        postgres.getEnv().add(new EnvVar("PGBACKREST_CONFIG", PodPaths.BACKUP + "/" + PodPaths.BACKUP_CONFIG, null));
        String claim = shape.attached().claim();
        if (claim != null) {
            mount(pod, postgres, "repository", claim, false);
        }
        restoring.ifPresent(source -> {
            Container restore = restore(postgres, shape);
            String from = source.repository().claim();
            if (from != null && !from.equals(claim)) {
                mount(pod, restore, "source", from, true);
            }
            pod.getInitContainers().add(restore);
        });
        return pod;
    }

    /** The files with which {@code restore.py} reads the cluster's own repository, in a pod that is no instance. */
    public static VolumeBuilder forRestoreOnly(Names names, VolumeProjection order) {
        return new VolumeBuilder()
                .withName("backup")
                .withNewProjected()
                .withDefaultMode(0640)
                .addNewSource()
                .withNewSecret()
                .withName(names.backupSecret())
                .withItems(
                        new KeyToPath(PodPaths.BACKUP_CONFIG, null, "restore.conf"),
                        new KeyToPath(PodPaths.STORE_AUTHORITY, null, PodPaths.STORE_AUTHORITY),
                        new KeyToPath(PodPaths.SERVICE_KEY, null, PodPaths.SERVICE_KEY))
                // Only some stores have the last two.
                .withOptional(true)
                .endSecret()
                .endSource()
                .addToSources(order)
                .endProjected();
    }

    /** The restore container requests no huge pages, and runs Postgres without them. */
    private static Container restore(Container postgres, PodShape shape) {
        long buffers = Math.min(MOST_BUFFERS, shape.footprint().request("memory") / 8);
        return ContainerParts.before(postgres, Names.RESTORE_CONTAINER, shape.image())
                .withCommand("python3", "-B", PodPaths.PATRONI + "/restore.py")
                .withEnv(
                        new EnvVar("PGDATA", PodPaths.DATA, null),
                        new EnvVar("BUFFERS", buffers / 1024 + "kB", null),
                        new EnvVar("PREPARED", Integer.toString(shape.sizedFor().preparedTransactions()), null))
                .build();
    }

    private static void mount(PodSpec pod, Container container, String name, String claim, boolean readOnly) {
        pod.getVolumes()
                .add(new VolumeBuilder()
                        .withName(name)
                        .withNewPersistentVolumeClaim(claim, readOnly)
                        .build());
        container
                .getVolumeMounts()
                .add(new VolumeMountBuilder()
                        .withName(name)
                        .withMountPath(PodPaths.repository(claim))
                        .withReadOnly(readOnly)
                        .build());
    }
}
