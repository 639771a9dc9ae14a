package io.hugepg.core.spec;

import io.hugepg.core.memory.Footprint;
import io.hugepg.core.status.Problem;
import io.hugepg.core.text.Excerpt;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Refuses the parts of {@code spec.pod} that would clash with the operator's own. */
public final class PodExtrasCheck {
    public static final String FIELD = "spec.pod";

    /** Bounded, because the ledger holds two copies for each instance. */
    private static final int LONGEST = 16 << 10;

    private static final Set<String> SHARED_VOLUMES = Set.of("data", "sockets");

    private final List<String> volumes;
    private final Consumer<Problem> problems;

    /** What the checks need of the spec. A name that was left out is empty. */
    public record Outline(List<String> variables, List<String> volumes, List<Mount> mounts, List<Sidecar> sidecars) {}

    public record Mount(String volume, String path) {}

    public record Sidecar(String name, String image, List<Port> ports, List<String> volumes, Footprint footprint) {}

    public record Port(int number, String name) {}

    private PodExtrasCheck(List<String> volumes, Consumer<Problem> problems) {
        this.volumes = volumes;
        this.problems = problems;
    }

    /** Reports a problem if it does not. */
    public static boolean fitsTheLedger(String json, Consumer<Problem> problems) {
        if (json.length() > LONGEST) {
            problems.accept(new Problem(
                    FIELD,
                    "As JSON it takes " + json.length() + " bytes, and the limit is " + LONGEST
                            + ". Keep long values and scripts in a ConfigMap."));
        }
        return json.length() <= LONGEST;
    }

    public static void check(Outline pod, Consumer<Problem> problems) {
        PodExtrasCheck check = new PodExtrasCheck(pod.volumes(), problems);
        check.names("env", pod.variables(), ReservedPodNames::variable);
        check.names("volumes", pod.volumes(), ReservedPodNames::volume);
        check.names("sidecars", pod.sidecars().stream().map(Sidecar::name).toList(), ReservedPodNames::container);
        pod.mounts().forEach(check::mount);
        pod.sidecars().forEach(check::sidecar);
    }

    private void names(String list, List<String> names, Predicate<String> reserved) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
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
        }
    }

    private void mount(Mount mount) {
        String path = mount.path();
        if (!volumes.contains(mount.volume())) {
            refuse("volumeMounts", "There is no volume " + mount.volume() + " in spec.pod.volumes. Add it.");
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

    private void sidecar(Sidecar sidecar) {
        String name = sidecar.name();
        if (sidecar.image().isBlank()) {
            refuse("sidecars", name + " has no image. Give it one.");
        }
        sidecar.ports().stream()
                .filter(port -> ReservedPodNames.port(port.number(), port.name()))
                .forEach(port -> refuse(
                        "sidecars",
                        "The port " + (port.name().isEmpty() ? "numbered" : port.name()) + " " + port.number() + " of "
                                + name + " has the name or the number of one of the instance's own. Choose another."));
        sidecar.volumes().stream()
                .filter(volume -> !volumes.contains(volume) && !SHARED_VOLUMES.contains(volume))
                .forEach(volume -> refuse(
                        "sidecars",
                        name + " mounts " + volume
                                + ", which is not data, sockets or one of spec.pod.volumes. Add it there."));
        if (Stream.concat(
                        sidecar.footprint().requests().keySet().stream(),
                        sidecar.footprint().limits().keySet().stream())
                .anyMatch(resource -> resource.startsWith("hugepages-"))) {
            refuse(
                    "sidecars",
                    name + " asks for huge pages, and the pod's pages are sized for Postgres alone. Remove them.");
        }
    }

    private void refuse(String list, String message) {
        problems.accept(new Problem(FIELD + "." + list, Excerpt.message(message)));
    }
}
