package io.hugepg.core.placement;

import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.placement.Obstacle.Kind;
import io.hugepg.core.pool.PoolManifest;
import io.hugepg.core.status.Reason;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * No node takes the demand at index {@code turn}.
 *
 * @param misses why, nearest miss first
 * @param overdraft present if more pages alone would place every demand
 */
record NodeShortage(List<Demand> demands, int turn, List<Miss> misses, Optional<Overdraft> overdraft)
        implements Shortage {
    private static final String TEMPLATE_TAG = "k8s.io/cluster-autoscaler/node-template/";
    private static final int MAX_NEED = 160;
    private static final int MAX_FIXES = 300;

    @Override
    public Reason reason() {
        return switch (nearest()) {
            case PAGES, NO_PAGES -> Reason.InsufficientHugePages;
            case RESOURCES -> Reason.InsufficientResources;
            case NEIGHBOURS, BARRED, UNSELECTED, VOLUME -> Reason.NoEligibleNode;
        };
    }

    @Override
    public String pod() {
        return demand().pod();
    }

    @Override
    public String explain(Optional<Bytes> sharedBuffers) {
        String need = Prose.clip(need(), MAX_NEED);
        String fix = fixes(sharedBuffers) + scaleFromZero();
        return need + pools(MAX_LENGTH - 1 - need.length() - fix.length()) + fix;
    }

    @Override
    public Optional<String> poolAdvice(Site site) {
        return pages().filter(any -> reason() == Reason.InsufficientHugePages)
                .flatMap(pages -> site.node(misses.get(0).node())
                        .map(node -> node.labels().containsKey(NodeLabels.mostPages(pages.size()))
                                ? "The HugePagePool of " + node.name()
                                        + " cannot grow that far: see its pages, its maxMemoryPercent and the node's free memory."
                                : "With the chart's poolAgent.enabled, this reserves them for you: "
                                        + PoolManifest.inline(node.pool(), pages.size())));
    }

    private Demand demand() {
        return demands.get(turn);
    }

    private Optional<HugePages> pages() {
        return demand().footprint().pages().stream().findFirst();
    }

    private Kind nearest() {
        return misses.isEmpty() ? Kind.UNSELECTED : misses.get(0).kind();
    }

    private boolean pinned() {
        return !demand().volume().admitsNewNodes();
    }

    private String need() {
        Footprint footprint = demand().footprint();
        List<String> parts = new ArrayList<>();
        footprint.pages().forEach(pages -> parts.add(pages.toString()));
        misses.stream()
                .flatMap(miss -> miss.obstacle().lacks().stream())
                .map(Obstacle.Lack::resource)
                .filter(resource -> !ResourceAmounts.isPages(resource) && !resource.equals(ResourceAmounts.PODS))
                .distinct()
                .forEach(resource ->
                        parts.add(ResourceAmounts.show(resource, footprint.request(resource)) + " " + resource));
        String what = "Needs " + (parts.isEmpty() ? "a node" : Prose.list(parts));
        boolean alike = demands.stream().allMatch(other -> other.footprint().equals(footprint));
        if (demands.size() == 1 || !alike || !demand().volume().equals(NodeSelector.ANY)) {
            return what + " for " + pod()
                    + (demand().volume().equals(NodeSelector.ANY) ? "." : ", where its volume is.");
        }
        String fit = turn == 0 ? "none fits" : turn == 1 ? "1 fits" : turn + " fit";
        return what + " for each of " + demands.size() + " pods; " + fit + ".";
    }

    private String pools(int room) {
        String size = pages().map(pages -> pages.size().toString()).orElse("huge");
        Map<String, List<String>> phrases = new LinkedHashMap<>();
        misses.stream()
                .filter(miss -> miss.kind() != Kind.VOLUME)
                .forEach(miss -> phrases.computeIfAbsent(miss.pool(), pool -> new ArrayList<>())
                        .add(miss.phrase(size, pinned())));
        if (phrases.isEmpty()) {
            return misses.isEmpty() ? " There are no nodes." : " No node can reach that volume.";
        }
        StringBuilder text = new StringBuilder();
        int left = phrases.size();
        int budget = room - " And 100000 more pools.".length();
        for (Map.Entry<String, List<String>> pool : phrases.entrySet()) {
            String sentence = Prose.clip(
                    " Pool " + Prose.clip(pool.getKey(), 63) + ": " + String.join("; ", pool.getValue()) + ".",
                    Math.min(budget, 300));
            if (text.length() + sentence.length() > budget) {
                return text + " And " + Prose.count(left, "more pool") + ".";
            }
            text.append(sentence);
            left--;
        }
        return text.toString();
    }

    /** The fix for the nearest miss, then for other nodes that have the pages, while there is room. */
    private String fixes(Optional<Bytes> sharedBuffers) {
        Set<String> fixes = new LinkedHashSet<>();
        fixes.add(mainFix(sharedBuffers));
        misses.forEach(miss -> fixes.add(miss.obstacle().fix()));
        fixes.remove("");
        StringBuilder text = new StringBuilder();
        for (String fix : fixes) {
            if (text.isEmpty() || text.length() + fix.length() < MAX_FIXES) {
                text.append(' ').append(Prose.clip(fix, MAX_FIXES));
            }
        }
        return text.toString();
    }

    private String mainFix(Optional<Bytes> sharedBuffers) {
        String where = pinned() ? "that node" : "a node";
        return switch (nearest()) {
            case PAGES ->
                overdraft
                        .map(pools -> raise(pools, sharedBuffers))
                        .orElse(
                                pinned()
                                        ? "Make room on that node, or ask for less."
                                        : "Add a node with room, or ask for less.");
            case RESOURCES ->
                pinned()
                        ? "Make room on that node, or lower spec.resources."
                        : "Add a node, make room on one, or lower spec.resources.";
            case NO_PAGES ->
                "Reserve %s on %s and restart its kubelet, or change spec.hugePages."
                        .formatted(pages().map(HugePages::toString).orElse("the pages"), where);
            case UNSELECTED ->
                misses.isEmpty() ? "Add a node." : "Correct spec.scheduling, or label " + where + " to match it.";
            case VOLUME ->
                "Bring back the volume's node, or rebuild the instance with the annotation hugepg.io/rebuild.";
            case NEIGHBOURS, BARRED -> "";
        };
    }

    private String raise(Overdraft lacking, Optional<Bytes> sharedBuffers) {
        long count = pages().map(pages -> pages.size().pagesFor(new Bytes(lacking.poolBytes())))
                .orElse(0L);
        List<String> pools = lacking.pools();
        String which = pools.size() > 3 ? "the pools" : (pools.size() == 1 ? "pool " : "pools ") + Prose.list(pools);
        return "Raise " + which + " to " + count + " pages a node and restart the kubelets"
                + sharedBuffers
                        .flatMap(lacking::lowered)
                        .map(size -> ", or lower shared_buffers to " + size)
                        .orElse("")
                + ".";
    }

    /** An autoscaler adds no node to an empty pool unless it is told what such a node would offer. */
    private String scaleFromZero() {
        if (pinned() || nearest().compareTo(Kind.BARRED) < 0) {
            return "";
        }
        String lead = " To scale a pool up from zero, give its node group the cluster-autoscaler tag " + TEMPLATE_TAG;
        return pages().map(pages -> lead + "resources/" + pages.size().resourceName()
                        + ", or declare the pages in a Karpenter NodeOverlay.")
                .orElse(
                        nearest() == Kind.UNSELECTED && !misses.isEmpty()
                                ? lead + "label/KEY for each selected label."
                                : "");
    }
}
