package io.hugepg.core.observed;

import io.hugepg.core.settings.Capacity;
import io.hugepg.core.text.Excerpt;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What {@code standby.py} says.
 *
 * @param step the {@code StandbyOrder.step()} that it answers
 * @param trouble may be empty
 * @param needs by parameter, the settings of the source that size shared memory
 * @param end where the WAL ended when a step of a hand-over was done
 * @param source how the source has behaved since a promotion was asked for; null until it has been looked at
 * @param sourceCluster the source's name as an heir, if it answers a connection; else empty
 * @param standbys the names, as heirs, of those that have left their mark in the repository that a primary is to follow
 * @param heir to whom the source has handed over, as in {@code StandbyOrder.heir()}
 * @param claims how many standbys claim a hand-over that names this one among several; 0 until it knows
 * @param done whether the work of the step is done; in a promotion, whether all that the source handed over is replayed
 * @param caughtUp whether it has replayed all that it can reach, or all that there was when a promotion was asked for
 */
public record StandbyReport(
        String step,
        String trouble,
        Map<String, Integer> needs,
        long timeline,
        long end,
        boolean streaming,
        @Nullable Long lagBytes,
        @Nullable Long lagSeconds,
        @Nullable Source source,
        String sourceCluster,
        List<String> standbys,
        String heir,
        int claims,
        boolean done,
        boolean caughtUp) {
    /** Users control the pod, so any field of the JSON may be absent. */
    public StandbyReport {
        step = Objects.toString(step, "");
        sourceCluster = Objects.toString(sourceCluster, "");
        heir = Objects.toString(heir, "");
        standbys = Objects.requireNonNullElse(standbys, List.of());
        trouble = Excerpt.line(Objects.toString(trouble, ""), 1500);
        needs = Objects.requireNonNullElse(needs, Map.of());
    }

    /** The names are those that the script writes. */
    public enum Source {
        Writes,
        HandedOver,
        Silent,
        /** Silent after an orderly stop, as in hibernation. */
        Stopped,
        /** Silent since a time at which the standby could not have learned of an orderly stop. */
        Unwitnessed,
        Unclear
    }

    public Capacity capacity() {
        return Capacity.from(name -> Math.max(0, Objects.requireNonNullElse(needs.get(name), 0)));
    }
}
