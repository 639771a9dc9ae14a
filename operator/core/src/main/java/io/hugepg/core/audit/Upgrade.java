package io.hugepg.core.audit;

/** The answer to "can I upgrade the kernel?", over all that an audit found. */
public record Upgrade(Answer answer, String reason) {
    public enum Answer {
        YES,
        NOT_PROVEN,
        NOT_YET
    }

    /** {@code fromSpecs} of the instances were not seen running. */
    public static Upgrade judge(long exposed, long unknown, long fromSpecs, boolean sawEverything) {
        if (exposed + unknown > 0) {
            return new Upgrade(
                    Answer.NOT_YET,
                    exposed + " would be exposed" + (unknown > 0 ? ", and " + unknown + " may be" : "")
                            + ". Huge pages rule that out.");
        }
        if (fromSpecs > 0 || !sawEverything) {
            return new Upgrade(
                    Answer.NOT_PROVEN,
                    "None of these seems exposed, but "
                            + (fromSpecs > 0
                                    ? fromSpecs + " could be judged only from specs."
                                    : "the audit could not see everything."));
        }
        return new Upgrade(Answer.YES, "None of these would be exposed to the regression.");
    }
}
