package io.hugepg.core.sizing;

import io.hugepg.core.settings.Libraries;
import io.hugepg.core.settings.Parameters;
import io.hugepg.core.settings.Settings;
import io.hugepg.core.status.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns what Postgres logged into problems, each with the field that caused it. */
final class Complaints {
    private static final Pattern LINE = Pattern.compile("([A-Z]+|postgres): +(.*)");
    private static final Pattern NAMED = Pattern.compile("(?:parameter(?: name)?|ALTER SYSTEM SET) \"([^\"]+)\"");
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]+)\"");

    private record Entry(String level, List<String> sentences, List<String> statements) {
        String text() {
            return String.join(" ", sentences);
        }
    }

    private Complaints() {}

    /** The errors of a run in which {@code LOG} lines are only information. */
    static List<Problem> errors(List<String> log, Settings settings) {
        return entries(log).stream()
                .filter(entry -> entry.level().matches("ERROR|FATAL|PANIC"))
                .map(entry -> problem(entry, settings))
                .toList();
    }

    /** Why Postgres did not start. It logs each fault of a configuration file, and only then gives up. */
    static List<Problem> refusal(List<String> log, Settings settings) {
        List<Entry> entries = entries(log);
        List<Entry> causes = entries.stream()
                .filter(entry -> !entry.text().matches("configuration file .* contains errors.*"))
                .filter(entry -> !entry.text().startsWith("database system is shut down"))
                .toList();
        return (causes.isEmpty() ? entries : causes)
                .stream().map(entry -> problem(entry, settings)).toList();
    }

    static String sentence(String text) {
        return text.endsWith(".") || text.endsWith("?") ? text : text + ".";
    }

    private static List<Entry> entries(List<String> log) {
        List<Entry> entries = new ArrayList<>();
        for (String line : log) {
            Matcher match = LINE.matcher(line);
            if (!match.matches()) {
                continue;
            }
            String level = match.group(1);
            String text = sentence(match.group(2).replaceFirst(" in file \".*\" line \\d+$", ""));
            if (level.matches("LOG|ERROR|FATAL|PANIC|postgres|WARNING")) {
                entries.add(new Entry(level, new ArrayList<>(List.of(text)), new ArrayList<>()));
            } else if (!entries.isEmpty() && level.matches("DETAIL|HINT|STATEMENT")) {
                Entry last = entries.get(entries.size() - 1);
                (level.equals("STATEMENT") ? last.statements() : last.sentences()).add(text);
            }
        }
        return entries.stream()
                .filter(entry -> !entry.level().equals("WARNING"))
                .toList();
    }

    private static Problem problem(Entry entry, Settings settings) {
        String text = entry.text();
        String message = "Postgres says: " + text;
        Optional<String> list = libraryList(text, settings);
        if (list.isPresent()) {
            return new Problem(
                    Parameters.field(list.get()),
                    message + " Correct the name, or set spec.image to an image that has the library.");
        }
        if (text.matches("(unrecognized|invalid) configuration parameter.*")) {
            message += " Correct the name, or remove it.";
        }
        String statement = String.join(" ", entry.statements());
        return new Problem(
                Stream.of(groups(NAMED, statement), groups(NAMED, text), implied(text), groups(QUOTED, text))
                        .flatMap(names -> names)
                        .map(name -> name.toLowerCase(Locale.ROOT))
                        .filter(name -> settings.parameters().containsKey(name)
                                || settings.clusterWide().parameters().containsKey(name))
                        .findFirst()
                        .map(Parameters::field)
                        .orElse(Parameters.FIELD),
                message);
    }

    /** The parameters behind the messages that name none. */
    private static Stream<String> implied(String text) {
        if (text.contains("cipher")) {
            return Stream.of("ssl_ciphers", "ssl_tls13_ciphers");
        }
        if (text.contains("SSL protocol version")) {
            return Stream.of("ssl_max_protocol_version");
        }
        return text.contains("ECDH") ? Stream.of("ssl_ecdh_curve", "ssl_groups") : Stream.empty();
    }

    private static Optional<String> libraryList(String text, Settings settings) {
        if (!text.matches("(could not (access file|load library)|incompatible library|access to library).*")) {
            return Optional.empty();
        }
        var files = groups(QUOTED, text).map(Complaints::stem).collect(Collectors.toSet());
        return Libraries.PARAMETERS.stream()
                .filter(name -> Libraries.split(settings.parameters().getOrDefault(name, "")).stream()
                        .map(Complaints::stem)
                        .anyMatch(files::contains))
                .findFirst();
    }

    private static String stem(String path) {
        return path.replaceFirst(".*/", "").replaceFirst("\\.so$", "");
    }

    private static Stream<String> groups(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(result -> result.group(1));
    }
}
