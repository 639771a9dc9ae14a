package io.hugepg.kube.cluster;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.hugepg.api.DeclaredPod;
import io.hugepg.api.PostgresClusterSpec;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.spec.PodExtras;
import io.hugepg.core.spec.ReservedPodNames;
import io.hugepg.core.spec.RunAs;
import io.hugepg.core.status.Problem;
import io.hugepg.core.text.Excerpt;
import io.hugepg.kube.Restricted;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses the parts of {@code spec.pod} that need a new pod, and refuses what would clash with the operator's own. */
final class PodExtrasReader {
    /** Bounded, because the ledger holds two copies for each instance. */
    private static final int LONGEST = 16 << 10;

    private static final String FIELD = "spec.pod";

    private final DeclaredPod pod;
    private final Consumer<Problem> problems;

    private PodExtrasReader(DeclaredPod pod, Consumer<Problem> problems) {
        this.pod = pod;
        this.problems = problems;
    }

    static PodExtras read(PostgresClusterSpec spec, RunAs usual, Consumer<Problem> problems) {
        DeclaredPod pod = Objects.requireNonNullElse(spec.pod(), DeclaredPod.NONE);
        String json = SpecReader.canonical(new DeclaredPod(
                null, null, pod.env(), pod.envFrom(), pod.volumes(), pod.volumeMounts(), pod.sidecars(), null));
        if (json.length() > LONGEST) {
            problems.accept(new Problem(
                    FIELD,
                    "As JSON it takes " + json.length() + " bytes, and the limit is " + LONGEST
                            + ". Keep long values and scripts in a ConfigMap."));
            return PodExtras.NONE;
        }
        PodExtrasReader reader = new PodExtrasReader(pod, problems);
        reader.checkNames("env", all(pod.env()).map(EnvVar::getName), ReservedPodNames::variable);
        reader.checkNames("volumes", all(pod.volumes()).map(Volume::getName), ReservedPodNames::volume);
        reader.checkNames("sidecars", all(pod.sidecars()).map(Container::getName), ReservedPodNames::container);
        all(pod.volumeMounts()).forEach(reader::checkMount);
        return new PodExtras(
                json,
                all(pod.sidecars()).map(reader::sidecar).toList(),
                Restricted.ids(pod, usual),
                spec.walStorage() != null);
    }

    private void checkNames(String list, Stream<String> names, Predicate<String> reserved) {
        Set<String> seen = new HashSet<>();
        names.map(name -> Objects.toString(name, "")).forEach(name -> {
            if (name.isEmpty()) {
                refuse(list, "An entry has no name. Give it one.");
            } else if (reserved.test(name)) {
                refuse(
                        list,
                        "The name " + name + " is reserved for the operator, Postgres or Patroni. "
                                + (list.equals("env")
                                        ? "Remove it; Postgres's settings go in spec.postgres.parameters."
                                        : "Choose another."));
            } else if (!seen.add(name)) {
                refuse(list, name + " is listed twice. Keep one.");
            }
        });
    }

    private void checkMount(VolumeMount mount) {
        String path = Objects.toString(mount.getMountPath(), "");
        if (!declared(mount.getName())) {
            refuse("volumeMounts", "There is no volume " + mount.getName() + " in spec.pod.volumes. Add it.");
        }
        if (!path.startsWith("/") || (path + "/").contains("/../")) {
            refuse("volumeMounts", "\"" + path + "\" is not a plain absolute path. Write it as /etc/example.");
        } else {
            ReservedPodNames.overlap(path.replaceAll("/\\.(?=/|$)", "/").replaceAll("/+", "/"))
                    .ifPresent(own -> refuse(
                            "volumeMounts",
                            path + " overlaps " + own + ", which the operator mounts. Choose another path."));
        }
    }

    private Footprint sidecar(Container sidecar) {
        String name = sidecar.getName();
        if (Objects.toString(sidecar.getImage(), "").isBlank()) {
            refuse("sidecars", name + " has no image. Give it one.");
        }
        sidecar.getPorts().stream()
                .filter(port -> ReservedPodNames.port(
                        Objects.requireNonNullElse(port.getContainerPort(), 0), Objects.toString(port.getName(), "")))
                .forEach(port -> refuse(
                        "sidecars",
                        "The port " + Objects.toString(port.getName(), "numbered") + " " + port.getContainerPort()
                                + " of " + name
                                + " has the name or the number of one of the instance's own. Choose another."));
        sidecar.getVolumeMounts().stream()
                .map(VolumeMount::getName)
                .filter(volume ->
                        !declared(volume) && !Set.of("data", "sockets").contains(Objects.toString(volume)))
                .forEach(volume -> refuse(
                        "sidecars",
                        name + " mounts " + volume
                                + ", which is not data, sockets or one of spec.pod.volumes. Add it there."));
        ResourceRequirements resources =
                Objects.requireNonNullElseGet(sidecar.getResources(), ResourceRequirements::new);
        if (Stream.concat(resources.getRequests().keySet().stream(), resources.getLimits().keySet().stream())
                .anyMatch(resource -> resource.startsWith("hugepages-"))) {
            refuse(
                    "sidecars",
                    name + " asks for huge pages, and the pod's pages are sized for Postgres alone. Remove them.");
        }
        return new Footprint(amounts(resources.getRequests()), amounts(resources.getLimits()));
    }

    private Map<String, Long> amounts(Map<String, Quantity> quantities) {
        Map<String, Long> amounts = new TreeMap<>();
        quantities.forEach((resource, quantity) -> SpecAmounts.read(FIELD + ".sidecars", resource, quantity, problems)
                .ifPresent(amount -> amounts.put(resource, amount)));
        return amounts;
    }

    private boolean declared(@Nullable String volume) {
        return all(pod.volumes()).anyMatch(it -> Objects.equals(it.getName(), volume));
    }

    private void refuse(String list, String message) {
        problems.accept(new Problem(FIELD + "." + list, Excerpt.message(message)));
    }

    private static <T> Stream<T> all(@Nullable List<T> list) {
        return list == null ? Stream.empty() : list.stream();
    }
}
