package io.hugepg.controller.node;

import io.hugepg.api.HugePageNode;
import io.hugepg.api.HugePageNodeProbe;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.node.ProbeHistory;
import io.hugepg.core.node.ProbeReport;
import io.hugepg.core.node.Reading;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A node's probe history, to and from {@code status.probe}. */
record ProbeRecord(ProbeHistory history, @Nullable String podUid) {
    static ProbeRecord none(String bootId) {
        return new ProbeRecord(ProbeHistory.none(bootId), null);
    }

    static ProbeRecord of(HugePageNode resource, String bootId) {
        if (resource.getStatus() == null) {
            return none(bootId);
        }
        try {
            HugePageNodeProbe stored = resource.getStatus().probe();
            ProbeHistory history = new ProbeHistory(
                    stored.bootId(),
                    stored.token(),
                    Optional.ofNullable(stored.last()).map(ProbeRecord::reading),
                    Optional.ofNullable(stored.failure())
                            .map(failure -> new ProbeHistory.Failure(
                                    Instant.parse(failure.time()), failure.count(), failure.cause())));
            return new ProbeRecord(history.since(bootId), stored.podUid());
        } catch (RuntimeException unreadable) {
            // Edited, or written by another version. A new probe replaces it.
            return none(bootId);
        }
    }

    HugePageNodeProbe status() {
        return new HugePageNodeProbe(
                history.bootId(),
                history.token(),
                podUid,
                history.last()
                        .map(last -> new HugePageNodeProbe.Reading(
                                last.time().toString(),
                                last.report().text(),
                                named(last.advertised()),
                                named(last.inUse()),
                                last.shortBefore().stream()
                                        .sorted()
                                        .map(PageSize::toString)
                                        .toList()))
                        .orElse(null),
                history.failure()
                        .map(failure -> new HugePageNodeProbe.Failure(
                                failure.time().toString(), failure.count(), failure.cause()))
                        .orElse(null));
    }

    private static Reading reading(HugePageNodeProbe.Reading stored) {
        return new Reading(
                Instant.parse(stored.time()),
                ProbeReport.parse(stored.report()),
                sized(stored.advertised()),
                sized(stored.inUse()),
                stored.shortBefore().stream().map(ProbeRecord::size).collect(Collectors.toSet()));
    }

    private static Map<String, Long> named(Map<PageSize, Long> pages) {
        return pages.entrySet().stream()
                .collect(Collectors.toMap(entry -> entry.getKey().toString(), Map.Entry::getValue));
    }

    private static Map<PageSize, Long> sized(Map<String, Long> pages) {
        return pages.entrySet().stream().collect(Collectors.toMap(entry -> size(entry.getKey()), Map.Entry::getValue));
    }

    private static PageSize size(String name) {
        return PageSize.parse(name).orElseThrow();
    }
}
