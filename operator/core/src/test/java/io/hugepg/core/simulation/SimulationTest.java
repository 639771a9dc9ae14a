package io.hugepg.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.plan.Planner;
import io.hugepg.core.plan.operation.Operation;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The planner against random histories. docs/internals/architecture.md says how to replay one, and how to search further. */
class SimulationTest {
    private static final int HISTORIES = 10_000;
    private static final int FEWEST_VISITS = 20;

    @Test
    void everyHistoryKeepsThePromisesAndConverges() {
        long first = Long.getLong("simulation.first", 0);

        Map<String, Long> visits = LongStream.range(first, first + Long.getLong("simulation.histories", HISTORIES))
                .parallel()
                .mapToObj(seed -> History.play(seed, Planner::plan))
                .flatMap(world -> Stream.concat(world.reached.stream().map(Reached::name), world.struck.stream()))
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));

        assertThat(visits)
                .containsOnlyKeys(statesToReach())
                .allSatisfy((state, histories) -> assertThat(histories)
                        .as("histories that reach %s", state)
                        .isGreaterThanOrEqualTo(FEWEST_VISITS));
    }

    /** A new kind of operation fails the test until histories reach each of its phases. */
    private static List<String> statesToReach() {
        Stream<String> faults = Operation.kinds().stream()
                .flatMap(kind -> kind.phases().stream().map(phase -> " in " + kind.kind() + " " + phase.name()))
                .flatMap(phase -> Stream.of("the operator dies" + phase, "the ledger is lost" + phase));
        return Stream.concat(Stream.of(Reached.values()).map(Reached::name), faults)
                .toList();
    }

    @Test
    void replay() {
        long seed = Long.getLong("simulation.seed", 0);

        String trace = History.play(seed, Planner::plan).trace.toString();

        assertThat(History.play(seed, Planner::plan).trace).hasToString(trace);
        if (System.getProperty("simulation.seed") != null) {
            System.out.println(trace);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aPlannerThatBreaksARuleIsCaught(Sabotage sabotage) {
        assertThat(LongStream.range(0, HISTORIES).anyMatch(seed -> breaksItsPromise(sabotage, seed)))
                .as("whether a history breaks %s", sabotage.breaks)
                .isTrue();
    }

    /** A sabotaged planner may break another promise first, which shows nothing about the check of its own. */
    private static boolean breaksItsPromise(Sabotage sabotage, long seed) {
        try {
            History.play(seed, sabotage::plan);
            return false;
        } catch (Violation caught) {
            return caught.promise == sabotage.breaks;
        }
    }
}
