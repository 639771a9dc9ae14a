package io.hugepg.kube.cluster;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.hugepg.api.DeclaredPod;
import io.hugepg.api.PostgresClusterSpec;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.spec.PodExtras;
import io.hugepg.core.spec.PodExtrasCheck;
import io.hugepg.core.spec.RunAs;
import io.hugepg.core.status.Problem;
import io.hugepg.kube.Restricted;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Parses the parts of {@code spec.pod} that need a new pod. */
final class PodExtrasReader {
    private PodExtrasReader() {}

    static PodExtras read(PostgresClusterSpec spec, RunAs usual, Consumer<Problem> problems) {
        DeclaredPod pod = Objects.requireNonNullElse(spec.pod(), DeclaredPod.NONE);
        String json = SpecReader.canonical(new DeclaredPod(
                null, null, pod.env(), pod.envFrom(), pod.volumes(), pod.volumeMounts(), pod.sidecars(), null));
        if (!PodExtrasCheck.fitsTheLedger(json, problems)) {
            return PodExtras.NONE;
        }
        PodExtrasCheck.Outline outline = new PodExtrasCheck.Outline(
                each(pod.env(), variable -> text(variable.getName())),
                each(pod.volumes(), volume -> text(volume.getName())),
                each(
                        pod.volumeMounts(),
                        mount -> new PodExtrasCheck.Mount(text(mount.getName()), text(mount.getMountPath()))),
                each(pod.sidecars(), container -> sidecar(container, problems)));
        PodExtrasCheck.check(outline, problems);
        return new PodExtras(
                json,
                each(outline.sidecars(), PodExtrasCheck.Sidecar::footprint),
                Restricted.ids(pod, usual),
                spec.walStorage() != null);
    }

    private static PodExtrasCheck.Sidecar sidecar(Container container, Consumer<Problem> problems) {
        ResourceRequirements resources =
                Objects.requireNonNullElseGet(container.getResources(), ResourceRequirements::new);
        return new PodExtrasCheck.Sidecar(
                text(container.getName()),
                text(container.getImage()),
                each(
                        container.getPorts(),
                        port -> new PodExtrasCheck.Port(
                                Objects.requireNonNullElse(port.getContainerPort(), 0), text(port.getName()))),
                each(container.getVolumeMounts(), mount -> text(mount.getName())),
                new Footprint(amounts(resources.getRequests(), problems), amounts(resources.getLimits(), problems)));
    }

    private static Map<String, Long> amounts(Map<String, Quantity> quantities, Consumer<Problem> problems) {
        Map<String, Long> amounts = new TreeMap<>();
        quantities.forEach((resource, quantity) -> SpecAmounts.read(
                        PodExtrasCheck.FIELD + ".sidecars", resource, quantity, problems)
                .ifPresent(amount -> amounts.put(resource, amount)));
        return amounts;
    }

    private static String text(@Nullable String value) {
        return Objects.toString(value, "");
    }

    private static <T, R> List<R> each(@Nullable List<T> list, Function<T, R> read) {
        return list == null ? List.of() : list.stream().map(read).toList();
    }
}
