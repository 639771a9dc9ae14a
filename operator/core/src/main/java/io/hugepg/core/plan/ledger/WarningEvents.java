package io.hugepg.core.plan.ledger;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.observed.PodReport;
import io.hugepg.core.observed.ReplicationSlot;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.ParsedSpec;
import io.hugepg.core.status.Occurrence;
import io.hugepg.core.text.Digest;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;

/** Raises warning Events for problems that no condition reports. */
final class WarningEvents {
    private static final String PREFIX = "hugepg.io/";
    private static final List<String> KNOWN = List.of(
            ActionAnnotations.RESTART,
            ActionAnnotations.SWITCHOVER,
            ActionAnnotations.REBUILD,
            ActionAnnotations.CUTOVER,
            ActionAnnotations.ROLLBACK,
            ActionAnnotations.DRILL,
            ActionAnnotations.PROMOTE);
    private static final String SLOT = "slot after failover ";
    private static final int MOST_UNKNOWN = 10;

    private WarningEvents() {}

    static void raise(PlanBuilder draft) {
        spentTokens(draft);
        vanishedSlots(draft);
        draft.seen
                .failedQueries()
                .forEach(failure -> draft.warnOnce(
                        "query " + Digest.of(failure),
                        Occurrence.QueryFailed,
                        "A monitoring query failed: " + failure));
        if (draft.seen.intent() instanceof ParsedSpec.Valid valid) {
            walOutgrowsVolume(draft, valid.spec());
        }
        draft.seen.references().annotations().keySet().stream()
                .filter(key -> key.toLowerCase(Locale.ROOT).startsWith(PREFIX) && !KNOWN.contains(key))
                .sorted()
                .limit(MOST_UNKNOWN)
                .forEach(key -> draft.warnOnce(
                        "annotation " + key,
                        Occurrence.UnknownAnnotation,
                        "The annotation " + key + " does nothing. Did you mean " + nearest(key) + "?"));
        draft.seen
                .instances()
                .forEach(instance -> instance.report()
                        .outOfMemory()
                        .ifPresent(time -> draft.warnOnce(
                                // At most one Event in ten minutes, as the kills repeat while memory is short.
                                "memory " + instance.name() + " " + time.getEpochSecond() / 600,
                                Occurrence.OutOfMemory,
                                PodReport.shortage(instance.name(), time))));
    }

    private static void spentTokens(PlanBuilder draft) {
        for (String key : ActionAnnotations.OF_OPERATIONS) {
            String token = draft.seen.references().token(key);
            if (draft.ledger().changes().hasSpent(token)) {
                draft.warnOnce(
                        "spent " + token,
                        Occurrence.SpentAnnotation,
                        "The annotation " + key
                                + " has had this value before, so it does nothing. To ask again, give it a new one.");
            }
        }
    }

    private static void walOutgrowsVolume(PlanBuilder draft, ClusterSpec spec) {
        Bytes volume =
                Objects.requireNonNullElse(spec.volumes().wal(), spec.storage()).size();
        spec.settings()
                .maxWal()
                .filter(wal -> !volume.exceeds(wal))
                .ifPresent(wal -> draft.warnOnce(
                        "WAL " + wal + " on " + volume,
                        Occurrence.WalExceedsVolume,
                        "max_wal_size allows " + wal + " of WAL on a volume of " + volume
                                + ", so heavy writes can fill it. Lower max_wal_size, or raise spec.storage.size."));
    }

    /**
     * Warns of slots lost in a failover. Each slot is noted with the failover count, to tell a lost slot from one that
     * its owner dropped.
     */
    private static void vanishedSlots(PlanBuilder draft) {
        long failovers = draft.ledger().changes().primaryChanges().failovers();
        List<String> present = ReplicationSlot.mostPressing(draft.seen.userSlots()).stream()
                .filter(slot -> !slot.passing())
                .map(ReplicationSlot::name)
                .toList();
        present.forEach(name -> draft.note(SLOT + failovers + " " + name, 0));
        draft.ledger().changes().noted().keySet().stream()
                .filter(key -> key.startsWith(SLOT))
                .sorted()
                .forEach(key -> {
                    String name = key.substring(key.lastIndexOf(' ') + 1);
                    if (draft.seen.primary().isEmpty()) {
                        draft.note(key, 0);
                    } else if (!key.startsWith(SLOT + failovers + " ") && !present.contains(name)) {
                        draft.warn(
                                Occurrence.SlotVanished,
                                "The replication slot " + name
                                        + " had not reached the instance that took over. Make it again, and start its reader afresh.");
                    }
                });
    }

    private static String nearest(String key) {
        return KNOWN.stream()
                .min(Comparator.comparingInt(known -> distance(known, key.toLowerCase(Locale.ROOT))))
                .orElseThrow();
    }

    /** The Levenshtein distance. */
    private static int distance(String one, String other) {
        int[] row = IntStream.rangeClosed(0, other.length()).toArray();
        for (int i = 1; i <= one.length(); i++) {
            int[] above = row.clone();
            row[0] = i;
            for (int j = 1; j < row.length; j++) {
                int change = above[j - 1] + (one.charAt(i - 1) == other.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(change, 1 + Math.min(above[j], row[j - 1]));
            }
        }
        return row[other.length()];
    }
}
