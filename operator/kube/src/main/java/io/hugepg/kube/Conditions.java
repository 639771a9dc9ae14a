package io.hugepg.kube;

import io.hugepg.api.Condition;
import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A status's conditions, to and from findings. */
public final class Conditions {
    private Conditions() {}

    /** Each keeps its time of transition for as long as its status stays. */
    public static List<Condition> of(List<StatusCondition> findings, @Nullable List<Condition> old, long generation) {
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        return findings.stream()
                .map(finding -> new Condition(
                        finding.type(),
                        finding.truth().name(),
                        finding.reason().name(),
                        finding.message(),
                        generation,
                        find(old, finding.type())
                                .filter(before ->
                                        before.status().equals(finding.truth().name()))
                                .map(Condition::lastTransitionTime)
                                .orElse(now)))
                .toList();
    }

    public static Optional<Condition> find(@Nullable List<Condition> conditions, String type) {
        return Stream.ofNullable(conditions)
                .flatMap(List::stream)
                .filter(condition -> condition.type().equals(type))
                .findFirst();
    }

    public static boolean holds(@Nullable List<Condition> conditions, String type) {
        return find(conditions, type)
                .filter(condition -> condition.status().equals("True"))
                .isPresent();
    }

    /** A stored condition, without its time. */
    public static Optional<StatusCondition> finding(@Nullable List<Condition> conditions, String type) {
        return find(conditions, type)
                .flatMap(found -> Reason.parse(found.reason())
                        .map(reason -> new StatusCondition(
                                type, StatusCondition.Truth.valueOf(found.status()), reason, found.message())));
    }

    public static boolean hasReason(@Nullable List<Condition> conditions, String type, Reason reason) {
        return finding(conditions, type)
                .filter(found -> found.reason() == reason)
                .isPresent();
    }
}
