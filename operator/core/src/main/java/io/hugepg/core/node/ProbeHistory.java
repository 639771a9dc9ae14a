package io.hugepg.core.node;

import io.hugepg.core.memory.PageSize;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A node's probes since it booted, and when the next is due.
 *
 * @param token the last request for a probe that was answered
 */
public record ProbeHistory(String bootId, String token, Optional<Reading> last, Optional<Failure> failure) {
    private static final Duration SOON = Duration.ofSeconds(5);
    private static final Duration WHILE_SHORT = Duration.ofMinutes(1);
    private static final Duration FIRST_BACK_OFF = Duration.ofSeconds(30);
    private static final Duration LONGEST_BACK_OFF = Duration.ofHours(1);

    /** The probes in a row that could not run. */
    public record Failure(Instant time, int count, String cause) {}

    /** What was true when a probe was started. */
    public record Start(Instant time, String token, Map<PageSize, Long> advertised, Map<PageSize, Long> inUse) {}

    public static ProbeHistory none(String bootId) {
        return new ProbeHistory(bootId, "", Optional.empty(), Optional.empty());
    }

    /** A reboot can change every fact. */
    public ProbeHistory since(String currentBootId) {
        return bootId.equals(currentBootId) ? this : none(currentBootId);
    }

    /** Counts the larger of the requests at the start and now, so that a pod that began or ended explains its pages. */
    public ProbeHistory succeeded(Start start, ProbeReport report, Map<PageSize, Long> inUseNow) {
        Map<PageSize, Long> inUse = new HashMap<>(start.inUse());
        inUseNow.forEach((size, pages) -> inUse.merge(size, pages, Math::max));
        Reading reading = new Reading(
                start.time(),
                report,
                start.advertised(),
                Map.copyOf(inUse),
                last.map(Reading::shortSizes).orElse(Set.of()));
        return new ProbeHistory(bootId, start.token(), Optional.of(reading), Optional.empty());
    }

    /** Keeps the last reading: it is still the best knowledge of this boot. */
    public ProbeHistory failed(Start start, Instant now, String cause) {
        int count = failure.map(Failure::count).orElse(0) + 1;
        return new ProbeHistory(bootId, start.token(), last, Optional.of(new Failure(now, count, cause)));
    }

    /**
     * When to probe next; possibly long ago.
     *
     * @param mappingFailedAt when the latest of the instances that now cannot map their pages began to fail
     */
    public Instant due(NodeFacts node, Optional<Instant> mappingFailedAt, Duration interval) {
        if (!node.token().isEmpty() && !node.token().equals(token)) {
            return Instant.EPOCH;
        }
        if (failure.isPresent()) {
            Duration backOff =
                    FIRST_BACK_OFF.multipliedBy(1L << Math.min(failure.get().count() - 1, 10));
            return failure.get().time().plus(shorter(backOff, LONGEST_BACK_OFF));
        }
        if (last.isEmpty()) {
            return Instant.EPOCH;
        }
        Reading reading = last.get();
        Set<PageSize> shortSizes = reading.shortSizes();
        if (!reading.advertised().equals(node.advertised())
                || shortSizes.stream().anyMatch(size -> reading.health(size) instanceof PoolHealth.Suspect)
                || mappingFailedAt.filter(reading.time()::isBefore).isPresent()) {
            return reading.time().plus(SOON);
        }
        boolean troubled = !shortSizes.isEmpty() || mappingFailedAt.isPresent();
        return reading.time().plus(troubled ? shorter(WHILE_SHORT, interval) : interval);
    }

    private static Duration shorter(Duration one, Duration other) {
        return one.compareTo(other) < 0 ? one : other;
    }
}
