package io.hugepg.kube.cluster;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.hugepg.core.observed.ImportReport;
import io.hugepg.core.observed.PodReport;
import io.hugepg.core.observed.StandbyReport;
import io.hugepg.core.observed.UpgradeReport;
import io.hugepg.core.text.Excerpt;
import io.hugepg.kube.Json;
import io.hugepg.kube.Names;
import io.hugepg.kube.PodStates;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what an instance's pod reports. Users control the pod, so any value may be absent or nonsensical. */
public final class PodReports {
    /** On a pod and its template. It is raised when new pods get a feature that running ones cannot be given. */
    public static final String REVISION = "hugepg.io/pod-revision";

    public static final String PRESENT_REVISION = "2";

    /** Written by {@code keeper.py}, and before that starts by {@code upgrade.py}. */
    public static final String REPORT = "hugepg.io/report";

    private PodReports() {}

    private record Keeper(
            PodReport.@Nullable Stuck stuck,
            long outOfMemory,
            boolean slotsNeedRestart,
            @Nullable String slotError,
            @Nullable Map<String, PodReport.@Nullable Filling> filling,
            @Nullable List<@Nullable String> failedQueries,
            boolean ended,
            @Nullable Integer warmth,
            boolean transparentHugePages,
            @Nullable ImportReport importing,
            @Nullable UpgradeReport upgrade,
            @Nullable String copying,
            @Nullable StandbyReport standby) {}

    static PodReport read(Pod pod) {
        Map<String, String> annotations = pod.getMetadata().getAnnotations();
        Keeper keeper = Json.read(annotations.get(REPORT), Keeper.class)
                .orElse(new Keeper(null, 0, false, null, null, null, false, null, false, null, null, null, null));
        Stream<Instant> backend = Stream.of(keeper.outOfMemory())
                .filter(second -> second > 0 && second < 1L << 35)
                .map(Instant::ofEpochSecond);
        Stream<Instant> container = PodStates.container(pod, Names.CONTAINER).stream()
                .flatMap(PodReports::ends)
                .filter(end -> "OOMKilled".equals(end.getReason()) && end.getFinishedAt() != null)
                .map(end -> Instant.parse(end.getFinishedAt()));
        String restored = pod.getStatus().getInitContainerStatuses().stream()
                .filter(status -> status.getName().equals(Names.RESTORE_CONTAINER))
                .flatMap(PodReports::ends)
                .filter(end -> end.getExitCode() == 0)
                .map(end -> Objects.toString(end.getMessage(), ""))
                .findFirst()
                .orElse("");
        Map<String, PodReport.Filling> filling = new HashMap<>();
        for (String volume : List.of("data", "wal")) {
            Optional.ofNullable(keeper.filling())
                    .map(all -> all.get(volume))
                    .ifPresent(found -> filling.put(volume, found));
        }
        return new PodReport(
                PRESENT_REVISION.equals(annotations.get(REVISION)),
                Optional.ofNullable(keeper.stuck()),
                Stream.concat(backend, container).max(Comparator.naturalOrder()),
                keeper.slotsNeedRestart(),
                Excerpt.message(Objects.toString(keeper.slotError(), "")),
                Excerpt.message(restored),
                filling,
                Stream.ofNullable(keeper.failedQueries())
                        .flatMap(List::stream)
                        .limit(5)
                        .map(failure -> Excerpt.line(Objects.toString(failure), 300))
                        .toList(),
                keeper.ended(),
                Optional.ofNullable(keeper.warmth()).filter(percent -> percent >= 0 && percent <= 100),
                keeper.transparentHugePages(),
                Optional.ofNullable(keeper.importing()),
                Objects.requireNonNullElse(keeper.upgrade(), UpgradeReport.NOTHING),
                Excerpt.message(Objects.toString(keeper.copying(), "")),
                Optional.ofNullable(keeper.standby()));
    }

    private static Stream<ContainerStateTerminated> ends(ContainerStatus status) {
        return Stream.of(status.getState(), status.getLastState())
                .filter(Objects::nonNull)
                .map(ContainerState::getTerminated)
                .filter(Objects::nonNull);
    }
}
