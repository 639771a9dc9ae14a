package io.hugepg.e2e.performance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;

/** One measurement of ours, and the baseline's next to it in time. */
record Round(double ours, double baseline) {
    Round {
        assertThat(ours).as("our measurement").isPositive().isFinite();
        assertThat(baseline).as("the baseline's measurement").isPositive().isFinite();
    }

    /** How many rounds to run: {@code -Dperformance.rounds}, or else the row's own number. */
    static int count(int usual) {
        String typed = System.getProperty("performance.rounds", "" + usual).strip();
        assertThat(typed).as("performance.rounds, a number from 1 to 999").matches("[1-9][0-9]{0,2}");
        return Integer.parseInt(typed);
    }

    /** The two take turns to go first, so that a drift in the machine's speed favours neither. */
    static Round inTurn(int round, DoubleSupplier ours, DoubleSupplier baseline) {
        if (round % 2 == 0) {
            return new Round(ours.getAsDouble(), baseline.getAsDouble());
        }
        double first = baseline.getAsDouble();
        return new Round(ours.getAsDouble(), first);
    }

    /** From a line of output that gives ours in this column, and the baseline's in the same column of its second half. */
    static Round read(String line, int column) {
        String[] figures = line.split(" ", -1);
        return new Round(Double.parseDouble(figures[column]), Double.parseDouble(figures[figures.length / 2 + column]));
    }

    /** On shared cores, our background work slows both sides alike. This gives the baseline its part back. */
    Round crediting(double shareOfCores) {
        return new Round(ours, baseline / (1 - shareOfCores));
    }

    /** Each side's geometric mean. */
    static Round mean(List<Round> rounds) {
        return new Round(mean(rounds, Round::ours), mean(rounds, Round::baseline));
    }

    private static double mean(List<Round> rounds, ToDoubleFunction<Round> side) {
        return Math.exp(
                rounds.stream().mapToDouble(side).map(Math::log).average().orElseThrow());
    }

    double ratio() {
        return ours / baseline;
    }

    static double seconds(Runnable work) {
        long began = System.nanoTime();
        work.run();
        return (System.nanoTime() - began) / 1e9;
    }
}
