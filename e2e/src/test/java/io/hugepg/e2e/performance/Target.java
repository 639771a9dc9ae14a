package io.hugepg.e2e.performance;

/** What a ratio of ours to the baseline should be. */
sealed interface Target {
    String text();

    String verdict(Comparison.Ratio ratio);

    record AtLeast(double bound) implements Target {
        @Override
        public String text() {
            return "at least " + bound + "×";
        }

        @Override
        public String verdict(Comparison.Ratio ratio) {
            return Target.verdict(ratio.value() >= bound, ratio.low() < bound && bound < ratio.high());
        }
    }

    record AtMost(double bound) implements Target {
        @Override
        public String text() {
            return "at most " + bound + "×";
        }

        @Override
        public String verdict(Comparison.Ratio ratio) {
            return Target.verdict(ratio.value() <= bound, ratio.low() < bound && bound < ratio.high());
        }
    }

    private static String verdict(boolean met, boolean close) {
        return (met ? "met" : "missed") + (close ? ", within the interval" : "");
    }

    /** The whole interval must lie this near to 1. */
    record Level(double tolerance) implements Target {
        @Override
        public String text() {
            return "1 ± " + tolerance;
        }

        @Override
        public String verdict(Comparison.Ratio ratio) {
            return Target.verdict(ratio.low() >= 1 - tolerance && ratio.high() <= 1 + tolerance, false);
        }
    }

    /** For a figure that only gives another its context. */
    record None() implements Target {
        @Override
        public String text() {
            return "none";
        }

        @Override
        public String verdict(Comparison.Ratio ratio) {
            return "for contrast";
        }
    }
}
