package io.hugepg.core.audit;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.memory.Resources;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a Postgres should have, whatever runs it.
 *
 * @param pages empty for base pages
 * @param settlesPages false if only the memory limit is at fault, so that no parameter changes
 */
record Remedy(Optional<HugePages> pages, Optional<Bytes> memoryLimit, boolean settlesPages) {
    /** Kubernetes admits huge pages only beside a request for memory or CPU. */
    private static final Bytes MEMORY_REQUEST = Bytes.mebi(256);

    static String setting(PageSize size) {
        return size.toString().replace("Ki", "kB").replace("i", "B");
    }

    /** The edits that lead there from what it has. */
    List<Change> changes(Subject subject) {
        List<Change> changes = new ArrayList<>();
        if (subject.workload().product() == Product.HUGEPG) {
            hugepg(subject, changes);
        } else {
            resources(subject)
                    .forEach((key, value) -> changes.add(new Change(
                            subject.declared().fields().resourcesObject(),
                            value.isEmpty() ? Change.Action.remove : Change.Action.set,
                            subject.declared().fields().resourcesPath() + key,
                            value)));
            parameters(subject).forEach((name, value) -> changes.add(parameter(subject, name, value)));
        }
        return List.copyOf(changes);
    }

    /** The operator works out the request and the parameters itself. */
    private void hugepg(Subject subject, List<Change> changes) {
        String cluster = subject.declared().fields().resourcesObject();
        if (pages.isPresent() && subject.workload().requested().isEmpty()) {
            changes.add(new Change(cluster, Change.Action.set, "spec.hugePages.policy", "Required"));
        }
        if (pages.isPresent() && memoryLimit.isPresent()) {
            changes.add(new Change(cluster, Change.Action.set, "spec.hugePages.addToMemoryLimit", "true"));
        }
    }

    private Map<String, String> resources(Subject subject) {
        Workload workload = subject.workload();
        boolean profile = workload.product() == Product.STACKGRES;
        List<String> sections = profile ? List.of("hugePages.") : List.of("requests.", "limits.");
        Map<String, String> edits = new LinkedHashMap<>();
        for (String section : sections) {
            workload.requested().stream()
                    .filter(held -> !pages.map(HugePages::size).equals(Optional.of(held.size())))
                    .forEach(held -> edits.put(section + held.size().resourceName(), ""));
            pages.filter(wanted -> wanted.count() != workload.requested(wanted.size()))
                    .ifPresent(wanted -> edits.put(
                            section + wanted.size().resourceName(),
                            wanted.total().toString()));
        }
        memoryLimit.ifPresent(limit -> edits.put(profile ? "memory" : "limits.memory", limit.toString()));

        Resources now = workload.resources();
        if (workload.product() == Product.BITNAMI && !edits.isEmpty()) {
            // Any value under resources replaces the whole of the chart's resourcesPreset.
            keep("requests.", now.requests(), edits);
            keep("limits.", now.limits(), edits);
        }
        if (pages.isPresent()
                && !profile
                && Stream.of("cpu", Resources.MEMORY).noneMatch(now.requests()::containsKey)) {
            edits.put("requests.memory", MEMORY_REQUEST.toString());
        }
        return edits;
    }

    private static void keep(String section, Map<String, Long> amounts, Map<String, String> edits) {
        new TreeMap<>(amounts).forEach((name, amount) -> {
            if (PageSize.ofResource(name).isEmpty()) {
                edits.putIfAbsent(section + name, name.equals("cpu") ? amount + "m" : new Bytes(amount).toString());
            }
        });
    }

    private Map<String, String> parameters(Subject subject) {
        Map<String, String> edits = new LinkedHashMap<>();
        if (!settlesPages) {
            return edits;
        }
        if (subject.mode() != (pages.isPresent() ? Subject.Mode.ON : Subject.Mode.OFF)) {
            edits.put("huge_pages", pages.isPresent() ? "on" : "off");
        }
        pages.filter(wanted -> !wanted.size().equals(subject.configuredSize()))
                .ifPresent(wanted -> edits.put("huge_page_size", setting(wanted.size())));
        if (pages.isPresent() && subject.settings().text("shared_memory_type").equals(Optional.of("sysv"))) {
            edits.put("shared_memory_type", "mmap");
        }
        return edits;
    }

    private static Change parameter(Subject subject, String name, String value) {
        String object = subject.declared().fields().parametersObject();
        String path = subject.declared().fields().parametersPath();
        return switch (subject.workload().product()) {
            case PLAIN -> new Change(object, Change.Action.add, path, "--" + name + "=" + value);
            case BITNAMI -> new Change(object, Change.Action.add, path, name + " = " + value);
            default -> new Change(object, Change.Action.set, path + name, value);
        };
    }
}
