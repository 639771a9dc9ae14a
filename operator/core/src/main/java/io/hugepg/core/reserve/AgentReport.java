package io.hugepg.core.reserve;

import io.hugepg.core.text.Excerpt;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * What the agent found on a node when it ended. Counts are of pages.
 *
 * @param mapped those in use, or promised to a mapping
 * @param base the part of the pool that no agent added
 * @param surplus those beyond {@code pages}, which vanish when they are released. A kubelet counts them.
 * @param granted the most that the kernel gave in a resize
 * @param available the memory that the kernel could free, in bytes
 * @param unit the kubelet's, or empty if none that is known is active
 */
public record AgentReport(
        Result result,
        long pages,
        long mapped,
        long base,
        long surplus,
        long granted,
        long available,
        String unit,
        boolean staticMemoryManager) {
    /** How a run ended. */
    public enum Result {
        /** It changed nothing. */
        INSPECTED,
        /** The kubelet has restarted on the new pool. */
        RESIZED,
        /** The kernel gave too little, so the pool is as it was. */
        DENIED,
        /** The kubelet did not come back on the new pool, and did on the old one. */
        RESTORED,
        /** The kubelet came back on neither in time. */
        LOST
    }

    /** Empty if the text is not a whole report. */
    public static Optional<AgentReport> parse(String text) {
        Map<String, String> facts = new HashMap<>();
        text.lines()
                .map(line -> line.strip().split(" ", 2))
                .forEach(line -> facts.put(line[0], line.length > 1 ? line[1] : ""));
        Optional<Result> result = Stream.of(Result.values())
                .filter(known -> known.name().equalsIgnoreCase(facts.get("result")))
                .findFirst();
        if (result.isEmpty()
                || !Stream.of("nr", "free", "resv", "surplus", "base", "low", "high", "granted", "available")
                        .allMatch(key -> facts.getOrDefault(key, "").matches("\\d{1,12}"))) {
            return Optional.empty();
        }
        ToLongFunction<String> number = key -> Long.parseLong(facts.getOrDefault(key, ""));
        long pages = number.applyAsLong("nr") - number.applyAsLong("surplus");
        // Someone else has added what lies above the size that an agent left. Below that size, they have set the whole.
        long base = pages < number.applyAsLong("low")
                ? pages
                : number.applyAsLong("base") + Math.max(0, pages - number.applyAsLong("high"));
        return Optional.of(new AgentReport(
                result.get(),
                pages,
                number.applyAsLong("nr") - number.applyAsLong("free") + number.applyAsLong("resv"),
                Math.min(pages, base),
                number.applyAsLong("surplus"),
                number.applyAsLong("granted"),
                number.applyAsLong("available") * 1024,
                Excerpt.line(facts.getOrDefault("unit", ""), 40),
                facts.getOrDefault("memory-policy", "").equalsIgnoreCase("Static")));
    }

    boolean agreesWith(long advertised) {
        return pages <= advertised && advertised <= pages + surplus;
    }

    /** Why the agent must not change this node. */
    Optional<String> unsupported() {
        if (unit.isEmpty()) {
            return Optional.of(
                    "None of the systemd units kubelet, k3s, k3s-agent, rke2-server and rke2-agent is active on it. Reserve the pages with kubectl hugepg pool-config sysctl, and restart its kubelet.");
        }
        return staticMemoryManager
                ? Optional.of(
                        "Its kubelet has the Static memory manager, and would not start on another pool. Reserve the pages with kubectl hugepg pool-config boot, then drain the node, delete memory_manager_state and reboot.")
                : Optional.empty();
    }
}
