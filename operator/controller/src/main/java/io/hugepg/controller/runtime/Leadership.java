package io.hugepg.controller.runtime;

import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderCallbacks;
import io.hugepg.controller.OperatorConfig;
import io.javaoperatorsdk.operator.api.config.LeaderElectionConfiguration;
import io.javaoperatorsdk.operator.api.config.LeaderElectionConfigurationBuilder;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.UUID;
import org.jboss.logging.Logger;

/**
 * Lets one replica reconcile. A standby keeps its caches warm and counts as ready, so an upgrade can stop the old
 * leader, which gives up the Lease as it goes.
 */
@Singleton
public final class Leadership {
    private static final Logger LOG = Logger.getLogger(Leadership.class);

    /** The chart's Role names it. */
    private static final String LEASE = "hugepg";

    /** The pod's name, so that the Lease tells a person who leads. */
    private final String identity =
            System.getenv().getOrDefault("HOSTNAME", UUID.randomUUID().toString());

    private final KubernetesClient client;
    private final String namespace;
    private volatile boolean leading;
    private volatile boolean shuttingDown;

    Leadership(KubernetesClient client, OperatorConfig config) {
        this.client = client;
        this.namespace = config.namespace();
    }

    @Produces
    @Singleton
    LeaderElectionConfiguration election(MeterRegistry registry) {
        Gauge.builder("hugepg.leader", () -> leading ? 1 : 0)
                .description("1 on the replica that reconciles, 0 on a standby")
                .register(registry);
        // Failover does not need the operator, so riding out a slow API server matters more than a short Lease.
        return LeaderElectionConfigurationBuilder.aLeaderElectionConfiguration(LEASE)
                .withLeaseNamespace(namespace)
                .withIdentity(identity)
                .withLeaseDuration(Duration.ofSeconds(30))
                .withRenewDeadline(Duration.ofSeconds(20))
                .withRetryPeriod(Duration.ofSeconds(2))
                .withLeaderCallbacks(new LeaderCallbacks(() -> leading = true, this::stepDown, leader -> {}))
                .build();
    }

    public boolean leading() {
        return leading && !shuttingDown;
    }

    /** Runs before the SDK's own observer, which stops the reconcilers and then the election. */
    void onShutdown(@Observes @Priority(1) ShutdownEvent event) {
        shuttingDown = true;
    }

    /**
     * Halts, since the SDK would now call System.exit: inside a shutdown that blocks until the kubelet kills the pod,
     * and outside one it lets passes finish beside the new leader's.
     */
    private void stepDown() {
        leading = false;
        if (shuttingDown) {
            release();
        } else {
            LOG.error("Lost the Lease, most likely because the API server is out of reach; restarting as a standby");
        }
        Runtime.getRuntime().halt(shuttingDown ? 0 : 1);
    }

    /** The SDK never gives the Lease up, which would leave the standby waiting for it to expire. */
    private void release() {
        try {
            Lease lease = client.leases().inNamespace(namespace).withName(LEASE).get();
            if (lease != null && identity.equals(lease.getSpec().getHolderIdentity())) {
                lease.getSpec().setHolderIdentity("");
                client.resource(lease).update();
                LOG.info("Gave up the Lease");
            }
        } catch (KubernetesClientException e) {
            LOG.warnf("Could not give up the Lease, so a standby takes over when it expires: %s", e.getMessage());
        }
    }
}
