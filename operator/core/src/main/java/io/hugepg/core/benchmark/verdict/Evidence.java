package io.hugepg.core.benchmark.verdict;

import static java.util.stream.Collectors.toSet;

import io.hugepg.core.benchmark.Arm;
import io.hugepg.core.benchmark.Measurement;
import io.hugepg.core.benchmark.Run;
import io.hugepg.core.text.Excerpt;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The arms of a measurement that count. Without a base arm, none does.
 *
 * @param voided for each of the others, a clause that says why not
 */
record Evidence(Optional<Arm> base, List<Arm> huge, List<String> voided) {

    private static final int REASON_LENGTH = 300;

    static Evidence of(Measurement measurement) {
        Optional<Arm> first =
                measurement.arms().stream().filter(arm -> !arm.huge()).findFirst();
        Optional<String> fatal =
                first.isEmpty() ? Optional.of("the Job reported no base page arm") : flaw(first.get(), first.get());
        if (fatal.isPresent()) {
            return new Evidence(Optional.empty(), List.of(), List.of(fatal.get()));
        }
        Arm base = first.orElseThrow();
        List<Arm> huge = new ArrayList<>();
        List<String> voided = new ArrayList<>();
        measurement.arms().stream()
                .filter(Arm::huge)
                .forEach(arm -> flaw(arm, base).ifPresentOrElse(voided::add, () -> huge.add(arm)));
        return new Evidence(first, List.copyOf(huge), List.copyOf(voided));
    }

    /** The runs of {@code arm} in the rounds that {@code other} ran too, in order. */
    static List<Run> sharedRounds(Arm arm, Arm other) {
        Set<Integer> rounds = rounds(other);
        return arm.runs().stream()
                .filter(run -> rounds.contains(run.round()))
                .sorted(Comparator.comparingInt(Run::round))
                .toList();
    }

    private static Set<Integer> rounds(Arm arm) {
        return arm.runs().stream().map(Run::round).collect(toSet());
    }

    private static Optional<String> flaw(Arm arm, Arm base) {
        String why = arm.voided();
        if (why == null) {
            if (arm.runs().stream().anyMatch(run -> !(run.tps() > 0 && Double.isFinite(run.tps())))) {
                why = "a run reported no throughput";
            } else if (rounds(arm).size() < arm.runs().size()) {
                why = "a round was reported twice";
            } else if (sharedRounds(arm, base).size() < 2) {
                why = "an interval needs at least two rounds";
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(
                "the " + arm.pageSize() + " arm is void (" + Wording.clause(Excerpt.line(why, REASON_LENGTH)) + ")");
    }
}
