package io.hugepg.controller.runtime;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.hugepg.kube.fleet.Fleet;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import jakarta.inject.Singleton;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.ToDoubleFunction;

/** Gauges that belong to a resource, and go away with it. */
@Singleton
public final class ObjectGauges {
    private static final int MOST_REMEMBERED = 100;

    private final MeterRegistry registry;
    private final Map<String, Map<Id, Series>> published = new HashMap<>();

    /** The UIDs of the resources deleted last, for which a pass may still be running. */
    private final Deque<String> deleted = new ArrayDeque<>();

    public ObjectGauges(MeterRegistry registry) {
        this.registry = registry;
    }

    /** One series' value. One that {@code counts} is exposed as a counter, whose total is kept elsewhere. */
    public record Sample(String name, String description, Tags tags, double value, boolean counts) {
        public Sample(String name, String description, Tags tags, double value) {
            this(name, description, tags, value, false);
        }

        public static Sample counter(String name, String description, Tags tags, long total) {
            return new Sample(name, description, tags, (double) total, true);
        }
    }

    private record Id(String name, Tags tags) {}

    private record Series(Meter meter, AtomicReference<Sample> latest) {}

    /** Removes a deleted resource's series. A reconciler with no finalizer is not told of deletions, hence this watch. */
    public <P extends HasMetadata> EventSource<P, P> removal(EventSourceContext<P> context) {
        Class<P> kind = context.getPrimaryResourceClass();
        return new InformerEventSource<>(
                InformerEventSourceConfiguration.from(kind, kind)
                        .withName("gauges")
                        .withInformerListLimit(Fleet.PAGE)
                        .withSecondaryToPrimaryMapper(any -> Set.of())
                        .withOnDeleteFilter((owner, stateUnknown) -> {
                            remove(owner);
                            return false;
                        })
                        .build(),
                context);
    }

    private synchronized void remove(HasMetadata owner) {
        publish(owner, List.of());
        deleted.addLast(owner.getMetadata().getUid());
        if (deleted.size() > MOST_REMEMBERED) {
            deleted.removeFirst();
        }
    }

    /** Replaces all of the resource's series. */
    public synchronized void publish(HasMetadata owner, List<Sample> samples) {
        ObjectMeta meta = owner.getMetadata();
        if (!deleted.contains(meta.getUid())) {
            publish(owner.getKind() + "/" + meta.getNamespace() + "/" + meta.getName(), samples);
        }
    }

    /** Replaces all series under this key. One that stays is changed in place, so that no scrape misses it. */
    public synchronized void publish(String key, List<Sample> samples) {
        Map<Id, Series> old = new HashMap<>(published.getOrDefault(key, Map.of()));
        Map<Id, Series> next = new HashMap<>();
        for (Sample sample : samples) {
            Series series = next.computeIfAbsent(
                    new Id(sample.name(), sample.tags()),
                    id -> Objects.requireNonNullElseGet(old.remove(id), () -> register(sample)));
            series.latest().set(sample);
        }
        old.values().forEach(series -> registry.remove(series.meter()));
        if (next.isEmpty()) {
            published.remove(key);
        } else {
            published.put(key, next);
        }
    }

    private Series register(Sample first) {
        AtomicReference<Sample> latest = new AtomicReference<>(first);
        ToDoubleFunction<AtomicReference<Sample>> value =
                held -> Objects.requireNonNull(held.get()).value();
        Meter meter = first.counts()
                ? FunctionCounter.builder(first.name(), latest, value)
                        .description(first.description())
                        .tags(first.tags())
                        .register(registry)
                : Gauge.builder(first.name(), latest, value)
                        .description(first.description())
                        .tags(first.tags())
                        .register(registry);
        return new Series(meter, latest);
    }
}
