package io.hugepg.e2e.performance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.DoubleSupplier;

/** One measurement of ours, and the baseline's next to it in time. */
record Round(double ours, double baseline) {
    Round {
        assertThat(ours).as("our measurement").isPositive().isFinite();
        assertThat(baseline).as("the baseline's measurement").isPositive().isFinite();
    }

    /** How many rounds to run: {@code -Dperformance.rounds}, or else the row's own number. */
    static int count(int usual) {
        String typed = System.getProperty("performance.rounds", "" + usual).strip();
        assertThat(typed).as("performance.rounds, a number from 1 to 99").matches("[1-9][0-9]?");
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

    double ratio() {
        return ours / baseline;
    }
}
