package io.hugepg.core.health;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.observed.PodReport;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.plan.volume.VolumeGrowth;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.Extensions;
import io.hugepg.core.spec.ParsedSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Notes about the instances that do not keep a cluster from being ready. */
public final class ReadyNotes {
    private static final Duration RECENT = Duration.ofHours(1);

    private ReadyNotes() {}

    /** The improvements that an instance gets only with its next pod. */
    public static List<String> awaitsRestart(Snapshot seen, Ledger ledger, String name) {
        List<String> awaited = new ArrayList<>();
        if (!seen.instance(name).report().current()) {
            awaited.addAll(List.of(
                    "probes and a guard that spare a busy server",
                    "a checkpoint before a stop",
                    "safe rewinds",
                    "a quick failover when memory runs out",
                    "spreading over zones",
                    "monitoring.queries"));
        }
        if (!ledger.pins().tuned() && seen.intent() instanceof ParsedSpec.Valid valid) {
            Map<String, String> present = valid.spec().settings().parameters();
            valid.spec().tunedSettings().parameters().forEach((parameter, value) -> {
                if (!value.equals(present.get(parameter))) {
                    awaited.add(parameter + " = " + value);
                }
            });
            if (valid.spec().queryMemory().transparent()) {
                awaited.add("huge pages for query memory");
            }
        }
        return awaited;
    }

    /** Sentences to append to the message of {@code Ready}, each with a leading space. */
    static String of(Snapshot seen, Ledger ledger) {
        String memory = seen.instances().stream()
                .flatMap(instance -> instance
                        .report()
                        .outOfMemory()
                        .filter(time -> time.plus(RECENT).isAfter(seen.now()))
                        .map(time -> " " + PodReport.shortage(instance.name(), time))
                        .stream())
                .findFirst()
                .orElse("");
        boolean waiting = ledger.members().keySet().stream()
                .anyMatch(name -> !awaitsRestart(seen, ledger, name).isEmpty());
        String volumes = VolumeGrowth.limits(seen, ledger).stream()
                .map(limit -> " " + limit.message())
                .collect(Collectors.joining());
        String queries = seen.failedQueries().stream()
                .map(failure -> " A monitoring query failed: " + failure)
                .findFirst()
                .orElse("");
        String libraries = Stream.ofNullable(ledger.acceptedSpec())
                .flatMap(accepted -> ledger.pins().extensions().keySet().stream()
                        .filter(name -> !Extensions.preloaded(accepted.access()).containsKey(name)))
                .sorted()
                .map(name -> " The extension " + name
                        + " is no longer declared. Its library stays loaded until you drop it, which starts a rollout.")
                .collect(Collectors.joining());
        return memory
                + libraries
                + volumes
                + queries
                + (waiting
                        ? " Some of this operator's fixes wait for a restart: see awaitsRestart in status.instances, and set "
                                + ActionAnnotations.RESTART + " when it suits you."
                        : "");
    }
}
