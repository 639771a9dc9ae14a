package io.hugepg.core.audit;

import io.hugepg.core.kernel.KernelVersion;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.memory.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds a subject: by default a plain PostgreSQL 17, on Linux 6.12 with 768 pages of 2Mi, seen only in its spec. */
final class Case {
    private final Map<String, String> labels = new HashMap<>();
    private final Map<String, Long> limits = new HashMap<>();
    private final Map<String, Object> resources = new HashMap<>();
    private final List<String> settings = new ArrayList<>();
    private final List<String> facts = new ArrayList<>();
    private List<String> words = List.of();
    private String container = "db";
    private String image = "postgres:17";
    private String kernel = "6.12.48";
    private String mapping = "";
    private long pool = 768;
    private boolean busError;

    Case labels(String pairs) {
        Stream.of(pairs.split(" ")).map(pair -> pair.split("=")).forEach(pair -> labels.put(pair[0], pair[1]));
        return this;
    }

    Case container(String name, String image, String... words) {
        container = name;
        this.image = image;
        this.words = List.of(words);
        return this;
    }

    Case limit(String resource, long mebibytes) {
        limits.put(resource, mebibytes << 20);
        return this;
    }

    Case node(String kernel, long pool) {
        this.kernel = kernel;
        this.pool = pool;
        return this;
    }

    Case resource(String pluralAndName, Object content) {
        resources.put(pluralAndName, content);
        return this;
    }

    Case diedOfBusError() {
        busError = true;
        return this;
    }

    /** A running postmaster, with these lines in its config file. */
    Case maps(long mebibytes, String pageSize, String... lines) {
        mapping = "mapping 0-%x %s %s"
                .formatted(mebibytes << 20, pageSize.equals("4kB") ? "/dev/zero" : "/anon_hugepage", pageSize);
        settings.addAll(List.of(lines));
        return this;
    }

    /** A line about the node, as the script prints it. */
    Case fact(String line) {
        facts.add(line);
        return this;
    }

    Workload workload() {
        return new Workload(
                labels,
                "StatefulSet/db",
                container,
                image,
                words,
                Set.of(),
                List.of("conf"),
                new Resources(Map.of("memory", 64L << 20), limits),
                busError);
    }

    AuditResult assess() {
        return Audit.of(subject(), Optional.empty());
    }

    AuditResult assess(String targetKernel) {
        return Audit.of(subject(), KernelVersion.parse(targetKernel));
    }

    List<AuditFinding.Kind> findings() {
        return assess().findings().stream().map(AuditFinding::kind).toList();
    }

    List<String> changes() {
        return assess().changes().stream()
                .map(change -> (change.action() + " " + change.field() + " " + change.value()).strip())
                .toList();
    }

    private Subject subject() {
        Optional<Inspection> seen = mapping.isEmpty() ? Optional.empty() : Inspection.parse(output());
        return new Subject(
                workload(),
                Declaration.read(
                        workload(),
                        (apiVersion, plural, name) ->
                                new Document(resources.getOrDefault(plural + "/" + name, Map.of()))),
                seen.map(inspection -> inspection.servers().get(0)),
                new AuditedNode(kernel, "amd64", Map.of(), Optional.of(Map.of(PageSize.MI_2, pool)), 32, seen));
    }

    private String output() {
        return """
                begin
                version Linux version %s #1 SMP PREEMPT_DYNAMIC
                cgroup rw
                sysfs
                pool 2048kB %d 0 0 0
                %s
                end
                server
                visible
                major 17
                %s
                configured
                %s
                finished
                """.formatted(
                        kernel,
                        pool,
                        String.join("\n", facts),
                        mapping,
                        settings.stream().map("setting "::concat).collect(Collectors.joining("\n")));
    }
}
