package io.hugepg.core.simulation;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.settings.Capacity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The clock, and all that has happened by it. */
final class Trace {
    private final List<Line> lines = new ArrayList<>();

    /** In seconds. */
    long now;

    private record Line(long time, Supplier<String> text) {}

    void add(String text) {
        add(() -> text);
    }

    /** For what is costly to put into words, as only a failed history is ever read. */
    void add(Supplier<String> text) {
        lines.add(new Line(now, text));
    }

    int length() {
        return lines.size();
    }

    static String of(Capacity capacity) {
        return capacity.connections() + "x" + capacity.locksPerTransaction();
    }

    static String of(PodShape shape) {
        return shape == null
                ? "none"
                : "[%s %s %s %s %dm %s]"
                        .formatted(
                                shape.image(),
                                shape.sharedBuffers(),
                                of(shape.sizedFor()),
                                shape.pages() == null ? "base" : shape.pages(),
                                shape.footprint().request("cpu"),
                                shape.restartToken());
    }

    static String of(Ledger ledger) {
        StringBuilder text = new StringBuilder();
        if (ledger.config() != null) {
            text.append("configured %s, ceiling %s"
                    .formatted(
                            of(ledger.config().clusterWide().capacity()),
                            of(ledger.config().ceiling())));
        }
        ledger.members()
                .forEach((name, member) -> text.append("; " + name + " " + of(member.shape())
                        + (member.onTrial() ? " on trial" : member.proven() == null ? " unproven" : "")
                        + (member.stopped() ? " stopped" : "")));
        ledger.operations()
                .states()
                .forEach(state -> text.append("; " + state.kind() + " " + state.phase() + " " + state.instance()));
        return text + (ledger.changes().halt() == null ? "" : "; halted");
    }

    @Override
    public String toString() {
        return lines.stream()
                .map(line -> String.format("%5ds %s", line.time(), line.text().get()))
                .collect(Collectors.joining("\n"));
    }
}
