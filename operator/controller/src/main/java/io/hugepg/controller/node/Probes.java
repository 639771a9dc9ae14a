package io.hugepg.controller.node;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hugepg.api.HugePageNode;
import io.hugepg.controller.OperatorConfig;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.node.NodeFacts;
import io.hugepg.core.node.ProbeHistory;
import io.hugepg.core.node.ProbeHistory.Start;
import io.hugepg.kube.fleet.Fleet;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Starts probe pods, collects their outcome, and deletes them.
 *
 * <p>A probe ends only once the cached status names its pod, so a stale cache cannot start a second one. A pod from an
 * earlier life of the operator is deleted, and its probe is repeated.
 */
@Singleton
class Probes {
    /** How long a new pod may be missing from the cache. */
    private static final Duration CACHE_LAG = Duration.ofSeconds(30);

    private static final Duration IDLE = Duration.ofHours(1);

    private final Map<String, Flight> flights = new ConcurrentHashMap<>();
    private final KubernetesClient client;
    private final OperatorConfig operator;
    private final ProbeConfig config;
    private final Fleet fleet;
    private final Inspections inspections;
    private final ProbeSlots slots;

    /** A probe under way. Its pod belongs to the HugePageNode {@code ownerUid}, and goes if that is deleted. */
    private record Flight(String ownerUid, String podUid, String bootId, Start start) {}

    /** The record to store, and how soon to look again if no event comes first. */
    record Progress(ProbeRecord record, Duration next) {}

    Probes(
            KubernetesClient client,
            OperatorConfig operator,
            ProbeConfig config,
            Fleet fleet,
            Inspections inspections,
            ProbeSlots slots) {
        this.client = client;
        this.operator = operator;
        this.config = config;
        this.fleet = fleet;
        this.inspections = inspections;
        this.slots = slots;
    }

    Progress advance(HugePageNode resource, NodeFacts node, boolean inScope, Set<Pod> pods, Instant now) {
        String name = resource.getMetadata().getName();
        ProbeRecord record = inScope ? ProbeRecord.of(resource, node.bootId()) : ProbeRecord.none(node.bootId());
        Flight flight = flights.get(name);
        if (flight != null
                && (!inScope
                        || !flight.ownerUid().equals(resource.getMetadata().getUid())
                        || flight.podUid().equals(record.podUid())
                        || !flight.bootId().equals(node.bootId()))) {
            forget(name);
            flight = null;
        }
        ProbePod.Outcome outcome = null;
        for (Pod pod : pods) {
            if (flight != null && flight.podUid().equals(pod.getMetadata().getUid())) {
                outcome = ProbePod.outcome(pod, Duration.between(flight.start().time(), now));
            } else if (!pod.isMarkedForDeletion()) {
                client.resource(pod).withGracePeriod(0).delete();
            }
        }
        if (flight != null) {
            return collect(name, record, flight, outcome == null ? missing(flight, now) : outcome, now);
        }
        if (!inScope || !node.ready()) {
            return new Progress(record, IDLE);
        }
        Instant due = record.history().due(node, inspections.failedAt(name), config.interval());
        return due.isAfter(now) ? new Progress(record, Duration.between(now, due)) : start(resource, node, record, now);
    }

    void forget(String node) {
        flights.remove(node);
        slots.release(node);
    }

    private Progress start(HugePageNode resource, NodeFacts node, ProbeRecord record, Instant now) {
        String name = resource.getMetadata().getName();
        Start start = new Start(now, node.token(), node.advertised(), inUse(name));
        Pod wanted = ProbePod.render(
                resource, operator, fleet.site(operator.namespace()).limits());
        boolean asked = !node.token().equals(record.history().token());
        if (!slots.acquire(name, asked || !node.advertised().isEmpty())) {
            return new Progress(record, IDLE);
        }
        try {
            Pod pod = client.resource(wanted).create();
            flights.put(
                    name,
                    new Flight(
                            resource.getMetadata().getUid(), pod.getMetadata().getUid(), node.bootId(), start));
            return new Progress(record, CACHE_LAG);
        } catch (KubernetesClientException e) {
            slots.release(name);
            String cause = ProbePod.failed(
                            "its pod could not be created in " + operator.namespace(),
                            e.getStatus() == null
                                    ? e.getMessage()
                                    : e.getStatus().getMessage())
                    .cause();
            return new Progress(new ProbeRecord(record.history().failed(start, now, cause), null), CACHE_LAG);
        }
    }

    private Progress collect(String name, ProbeRecord record, Flight flight, ProbePod.Outcome outcome, Instant now) {
        ProbeHistory history;
        if (outcome instanceof ProbePod.Reported reported) {
            history = record.history().succeeded(flight.start(), reported.report(), inUse(name));
        } else if (outcome instanceof ProbePod.Failed failed) {
            history = record.history().failed(flight.start(), now, failed.cause());
        } else {
            return new Progress(record, CACHE_LAG);
        }
        return new Progress(new ProbeRecord(history, flight.podUid()), CACHE_LAG);
    }

    private static ProbePod.Outcome missing(Flight flight, Instant now) {
        return now.isBefore(flight.start().time().plus(CACHE_LAG))
                ? new ProbePod.Running()
                : new ProbePod.Failed("its pod was deleted before it reported");
    }

    /** An instance that says it has no pages counts too: its user could say so falsely, to keep others off the node. */
    private Map<PageSize, Long> inUse(String node) {
        return fleet.requestedPages(node);
    }
}
