package io.hugepg.kube;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.OwnerReferenceBuilder;
import java.time.Duration;
import java.time.Instant;

/** What any object's metadata says about its life. */
public final class Ownership {
    private Ownership() {}

    /** Has an object deleted with its owner. */
    public static OwnerReference by(HasMetadata owner) {
        return by(
                owner.getClass(),
                owner.getMetadata().getName(),
                owner.getMetadata().getUid());
    }

    public static OwnerReference by(Class<? extends HasMetadata> kind, String name, String uid) {
        return new OwnerReferenceBuilder()
                .withApiVersion(HasMetadata.getApiVersion(kind))
                .withKind(HasMetadata.getKind(kind))
                .withName(name)
                .withUid(uid)
                .withController(true)
                .build();
    }

    public static Duration age(HasMetadata object) {
        return Duration.between(Instant.parse(object.getMetadata().getCreationTimestamp()), Instant.now());
    }
}
