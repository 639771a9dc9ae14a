package io.hugepg.core.sizing;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.settings.Hba;
import io.hugepg.core.settings.Ident;
import io.hugepg.core.settings.Settings;
import io.hugepg.core.sizing.SizingOutcome.Refused;
import io.hugepg.core.sizing.SizingOutcome.Retry;
import io.hugepg.core.sizing.SizingOutcome.Sized;
import io.hugepg.core.status.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads what {@code size.sh} printed: for each step a line {@code == NAME STATUS}, and then its output. */
public final class SizingReport {
    private static final int OLDEST_POSTGRES = 17;
    private static final int PATRONI = 4;

    /** Twice a termination message, to which the kubelet may add words of its own. */
    private static final int LONGEST = 8192;

    private static final Pattern HEADER = Pattern.compile("== (\\w+) (\\d{1,3})");
    private static final Pattern POSTGRES_VERSION = Pattern.compile("\\(PostgreSQL\\) (\\d{1,3})");
    private static final Pattern PATRONI_VERSION = Pattern.compile("(?m)^patroni\\S* (\\d{1,3})\\.");
    private static final Pattern PGBACKREST_VERSION = Pattern.compile("pgBackRest (\\d{1,2})\\.(\\d{1,2})");
    private static final Pattern MEBIBYTES = Pattern.compile("(?m)^(\\d{1,10})$");
    private static final Pattern LINE_ERROR = Pattern.compile("(\\d{1,4})\t(.*)");
    private static final Pattern SHORTAGE = Pattern.compile(
            "No space left on device|out of memory|Cannot allocate memory|terminated by signal|Too many open files");

    private record Step(int status, List<String> lines) {
        String text() {
            return String.join("\n", lines);
        }

        /** Whether the node failed it, and not the spec. */
        boolean starved() {
            String unquoted = text().replaceAll("\".*\"", "");
            return status > 128 || (status != 0 && SHORTAGE.matcher(unquoted).find());
        }

        Optional<Long> number(Pattern pattern) {
            Matcher match = pattern.matcher(text());
            return status == 0 && match.find() ? Optional.of(Long.parseLong(match.group(1))) : Optional.empty();
        }
    }

    private static final Step MISSING = new Step(-1, List.of());

    private final Map<String, Step> steps = new HashMap<>();

    private SizingReport(String text) {
        List<String> lines = new ArrayList<>();
        for (String line : text.lines().toList()) {
            Matcher header = HEADER.matcher(line);
            if (header.matches()) {
                lines = new ArrayList<>();
                steps.put(header.group(1), new Step(Integer.parseInt(header.group(2)), lines));
            } else if (!line.isBlank()) {
                lines.add(line);
            }
        }
    }

    public static SizingOutcome read(SizingRequest request, String text) {
        if (text.length() > LONGEST) {
            return badImage(request, "printed more than " + LONGEST + " characters in the sizing Job");
        }
        SizingReport report = new SizingReport(text);
        for (String name : List.of("postgres", "patroni", "initdb", "size", "checks")) {
            Step step = report.step(name);
            if (step.starved()) {
                return new Retry(("The sizing Job's step " + name + " was killed or ran out of resources (status "
                                + step.status() + "). " + String.join(" ", step.lines()))
                        .strip());
            }
        }
        if (!report.steps.keySet().containsAll(List.of("postgres", "patroni", "initdb"))) {
            return incomplete();
        }
        return report.imageFault().map(fault -> badImage(request, fault)).orElseGet(() -> report.answer(request));
    }

    /** Refuses the image. The fault continues a sentence that starts with its name. */
    public static SizingOutcome badImage(SizingRequest request, String fault) {
        return new Refused(List.of(new Problem(
                "spec.image",
                Complaints.sentence("The image " + request.image() + " " + fault) + " Use an image that has bash,"
                        + " PostgreSQL " + OLDEST_POSTGRES + " or later and Patroni " + PATRONI
                        + " on its PATH, and a name for the user that it runs as.")));
    }

    private Step step(String name) {
        return steps.getOrDefault(name, MISSING);
    }

    private Optional<String> imageFault() {
        Optional<Long> major = step("postgres").number(POSTGRES_VERSION);
        Optional<Long> patroni = step("patroni").number(PATRONI_VERSION);
        if (major.isEmpty()) {
            return Optional.of("has no working postgres command");
        }
        if (major.get() < OLDEST_POSTGRES) {
            return Optional.of("has PostgreSQL " + major.get());
        }
        if (patroni.isEmpty()) {
            return Optional.of("has no working patroni command");
        }
        if (patroni.get() < PATRONI) {
            return Optional.of("has Patroni " + patroni.get());
        }
        Step initdb = step("initdb");
        return initdb.status() == 0
                ? Optional.empty()
                : Optional.of("cannot run initdb: " + String.join(" ", initdb.lines()));
    }

    private SizingOutcome answer(SizingRequest request) {
        Settings settings = request.settings();
        Set<Problem> problems = new LinkedHashSet<>();
        if (step("size").status() != 0) {
            problems.addAll(Complaints.refusal(step("size").lines(), settings));
        }
        problems.addAll(Complaints.errors(step("checks").lines(), settings));
        for (String line : step("hba").lines()) {
            Matcher error = LINE_ERROR.matcher(line);
            if (error.matches()) {
                problems.add(new Problem(
                        Hba.field(Integer.parseInt(error.group(1)), settings.hba()),
                        "Postgres says: " + Complaints.sentence(error.group(2))
                                + " A line reads like: hostssl DATABASE USER ADDRESS METHOD."));
            }
        }
        step("ident").lines().stream()
                .map(LINE_ERROR::matcher)
                .filter(Matcher::matches)
                .forEach(error -> problems.add(new Problem(
                        Ident.FIELD + "[" + (Integer.parseInt(error.group(1)) - 1) + "]",
                        "Postgres says: " + Complaints.sentence(error.group(2))
                                + " A line reads like: MAP SYSTEM-NAME ROLE.")));
        if (!problems.isEmpty()) {
            return new Refused(List.copyOf(problems));
        }
        Optional<Long> mebibytes = step("size").number(MEBIBYTES).filter(size -> size > 0);
        // Without its end the report was cut off, and a name that needs a restart may be missing.
        if (mebibytes.isEmpty()
                || List.of("checks", "hba", "restart", "end").stream()
                        .anyMatch(name -> step(name).status() != 0)) {
            return incomplete();
        }
        return new Sized(new Sizing(
                step("postgres").number(POSTGRES_VERSION).orElseThrow().intValue(),
                Bytes.mebi(mebibytes.get()),
                Set.copyOf(step("restart").lines()),
                step("collations").lines().stream()
                        .filter(line -> line.matches("[ci]\t[0-9.]{1,32}"))
                        .collect(Collectors.toMap(
                                line -> line.substring(0, 1), line -> line.substring(2), (first, later) -> first)),
                pgBackRest()));
    }

    private @Nullable Integer pgBackRest() {
        Matcher version = PGBACKREST_VERSION.matcher(step("pgbackrest").text());
        return version.find()
                ? Integer.valueOf(Integer.parseInt(version.group(1)) * 100 + Integer.parseInt(version.group(2)))
                : null;
    }

    private static SizingOutcome incomplete() {
        return new Retry("The sizing Job ended without a complete answer.");
    }
}
