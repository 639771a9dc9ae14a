package io.hugepg.core.reserve;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;

/** One run of {@code pool-agent.sh}, a step at a time. It checks what must hold whenever it changes a node. */
final class SimulatedAgent {
    final AgentOrder order;
    final SimulatedHost host;
    AgentRun run;

    private int step;
    private long granted;

    SimulatedAgent(AgentOrder order, SimulatedHost host) {
        this.order = order;
        this.host = host;
        this.run = new AgentRun.Running(order.id(), Duration.ZERO);
    }

    boolean running() {
        return run instanceof AgentRun.Running;
    }

    /** A kubelet that is down reports nothing. */
    AgentRun observed() {
        return host.down ? new AgentRun.Running(order.id(), Duration.ZERO) : run;
    }

    void crash() {
        run = new AgentRun.Failed(order.id(), "it was killed");
    }

    void advance(long ceiling) {
        AgentOrder.Resize resize = order.resize().orElse(null);
        if (!running() || (step == 0 && host.down)) {
            return;
        }
        if (resize == null && step++ == 0) {
            // An inspection takes long enough to be killed.
            return;
        }
        if (resize == null
                || (step == 0
                        && (host.pool != resize.found()
                                || (resize.target() < host.pool
                                        && resize.target()
                                                < host.inUse() - host.requested(SimulatedHost.SIZE.resourceName()))))) {
            end("inspected");
            return;
        }
        switch (step++) {
            case 0 -> {
                assertThat(resize.target()).as("the ceiling").isLessThanOrEqualTo(Math.max(host.pool, ceiling));
                setPool(resize, resize.target());
                granted = host.pool;
            }
            case 1 -> {
                if (granted < resize.least()) {
                    setPool(resize, resize.found());
                    end("denied");
                } else if (granted == resize.advertised()) {
                    host.persisted = host.pool > host.base ? host.pool : 0;
                    end("resized");
                } else {
                    restart();
                }
            }
            case 2 -> kubeletStarts();
            case 3 -> {
                if (host.down) {
                    setPool(resize, resize.found());
                    restart();
                } else {
                    end("resized");
                }
            }
            default -> {
                kubeletStarts();
                end(host.down ? "lost" : "restored");
            }
        }
    }

    private void setPool(AgentOrder.Resize resize, long pages) {
        if (pages < host.pool) {
            assertThat(pages).as("pages in use").isGreaterThanOrEqualTo(host.inUse());
            assertThat(pages).as("pages of others").isGreaterThanOrEqualTo(host.foreign);
        }
        host.pool = Math.min(pages, Math.max(host.pool, host.obtainable));
        host.base = resize.base();
        host.set = host.pool;
    }

    private void restart() {
        host.persisted = host.pool > host.base ? host.pool : 0;
        host.down = true;
        host.restarts++;
    }

    private void kubeletStarts() {
        host.startKubelet();
        assertThat(host.requested("memory") + host.advertised)
                .as("memory that pods request")
                .isLessThanOrEqualTo(SimulatedHost.MEMORY);
    }

    private void end(String result) {
        run = new AgentRun.Reported(
                order.id(), AgentReport.parse(host.report(result, granted)).orElseThrow());
    }
}
