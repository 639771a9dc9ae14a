package io.hugepg.controller.runtime;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hugepg.kube.fleet.Fleet;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** The one {@link Fleet}. */
@Singleton
final class FleetProducer {
    @Produces
    @Singleton
    Fleet fleet(KubernetesClient client) {
        return new Fleet(client);
    }

    void close(@Disposes Fleet fleet) {
        fleet.close();
    }
}
