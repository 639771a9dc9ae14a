package io.hugepg.core.observed;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds in an instance's log why Postgres does not start. */
public final class StartupLog {
    private static final int LONGEST = 300;
    private static final int LINES_AFTER_CAUSE = 20;
    private static final String PROGRESS = "progress: ";

    /** Only the server's own start-up errors are quoted: any other line may hold a user's data. */
    private static final Pattern REFUSAL =
            Pattern.compile("(?:FATAL|PANIC): +((?:could not (?:map|create|load|access|open"
                    + "|write|locate|read)|configuration file|data directory|database files are|recovery aborted|private key)"
                    + ".*)");

    private static final Pattern RECOVERED = Pattern.compile("LOG: +(starting PostgreSQL|database system is ready)");

    /** Skips shared memory and semaphores, which give the same error when the disk is not full. */
    private static final Pattern NO_SPACE = Pattern.compile(
            "(?:FATAL: |PANIC: |\\[Errno 28]| error: )(?!.{0,80}(?:shared memory|semaphores)).{0,300}No space left on device");

    /** Errors that a restart cannot fix. */
    private static final Pattern DAMAGE = Pattern.compile(
            "(?:FATAL|PANIC): +(requested timeline \\d+ (?:does not contain minimum recovery point|is not a child)|could not locate (?:a valid|required) checkpoint record|could not find redo location|required WAL directory|WAL contains references to invalid pages|unexpected timeline ID)|INFO: data dir for the cluster is not empty, but (system ID is invalid)");

    private static final Pattern REPLAY_FAILED = Pattern.compile(
            "LOG: +startup process \\(PID \\d+\\) (?:exited with exit code 1|was terminated by signal 6)");

    /** Errors that a fresh copy of the data would not fix. */
    private static final Pattern NOT_THE_DATA = Pattern.compile(
            "(?:FATAL|PANIC): +(?:recovery aborted|could not restore file|out of memory|.{0,300}(?:quota exceeded|Permission denied|Too many open files|Read-only file system))");

    /** From {@code keeper.py}. */
    private static final String BAD_CONTROL_FILE = "pg_control is missing or corrupt";

    private static final Pattern MENDING =
            Pattern.compile("INFO: (?:running pg_rewind|(?:trying to )?bootstrap from|doing crash recovery)");

    private StartupLog() {}

    /** The last failure in the log, unless the server has got past it since. */
    public static Optional<ServerState.Failing> failure(String log) {
        Optional<ServerState.Failing> failure = Optional.empty();
        boolean badControlFile = false;
        boolean explained = false;
        // The log may begin between an error and the line that tells of the failed recovery.
        boolean whole = false;
        int lines = 0;
        for (String line : log.lines().toList()) {
            // A bad pg_control causes all later errors, until the data is replaced or the server opens.
            badControlFile = line.equals("hugepg: " + BAD_CONTROL_FILE)
                    || (badControlFile && !line.contains("is ready") && !line.contains("bootstrap from"));
            explained = NO_SPACE.matcher(line).find()
                    || NOT_THE_DATA.matcher(line).find()
                    || DAMAGE.matcher(line).find()
                    || (explained && !RECOVERED.matcher(line).find());
            whole |= RECOVERED.matcher(line).find() || ++lines > LINES_AFTER_CAUSE;
            Matcher refusal = REFUSAL.matcher(line);
            Matcher damage = DAMAGE.matcher(line);
            if (badControlFile) {
                failure = Optional.of(new ServerState.Failing(ServerState.Fault.DAMAGED, BAD_CONTROL_FILE));
            } else if (whole && !explained && REPLAY_FAILED.matcher(line).find()) {
                failure = Optional.of(new ServerState.Failing(
                        ServerState.Fault.RECOVERY_FAILED, "its recovery fails, and its log says why"));
            } else if (NO_SPACE.matcher(line).find()) {
                failure =
                        Optional.of(new ServerState.Failing(ServerState.Fault.VOLUME_FULL, "No space left on device"));
            } else if (damage.find()) {
                failure = Optional.of(new ServerState.Failing(
                        ServerState.Fault.DAMAGED,
                        Objects.requireNonNullElse(damage.group(1), "its data directory is incomplete")));
            } else if (MENDING.matcher(line).find()) {
                failure = failure.filter(last -> last.fault() == ServerState.Fault.VOLUME_FULL
                        || last.fault() == ServerState.Fault.PAGES_UNAVAILABLE);
            } else if (refusal.find()) {
                String cause = refusal.group(1);
                ServerState.Fault fault = cause.startsWith("could not map anonymous shared memory")
                        ? ServerState.Fault.PAGES_UNAVAILABLE
                        : ServerState.Fault.OTHER;
                failure = Optional.of(
                        new ServerState.Failing(fault, cause.substring(0, Math.min(LONGEST, cause.length()))));
            } else if (line.contains("exit code 137") || line.contains("terminated by signal 9")) {
                failure = Optional.of(new ServerState.Failing(
                        ServerState.Fault.OTHER,
                        "a process was killed, most likely for want of memory; raise spec.resources.limits.memory"));
            } else if (line.contains("system ID mismatch")) {
                failure = Optional.of(
                        new ServerState.Failing(ServerState.Fault.OTHER, "its volume holds another database"));
            } else if (RECOVERED.matcher(line).find()
                    && (line.contains("is ready")
                            || failure.stream()
                                    .anyMatch(last -> last.fault() == ServerState.Fault.PAGES_UNAVAILABLE
                                            || last.fault() == ServerState.Fault.RECOVERY_FAILED))) {
                // The segment is mapped before the server says that it is starting, and each recovery is judged afresh.
                failure = Optional.empty();
            }
        }
        return failure;
    }

    /** The progress of the restore container, from the last progress line in its log. */
    public static String restoring(String log) {
        return progress(log).map(words -> "its restore is " + words).orElse("it is restoring the backup");
    }

    /** What {@code progress.py} last printed. */
    public static Optional<String> progress(String log) {
        return log.lines()
                .filter(line -> line.startsWith(PROGRESS))
                .reduce((earlier, later) -> later)
                .map(line -> line.substring(PROGRESS.length(), Math.min(LONGEST, line.length())));
    }
}
