package io.hugepg.controller.reserve;

import io.hugepg.api.HugePagePool;
import io.hugepg.api.HugePagePoolStatus;
import io.hugepg.controller.kubernetes.Events;
import io.hugepg.controller.kubernetes.Statuses;
import io.hugepg.controller.runtime.ObjectGauges;
import io.hugepg.controller.runtime.ObjectGauges.Sample;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.reserve.PoolPlan;
import io.hugepg.core.reserve.PoolStatus;
import io.hugepg.core.status.Progress;
import io.hugepg.kube.Conditions;
import io.micrometer.core.instrument.Tags;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Writes the pools' statuses, metrics and Events. */
@Singleton
final class PoolReporter {
    private static final Logger LOG = Logger.getLogger(PoolReporter.class);

    private final Statuses statuses;
    private final Events events;
    private final ObjectGauges gauges;

    PoolReporter(Statuses statuses, Events events, ObjectGauges gauges) {
        this.statuses = statuses;
        this.events = events;
        this.gauges = gauges;
    }

    void report(List<HugePagePool> pools, PoolPlan plan) {
        Map<String, HugePagePool> byName = pools.stream()
                .collect(Collectors.toMap(pool -> pool.getMetadata().getName(), pool -> pool));
        for (PoolPlan.Notice notice : plan.notices()) {
            Optional.ofNullable(byName.get(notice.pool()))
                    .ifPresentOrElse(
                            pool -> events.announce(
                                    pool, new Step.RecordEvent(notice.warning(), notice.reason(), notice.message())),
                            () -> LOG.infof("The deleted HugePagePool %s: %s", notice.pool(), notice.message()));
        }
        gauges.publish(
                "hugepagepools",
                plan.statuses().stream().flatMap(PoolReporter::samples).toList());
        plan.statuses().forEach(status -> write(Objects.requireNonNull(byName.get(status.pool())), status));
    }

    private void write(HugePagePool pool, PoolStatus found) {
        long generation = pool.getMetadata().getGeneration();
        var status = new HugePagePoolStatus(
                generation,
                found.nodes().stream()
                        .map(line -> new HugePagePoolStatus.NodePages(
                                line.name(),
                                line.pages(),
                                line.wanted(),
                                line.added(),
                                line.state().map(Progress.Unsettled::message).orElse(null)))
                        .toList(),
                Conditions.of(found.conditions(), pool.getStatus().conditions(), generation));
        if (!status.equals(pool.getStatus())) {
            statuses.replace(pool, status);
        }
    }

    private static Stream<Sample> samples(PoolStatus status) {
        Tags tags = Tags.of("hugepagepool", status.pool());
        return Stream.of(
                sample("ready", "1 if the pool is Ready", tags, status.progress() instanceof Progress.Settled ? 1 : 0),
                sample(
                        "pages",
                        "Pages on its nodes",
                        tags,
                        status.nodes().stream()
                                .mapToLong(PoolStatus.Line::pages)
                                .sum()),
                sample(
                        "pages.wanted",
                        "Pages that the spec or the databases ask for",
                        tags,
                        status.nodes().stream()
                                .mapToLong(PoolStatus.Line::wanted)
                                .sum()),
                sample(
                        "pages.added",
                        "Pages that hugepg has added",
                        tags,
                        status.nodes().stream()
                                .mapToLong(PoolStatus.Line::added)
                                .sum()),
                sample(
                        "state",
                        "1, with the reason of Ready as a label",
                        tags.and("reason", status.conditions().get(0).reason().name()),
                        1));
    }

    private static Sample sample(String name, String description, Tags tags, long value) {
        return new Sample("hugepg.hugepagepool." + name, description, tags, (double) value);
    }
}
