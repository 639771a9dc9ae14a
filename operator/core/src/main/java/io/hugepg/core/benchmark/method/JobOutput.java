package io.hugepg.core.benchmark.method;

import io.hugepg.core.benchmark.Arm;
import io.hugepg.core.benchmark.Machine;
import io.hugepg.core.benchmark.Measurement;
import io.hugepg.core.benchmark.Method;
import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.text.Excerpt;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what {@code benchmark.sh} printed. The image is the user's, so any of it may be wrong. */
public final class JobOutput {
    /** The script prints under 3 kB a run, which leaves room for 30 rounds of ten arms. */
    public static final int MOST_BYTES = 1 << 20;

    private static final Pattern DONE = Pattern.compile("^done ([0-9]{1,4})$", Pattern.MULTILINE);
    private static final Pattern CHOSEN = Pattern.compile("\\[(\\w+)]");
    private static final Pattern VERSION = Pattern.compile("\\(PostgreSQL\\) ([0-9][0-9a-z.]*)");
    private static final Pattern QUOTA = Pattern.compile("([1-9][0-9]{0,11}) ([1-9][0-9]{0,11})");
    private static final String ERROR = "error ";

    /** The outcome of reading a Job's whole log. */
    public sealed interface Reading {}

    /** Every run is there, or its arm is voided. */
    public record Complete(Measurement measurement) implements Reading {}

    /** There is no result; {@code cause} is one or two whole sentences. */
    public record Broken(String cause) implements Reading {}

    private JobOutput() {}

    /** How many runs are over, from the whole log or its last lines. Those of an abandoned arm count too. */
    public static int runsDone(String log) {
        Matcher done = DONE.matcher(log).region(Math.max(0, log.length() - MOST_BYTES), log.length());
        return done.results()
                .mapToInt(line -> Integer.parseInt(line.group(1)))
                .max()
                .orElse(0);
    }

    public static Reading read(Method method, NodeView node, String log) {
        try {
            return new Complete(measurement(method, node, finished(method, log)));
        } catch (Unreadable e) {
            return new Broken(String.valueOf(e.getMessage()));
        }
    }

    private static List<String> finished(Method method, String log) throws Unreadable {
        if (log.length() > MOST_BYTES || log.getBytes(StandardCharsets.UTF_8).length > MOST_BYTES) {
            throw new Unreadable("The Job printed more than " + new Bytes(MOST_BYTES)
                    + ", which the benchmark never does. Check its image.");
        }
        List<String> lines = log.lines().filter(line -> !line.isBlank()).toList();
        if (lines.isEmpty()) {
            throw new Unreadable("The Job printed nothing.");
        }
        Optional<String> error =
                lines.stream().filter(line -> line.startsWith(ERROR)).reduce((first, last) -> last);
        if (error.isPresent()) {
            throw new Unreadable(sentence(error.get().substring(ERROR.length())));
        }
        String last = lines.get(lines.size() - 1);
        if (!last.equals("end")) {
            throw new Unreadable("The Job's output stops after " + Math.min(runsDone(log), method.runs()) + " of "
                    + method.runs() + " runs, at \"" + Excerpt.line(last, 120) + "\".");
        }
        return lines;
    }

    private static Measurement measurement(Method method, NodeView node, List<String> lines) throws Unreadable {
        Map<String, ArmOutput> outputs = new LinkedHashMap<>();
        outputs.put("0", new ArmOutput(method, Optional.empty()));
        method.hugePages().stream()
                .sorted(Comparator.comparing(HugePages::size))
                .forEach(pages -> outputs.put(
                        Long.toString(JobInput.key(pages.size())), new ArmOutput(method, Optional.of(pages))));
        OutputFields facts = new OutputFields();
        for (String line : lines) {
            String[] words = line.split(" ", 3);
            String subject = word(words, 1);
            String rest = word(words, 2);
            switch (words[0]) {
                case "fact" -> facts.put(subject, rest);
                case "unfit" -> output(outputs, subject).unfit(rest);
                case "unstarted" -> output(outputs, subject).unstarted(rest);
                case "map", "run" -> {
                    int round = (int) OutputFields.whole("a round", subject, 0, method.rounds() - 1L);
                    String[] tail = rest.split(" ", 2);
                    if (words[0].equals("map")) {
                        output(outputs, tail[0]).map(round, word(tail, 1));
                    } else {
                        output(outputs, tail[0]).run(round, word(tail, 1));
                    }
                }
                default -> {
                    // Progress, or a warning from the image's shell.
                }
            }
        }
        long page = facts.whole("page", 4096, 1 << 20);
        if (Long.bitCount(page) != 1) {
            throw new Unreadable("The Job's output gives a base page of " + page + " bytes, which cannot be right.");
        }
        int cores = (int) facts.whole("cores", 1, 8192);
        List<Arm> arms = new ArrayList<>();
        for (ArmOutput output : outputs.values()) {
            arms.add(output.arm(new PageSize(page), facts.whole("ticks", 1, 10_000), cores));
        }
        return new Measurement(machine(node, facts, cores), method, List.copyOf(arms));
    }

    private static Machine machine(NodeView node, OutputFields facts, int cores) throws Unreadable {
        Map<String, String> labels = node.labels();
        // A LimitRange may have given the pod a CPU limit.
        Matcher quota = QUOTA.matcher(facts.text("quota"));
        double allowed = quota.matches()
                ? Math.ceil(Double.parseDouble(quota.group(1)) / Double.parseDouble(quota.group(2)))
                : cores;
        return new Machine(
                node.name(),
                labels.getOrDefault(
                        "node.kubernetes.io/instance-type",
                        labels.getOrDefault("beta.kubernetes.io/instance-type", "")),
                facts.text("kernel"),
                labels.getOrDefault(NodeLabels.PREEMPTION, ""),
                find(CHOSEN, facts.text("thp")),
                facts.text("cpu"),
                (int) Math.min(cores, allowed),
                Bytes.kibi(facts.whole("memory", 1, 1L << 40)),
                find(VERSION, facts.text("postgres")));
    }

    static String sentence(String text) {
        String clean = Excerpt.line(text, 600);
        return clean.endsWith(".") ? clean : clean + ".";
    }

    private static ArmOutput output(Map<String, ArmOutput> outputs, String key) throws Unreadable {
        ArmOutput output = outputs.get(key);
        if (output == null) {
            throw new Unreadable(
                    "The Job's output has an arm \"" + Excerpt.line(key, 40) + "\" that was not asked for.");
        }
        return output;
    }

    private static String word(String[] words, int index) {
        return index < words.length ? words[index] : "";
    }

    private static String find(Pattern pattern, String text) {
        Matcher match = pattern.matcher(text);
        return match.find() ? match.group(1) : "";
    }
}
