package io.hugepg.cli.command;

/** The exit codes. They are public interface. */
public final class Exit {
    public static final int OK = 0;
    /** The command could not do its job. */
    public static final int ERROR = 1;

    public static final int USAGE = 2;
    /** It did its job, and the answer is bad news: something does not fit, is not ready, or needs a change. */
    public static final int FINDINGS = 3;

    private Exit() {}
}
