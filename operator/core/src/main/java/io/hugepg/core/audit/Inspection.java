package io.hugepg.core.audit;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.node.ProbeReport;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code audit.sh} printed in one container. */
public record Inspection(
        List<Postmaster> servers, Optional<ProbeReport> node, Optional<PageSize> defaultPageSize, String machine) {
    private static final Pattern MAPPING = Pattern.compile("(\\p{XDigit}{1,15})-(\\p{XDigit}{1,15}) (\\S+) (.+)");

    /** Empty if the script did not run to its end. */
    public static Optional<Inspection> parse(String text) {
        if (!text.strip().endsWith("finished")) {
            return Optional.empty();
        }
        List<String> parts = List.of(text.split("(?m)^server$", -1));
        String node = parts.get(0);
        return Optional.of(new Inspection(
                parts.stream().skip(1).flatMap(part -> server(part).stream()).toList(),
                probe(node),
                facts(node, "default-size")
                        .flatMap(size -> PageSize.parse(size).stream())
                        .findFirst(),
                facts(node, "machine").findFirst().orElse("")));
    }

    private static Optional<ProbeReport> probe(String text) {
        try {
            return Optional.of(ProbeReport.parse(text));
        } catch (IllegalArgumentException hidden) {
            return Optional.empty();
        }
    }

    /** A process that is open to view, and has no data directory, only has Postgres's name. */
    private static Optional<Postmaster> server(String text) {
        Optional<Integer> major = facts(text, "major").findFirst().flatMap(Postmaster::major);
        if (major.isEmpty() && facts(text, "visible").findAny().isPresent()) {
            return Optional.empty();
        }
        Map<String, String> parameters =
                Assignments.inFile(facts(text, "setting").collect(Collectors.joining("\n")));
        parameters.putAll(Assignments.inCommand(facts(text, "argument").toList()));
        return Optional.of(new Postmaster(
                major,
                facts(text, "mapping")
                        .flatMap(line -> segment(line).stream())
                        .max(Comparator.comparing(Postmaster.Segment::size)),
                parameters,
                facts(text, "configured").findAny().isPresent()));
    }

    private static Optional<Postmaster.Segment> segment(String line) {
        Matcher match = MAPPING.matcher(line);
        if (!match.matches()) {
            return Optional.empty();
        }
        Bytes size = new Bytes(Long.parseLong(match.group(2), 16)).minus(new Bytes(Long.parseLong(match.group(1), 16)));
        return PageSize.parse(match.group(4))
                .map(pageSize ->
                        new Postmaster.Segment(size, pageSize, match.group(3).equals("/anon_hugepage")));
    }

    private static Stream<String> facts(String text, String key) {
        return text.lines()
                .filter(line -> (line + " ").startsWith(key + " "))
                .map(line -> line.substring(key.length()).strip());
    }
}
