package io.hugepg.controller.reserve;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.hugepg.api.HugePagePool;
import io.hugepg.controller.runtime.Leadership;
import io.hugepg.controller.runtime.PassFailures;
import io.hugepg.core.reserve.PoolLedger;
import io.hugepg.core.reserve.PoolPlan;
import io.hugepg.core.reserve.PoolPlanner;
import io.hugepg.core.reserve.PoolSnapshot;
import io.micrometer.core.instrument.Counter;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/**
 * Reconciles all HugePagePools in one loop on the leader: they share the rule that one kubelet restarts at a time, and a
 * pool that is deleted still has pages to give back. At rest a pass reads only caches.
 */
@Singleton
final class PoolReconciler {
    private static final Logger LOG = Logger.getLogger(PoolReconciler.class);
    private static final Duration AT_REST = Duration.ofSeconds(1);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(10);

    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "pools"));
    private final Parts parts;
    private final SharedIndexInformer<HugePagePool> pools;
    private final Counter failures;

    /** Whether nodes may have marks. It is cleared once there is no pool and they have none. */
    private boolean marked = true;

    private Instant notBefore = Instant.EPOCH;

    /** The parts of a pass. */
    @Singleton
    record Parts(
            Leadership leadership,
            PoolObserver observer,
            PoolLedgerStore ledger,
            NodeMarks marks,
            Agent agent,
            PoolReporter reporter) {}

    PoolReconciler(KubernetesClient client, Parts parts, PassFailures failures) {
        this.parts = parts;
        this.pools =
                client.resources(HugePagePool.class).runnableInformer(0).exceptionHandler((started, failure) -> true);
        this.failures = failures.counter("hugepagepool");
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The informer retries for ever, and a pass logs its own failures.
    void start(@Observes StartupEvent event) {
        pools.start();
        timer.scheduleWithFixedDelay(this::guarded, 0, 1, TimeUnit.SECONDS);
    }

    @PreDestroy
    void stop() {
        timer.shutdownNow();
        pools.stop();
    }

    private void guarded() {
        try {
            if (parts.leadership().leading()
                    && pools.hasSynced()
                    && Instant.now().isAfter(notBefore)) {
                pass(pools.getStore().list());
            }
        } catch (RuntimeException e) {
            failures.increment();
            notBefore = Instant.now().plus(AFTER_FAILURE);
            LOG.error("Reconciling the HugePagePools failed", e);
        }
    }

    private void pass(List<HugePagePool> all) {
        PoolLedger ledger = parts.ledger().read();
        if (all.isEmpty() && ledger.equals(PoolLedger.EMPTY) && !marked) {
            return;
        }
        PoolSnapshot seen = parts.observer().observe(all, ledger);
        PoolPlan plan = PoolPlanner.plan(seen);
        parts.ledger().write(plan.ledger());
        parts.marks().apply(plan);
        parts.agent().run(plan, seen.agent());
        parts.reporter().report(all, plan);
        notBefore = plan.ledger().change() == null ? Instant.now().plus(AT_REST) : Instant.EPOCH;
        marked = !all.isEmpty() || parts.marks().any();
    }
}
