package io.hugepg.controller.manifest;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvFromSource;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import io.hugepg.api.DeclaredPod;
import io.hugepg.controller.kubernetes.Unusable;
import io.hugepg.controller.kubernetes.UserFiles;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.spec.PodExtras;
import io.hugepg.core.spec.ReservedPodNames;
import io.hugepg.kube.Json;
import io.hugepg.kube.PodPaths;
import io.hugepg.kube.Restricted;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds to an instance's pod what {@code spec.pod} and {@code spec.walStorage} ask for. */
public final class PodAdditions {
    private PodAdditions() {}

    /** Refuses a source of variables that is missing, or that has a reserved one. */
    public static void checkVariables(PodExtras extras, UserFiles files) throws Unusable {
        for (EnvFromSource source : orEmpty(declared(extras).envFrom())) {
            String prefix = Objects.toString(source.getPrefix(), "");
            if (source.getSecretRef() != null) {
                check(
                        true,
                        source.getSecretRef().getName(),
                        source.getSecretRef().getOptional(),
                        prefix,
                        files);
            }
            if (source.getConfigMapRef() != null) {
                check(
                        false,
                        source.getConfigMapRef().getName(),
                        source.getConfigMapRef().getOptional(),
                        prefix,
                        files);
            }
        }
    }

    /** The container that restores gets the variables and mounts too, as it may need a proxy or a certificate. */
    static PodSpec attach(PodSpec pod, PodExtras extras) {
        DeclaredPod added = declared(extras);
        Stream.concat(pod.getContainers().stream(), pod.getInitContainers().stream())
                .forEach(own -> {
                    own.getEnv().addAll(orEmpty(added.env()));
                    own.getEnvFrom().addAll(orEmpty(added.envFrom()));
                    own.getVolumeMounts().addAll(orEmpty(added.volumeMounts()));
                });
        pod.getVolumes().addAll(orEmpty(added.volumes()));
        pod.getInitContainers()
                .addAll(
                        0,
                        orEmpty(added.sidecars()).stream()
                                .map(PodAdditions::sidecar)
                                .toList());
        return pod;
    }

    /** The variable has {@code wal-move.sh} move the WAL. Without it, the mount serves only WAL that has moved already. */
    static void mountWal(PodSpec pod, String instance, boolean move) {
        Container postgres = pod.getContainers().get(0);
        pod.getVolumes()
                .add(new VolumeBuilder()
                        .withName("wal")
                        .withNewPersistentVolumeClaim(Instance.walClaimOf(instance), null)
                        .build());
        postgres.getVolumeMounts()
                .add(new VolumeMountBuilder()
                        .withName("wal")
                        .withMountPath(PodPaths.WAL_VOLUME)
                        .build());
        if (move) {
            postgres.getEnv().add(new EnvVar("HUGEPG_WAL", PodPaths.WAL_VOLUME + "/pg_wal", null));
        }
    }

    /** A native sidecar outlives Postgres's shutdown. Unless it says otherwise, it passes the restricted level. */
    private static Container sidecar(Container given) {
        given.setRestartPolicy("Always");
        if (given.getSecurityContext() == null) {
            given.setSecurityContext(Restricted.container()
                    .edit()
                    .withReadOnlyRootFilesystem(null)
                    .build());
        }
        return given;
    }

    private static void check(
            boolean secret, @Nullable String given, @Nullable Boolean optional, String prefix, UserFiles files)
            throws Unusable {
        String kind = secret ? "Secret" : "ConfigMap";
        String name = Objects.toString(given, "");
        Optional<Set<String>> keys = files.keys(secret, name);
        if (keys.isEmpty() && !Boolean.TRUE.equals(optional)) {
            throw Unusable.missing(kind, name);
        }
        Optional<String> reserved = keys.orElse(Set.of()).stream()
                .map(prefix::concat)
                .filter(ReservedPodNames::variable)
                .sorted()
                .findFirst();
        if (reserved.isPresent()) {
            throw new Unusable(kind + " " + name + " would set " + reserved.get()
                    + ", which is reserved. Remove that key, or give the entry a prefix.");
        }
    }

    private static DeclaredPod declared(PodExtras extras) {
        return Json.read(extras.json(), DeclaredPod.class).orElse(DeclaredPod.NONE);
    }

    private static <T> List<T> orEmpty(@Nullable List<T> list) {
        return list == null ? List.of() : list;
    }
}
