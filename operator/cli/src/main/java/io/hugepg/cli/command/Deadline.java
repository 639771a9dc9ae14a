package io.hugepg.cli.command;

import java.time.Duration;
import java.time.Instant;

/** Paces a loop that polls, and ends it in time. */
public final class Deadline {
    private static final Duration POLL = Duration.ofMillis(500);

    private final Duration limit;
    private final Instant deadline;

    public Deadline(Duration limit) {
        this.limit = limit;
        this.deadline = Instant.now().plus(limit);
    }

    /** Throws a {@link Refusal} that tells how things stand, once the time is up. */
    public void pause(String standing) {
        if (Instant.now().isAfter(deadline)) {
            throw new Refusal("Stopped waiting after " + limit.toSeconds() + " seconds. " + standing);
        }
        try {
            Thread.sleep(POLL.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Refusal("Interrupted. " + standing);
        }
    }
}
