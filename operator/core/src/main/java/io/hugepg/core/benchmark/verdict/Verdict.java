package io.hugepg.core.benchmark.verdict;

/** What one pool's benchmark showed, spelt as in the API. */
public enum Verdict {
    /** The intervals rule out a gap that matters. */
    NoPenalty,
    /** Huge pages are faster, by a gap that matters and is more than noise. */
    SmallPagePenalty,
    /** A penalty, with backends stuck on spinlocks on base pages. */
    SpinlockCollapse,
    /** The intervals neither show a gap that matters nor rule one out. */
    Inconclusive,
    /** The node had no huge pages to measure. */
    NoHugePages,
    Skipped,
    Failed
}
