package io.hugepg.e2e.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** How a command ended. */
public record Outcome(String command, int exit, String out, String err) {
    private static final Duration LIMIT = Duration.ofMinutes(10);

    /** What the command printed, trimmed. Fails the test unless it succeeded. */
    public String ok() {
        if (exit != 0) {
            throw new AssertionError("%s exited %d:%n%s%s".formatted(command, exit, out, err));
        }
        return out.strip();
    }

    /** What the command printed on both streams. Fails the test if it succeeded. */
    public String refusal() {
        if (exit == 0) {
            throw new AssertionError("%s should have failed, but printed:%n%s%s".formatted(command, out, err));
        }
        return (out + err).strip();
    }

    /** Runs a command in the repository's root. Files stand in for pipes, which a daemon could keep open. */
    static Outcome of(List<String> command, String input) {
        return of(command, input, LIMIT);
    }

    static Outcome of(List<String> command, String input, Duration limit) {
        try {
            Path directory = Files.createTempDirectory("hugepg-e2e");
            Path in = Files.writeString(directory.resolve("in"), input);
            Path out = directory.resolve("out");
            Path err = directory.resolve("err");
            try {
                Process process = new ProcessBuilder(command)
                        .directory(Lab.ROOT.toFile())
                        .redirectInput(in.toFile())
                        .redirectOutput(out.toFile())
                        .redirectError(err.toFile())
                        .start();
                String line = String.join(" ", command);
                return new Outcome(line, finish(process, line, limit), Files.readString(out), Files.readString(err));
            } finally {
                for (Path path : List.of(in, out, err, directory)) {
                    Files.deleteIfExists(path);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static int finish(Process process, String line, Duration limit) {
        try {
            if (!process.waitFor(limit.toMinutes(), TimeUnit.MINUTES)) {
                throw new AssertionError(line + " ran for more than " + limit.toMinutes() + " minutes");
            }
            return process.exitValue();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError(line + " was interrupted", e);
        } finally {
            process.destroyForcibly();
        }
    }
}
