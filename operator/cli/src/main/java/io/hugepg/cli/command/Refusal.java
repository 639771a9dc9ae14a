package io.hugepg.cli.command;

/** Ends a command with a message that gives the cause and the fix, and {@link Exit#ERROR}. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Refusal(String message) {
        super(message, null, false, false);
    }
}
