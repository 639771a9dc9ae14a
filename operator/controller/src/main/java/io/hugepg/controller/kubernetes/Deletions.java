package io.hugepg.controller.kubernetes;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Deletes an object only if it is still the one that was observed. */
@Singleton
public final class Deletions {
    private final KubernetesClient client;

    Deletions(KubernetesClient client) {
        this.client = client;
    }

    /** Fails with a conflict if the object has changed in any way. */
    public void ifUnchanged(HasMetadata observed) {
        client.resource(observed)
                .lockResourceVersion(observed.getMetadata().getResourceVersion())
                .delete();
    }

    /** Allows for changes, such as Patroni's to its own pod, but not for a successor of the same name. */
    public void ifSame(HasMetadata observed) {
        current(observed).ifPresent(this::ifUnchanged);
    }

    /** As {@link #ifSame}, with no grace period. */
    public void atOnce(HasMetadata observed) {
        current(observed)
                .ifPresent(same -> client.resource(same).withGracePeriod(0).delete());
    }

    private Optional<HasMetadata> current(HasMetadata observed) {
        return Optional.ofNullable(client.resource(observed).get())
                .filter(found -> found.getMetadata()
                        .getUid()
                        .equals(observed.getMetadata().getUid()));
    }
}
