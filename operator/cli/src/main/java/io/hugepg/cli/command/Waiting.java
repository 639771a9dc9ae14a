package io.hugepg.cli.command;

import java.time.Duration;
import picocli.CommandLine.Option;

/** The flags of a command that waits for its action, as a mixin. */
public final class Waiting {
    @Option(names = "--no-wait", description = "Returns once it has asked.")
    public boolean skipped;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            converter = Timeout.class,
            description = "How long to wait, such as 90s or 1h30m. The default is 24h. The action goes on regardless.")
    private Duration timeout = Duration.ofDays(1);

    public Deadline patience() {
        return new Deadline(timeout);
    }
}
