package io.hugepg.e2e.performance;

/** What a ratio of ours to the baseline should be. */
sealed interface Target {
    String text();

    String verdict(double ratio);

    record AtLeast(double bound) implements Target {
        @Override
        public String text() {
            return "at least " + bound + "×";
        }

        @Override
        public String verdict(double ratio) {
            return ratio >= bound ? "met" : "missed";
        }
    }

    record AtMost(double bound) implements Target {
        @Override
        public String text() {
            return "at most " + bound + "×";
        }

        @Override
        public String verdict(double ratio) {
            return ratio <= bound ? "met" : "missed";
        }
    }

    /** For a figure that only gives another its context. */
    record None() implements Target {
        @Override
        public String text() {
            return "none";
        }

        @Override
        public String verdict(double ratio) {
            return "for contrast";
        }
    }
}
