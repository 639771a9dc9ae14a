package io.hugepg.core.node;

import io.hugepg.core.kernel.KernelEvidence;
import io.hugepg.core.kernel.TransparentHugePages;
import io.hugepg.core.memory.PageSize;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The output of {@code probe.sh}, parsed. */
public record ProbeReport(
        String text,
        KernelEvidence kernel,
        TransparentHugePages thp,
        Optional<Boolean> pagesInMemoryLimit,
        Map<PageSize, Pool> pools) {

    /** The size of a termination message. */
    private static final int LIMIT = 4096;

    /**
     * The kernel's pool of one size.
     *
     * @param total without surplus pages, which vanish when they are released
     * @param free without pages that are promised to a mapping but not yet touched
     */
    public record Pool(long total, long free, List<Numa> numa) {
        static final Pool EMPTY = new Pool(0, 0, List.of());
    }

    /** One NUMA node's part of a pool. */
    public record Numa(int node, long total, long free) {}

    /** Throws an {@link IllegalArgumentException} that says what is wrong with the text. */
    public static ProbeReport parse(String text) {
        if (text.length() > LIMIT) {
            throw new IllegalArgumentException("its output is longer than " + LIMIT + " characters");
        }
        Map<String, List<String>> facts = new HashMap<>();
        text.lines()
                .map(line -> line.strip().split(" ", 2))
                .forEach(line ->
                        facts.computeIfAbsent(line[0], key -> new ArrayList<>()).add(line.length > 1 ? line[1] : ""));
        if (!facts.containsKey("begin") || !facts.containsKey("end")) {
            throw new IllegalArgumentException("its output is cut short");
        }
        if (!facts.containsKey("version") || !facts.containsKey("sysfs")) {
            throw new IllegalArgumentException("the container runtime hides /proc/version or /sys/kernel/mm");
        }
        List<String> cgroups = all(facts, "cgroup");
        return new ProbeReport(
                text,
                new KernelEvidence(
                        one(facts, "version"),
                        all(facts, "cmdline"),
                        all(facts, "config").stream()
                                .map(option -> option.replaceAll("^CONFIG_|=y$", ""))
                                .collect(Collectors.toSet())),
                TransparentHugePages.read(one(facts, "thp"), one(facts, "thp-shmem"), one(facts, "thp-shmem-pmd")),
                cgroups.isEmpty()
                        ? Optional.empty()
                        : Optional.of(cgroups.stream()
                                .anyMatch(options -> ("," + options + ",").contains(",memory_hugetlb_accounting,"))),
                pools(all(facts, "pool"), all(facts, "numa")));
    }

    /** A size that the kernel does not list has no pages. */
    public Pool pool(PageSize size) {
        return pools.getOrDefault(size, Pool.EMPTY);
    }

    private static Map<PageSize, Pool> pools(List<String> poolLines, List<String> numaLines) {
        List<Row> numaRows = numaLines.stream().map(line -> Row.parse(line, 3)).toList();
        Map<PageSize, Pool> pools = new HashMap<>();
        for (String line : poolLines) {
            Row row = Row.parse(line, 4);
            List<Numa> numa = numaRows.stream()
                    .filter(part -> part.size().equals(row.size()))
                    .map(part -> new Numa(part.at(0), part.at(1), part.at(2)))
                    .sorted(Comparator.comparingInt(Numa::node))
                    .toList();
            pools.put(
                    row.size(), new Pool(Math.max(0, row.at(0) - row.at(3)), Math.max(0, row.at(1) - row.at(2)), numa));
        }
        return Map.copyOf(pools);
    }

    private static List<String> all(Map<String, List<String>> facts, String key) {
        return facts.getOrDefault(key, List.of());
    }

    private static String one(Map<String, List<String>> facts, String key) {
        return String.join(" ", all(facts, key));
    }

    /** A page size and some counts. */
    private record Row(PageSize size, List<Integer> counts) {
        static Row parse(String line, int counts) {
            String[] words = line.split(" ", -1);
            Optional<PageSize> size = PageSize.parse(words[0]);
            if (size.isEmpty() || !line.matches("[^ ]+( \\d{1,9}){" + counts + "}")) {
                throw new IllegalArgumentException("\"" + line + "\" is not a page size and " + counts + " counts");
            }
            return new Row(
                    size.get(), Stream.of(words).skip(1).map(Integer::valueOf).toList());
        }

        int at(int index) {
            return counts.get(index);
        }
    }
}
