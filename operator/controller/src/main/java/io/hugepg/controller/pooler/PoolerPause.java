package io.hugepg.controller.pooler;

import io.hugepg.controller.pki.Endpoint;
import io.hugepg.core.observed.PoolerView;
import io.hugepg.core.plan.step.Pause;
import java.io.IOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/**
 * One pause of all of a pooler's pods. Each has a thread, so that one that is slow holds up no other. A pod lets its
 * clients go by itself when another primary takes writes, or when the pause is no longer renewed.
 */
public final class PoolerPause implements AutoCloseable {
    private static final Duration RENEWAL = Duration.ofMillis(500);

    private final CountDownLatch connected;
    private final CountDownLatch drained;
    private final CountDownLatch released;
    private final CountDownLatch over = new CountDownLatch(1);
    private final Set<String> missed = new ConcurrentSkipListSet<>();
    private final Queue<PoolerView.OpenTransaction> open = new ConcurrentLinkedQueue<>();

    /** Begins it, for these pods by name. {@code successor} is the address of the next primary, or empty. */
    public PoolerPause(Map<String, Endpoint> pods, String successor, Executor threads) {
        connected = new CountDownLatch(pods.size());
        drained = new CountDownLatch(pods.size());
        released = new CountDownLatch(pods.size());
        pods.forEach((name, pod) -> threads.execute(() -> hold(name, pod, successor)));
    }

    /** Waits until every pod has answered, and returns the transactions that outlasted {@link Pause#TO_DRAIN}. */
    public List<PoolerView.OpenTransaction> awaitDrained() throws InterruptedException {
        drained.await();
        return List.copyOf(open);
    }

    /** The pods that could not be paused. */
    public Set<String> missed() {
        return missed;
    }

    /** Waits until every pod has seen the primary go, and so holds its clients by itself. */
    public void awaitPrimaryGone(Duration limit) throws InterruptedException {
        boolean unused = released.await(limit.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        over.countDown();
    }

    private void hold(String name, Endpoint pod, String successor) {
        Deque<CountDownLatch> ahead = new ArrayDeque<>(List.of(connected, drained, released));
        try (PoolerLink link = PoolerLink.open(pod)) {
            // No client is held while a pod that is away is waited for.
            ahead.pop().countDown();
            connected.await();
            PoolerView.Report report = link.pause(Pause.TO_DRAIN, successor);
            open.addAll(report.open());
            ahead.pop().countDown();
            while (report.state() == PoolerView.State.Paused) {
                report = over.await(RENEWAL.toMillis(), TimeUnit.MILLISECONDS) ? link.resume() : link.renew();
            }
        } catch (ConnectException notListening) {
            // It is starting or has just ended, so it has no clients.
        } catch (IOException e) {
            missed.add(name);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            ahead.forEach(CountDownLatch::countDown);
        }
    }
}
