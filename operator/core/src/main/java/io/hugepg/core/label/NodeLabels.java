package io.hugepg.core.label;

import io.hugepg.core.label.LabelRule.Operator;
import io.hugepg.core.memory.PageSize;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The labels and annotations on nodes. They are public interface. A label is absent while its fact is unknown. */
public final class NodeLabels {
    public static final String POOL = NodePools.LABEL;

    /** major.minor, such as {@code 6.12}. */
    public static final String KERNEL = "hugepg.io/kernel";

    /** major × 1000 + minor, for {@code Gt} and {@code Lt}. */
    public static final String KERNEL_CODE = "hugepg.io/kernel-code";

    public static final String PREEMPTION = "hugepg.io/preemption";
    public static final String SHARED_MEMORY_THP = "hugepg.io/shared-memory-thp";
    public static final String PAGES_IN_MEMORY_LIMIT = "hugepg.io/pages-in-memory-limit";

    /** The values of {@link #pages}. */
    public static final String HEALTHY = "healthy";

    public static final String SHORT = "short";

    /** An administrator's annotation or label: the preemption mode, as debugfs shows it. */
    public static final String STATED_PREEMPTION = "hugepg.io/stated-preemption";

    /** An administrator's annotation: each new value asks for a probe. */
    public static final String INSPECT = "hugepg.io/inspect";

    /** The key of the taint that a node has while its pool is resized. It has the value {@code halted} if that has failed. */
    public static final String RESIZING = "hugepg.io/resizing-pool";

    public static final String MOST_PAGES = "hugepg.io/max-pages-";

    private static final String PAGES = "hugepg.io/hugepages-";
    private static final Set<String> WRITTEN =
            Set.of(POOL, KERNEL, KERNEL_CODE, PREEMPTION, SHARED_MEMORY_THP, PAGES_IN_MEMORY_LIMIT);

    private NodeLabels() {}

    /** The label that says whether the advertised pages of this size are really there. */
    public static String pages(PageSize size) {
        return PAGES + size;
    }

    /** The label that says how many pages of this size a HugePagePool would give the node. */
    public static String mostPages(PageSize size) {
        return MOST_PAGES + size;
    }

    /** Zero if the node has no such label. */
    public static long mostPages(Map<String, String> labels, PageSize size) {
        String count = labels.getOrDefault(mostPages(size), "");
        return count.matches("\\d{1,9}") ? Math.min(Long.parseLong(count), (1L << 50) / size.bytes()) : 0;
    }

    /** The sizes of which a HugePagePool manages the node's pages. */
    public static List<PageSize> pooledSizes(Map<String, String> labels) {
        return labels.keySet().stream()
                .filter(key -> key.startsWith(MOST_PAGES))
                .flatMap(key -> PageSize.parse(key.substring(MOST_PAGES.length())).stream())
                .sorted()
                .toList();
    }

    /** Keeps off nodes whose advertised pages are not really there. */
    public static NodeRule healthyPool(PageSize size) {
        return new NodeRule(
                new LabelRule(pages(size), Operator.NotIn, List.of(SHORT)),
                "with advertised " + size + " pages that are gone or held by a host process",
                "Run kubectl get hpn -o wide for each node's cause and fix.");
    }

    /**
     * Keeps off nodes that charge huge pages to the memory limit. It requires the label: a node is Ready, and takes
     * waiting pods, before its probe has run.
     */
    public static NodeRule pagesOutsideMemoryLimit() {
        return new NodeRule(
                new LabelRule(PAGES_IN_MEMORY_LIMIT, Operator.In, List.of("false")),
                "charging huge pages to the memory limit, or not yet inspected",
                "Set spec.hugePages.addToMemoryLimit to true, or see that the nodes are probed.");
    }

    /** The merge patch from a node's labels to the wanted ones; null removes. It touches only the operator's own. */
    public static Map<String, @Nullable String> changes(Map<String, String> current, Map<String, String> wanted) {
        Map<String, @Nullable String> changes = new HashMap<>();
        for (String key : current.keySet()) {
            if ((WRITTEN.contains(key) || key.startsWith(PAGES)) && !wanted.containsKey(key)) {
                changes.put(key, null);
            }
        }
        wanted.forEach((key, value) -> {
            if (!value.equals(current.get(key))) {
                changes.put(key, value);
            }
        });
        return changes;
    }
}
