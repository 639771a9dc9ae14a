package io.hugepg.core.placement;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** What {@code hugePages.size: Auto} means. */
public final class PageSizeChoice {
    private static final double TOLERATED_WASTE = 0.05;

    private PageSizeChoice() {}

    /**
     * Of the sizes on which all instances fit, keeps those that spread them over the most nodes, and takes the largest
     * whose rounding wastes under 5%, else the smallest. If none fits, 2Mi.
     */
    public static PageSize auto(Site site, Bytes segment, Function<PageSize, List<Demand>> demands) {
        TreeMap<Integer, List<PageSize>> bySpread = new TreeMap<>();
        for (PageSize size : site.pageSizes()) {
            if (Placement.onceGrown(site, demands.apply(size)) instanceof Fit.Fits fits) {
                int nodes = Set.copyOf(fits.nodeOfPod().values()).size();
                bySpread.computeIfAbsent(nodes, any -> new ArrayList<>()).add(size);
            }
        }
        if (bySpread.isEmpty()) {
            return PageSize.MI_2;
        }
        List<PageSize> widest = bySpread.lastEntry().getValue();
        return widest.stream()
                .filter(size ->
                        HugePages.covering(segment, size).total().minus(segment).value()
                                < TOLERATED_WASTE * segment.value())
                .max(Comparator.naturalOrder())
                .orElse(widest.get(0));
    }
}
