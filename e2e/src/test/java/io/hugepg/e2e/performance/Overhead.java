package io.hugepg.e2e.performance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** pgbench over TLS on one of our instances, against a hand-tuned one, and that against its twin. */
final class Overhead {

    private Overhead() {}

    static List<Comparison> measure(Sandbox sandbox) {
        HandTuned pair = HandTuned.start(sandbox, 256, "");
        LabInstance ours = pair.cluster().primary();
        LabInstance bare = pair.bare("bare");
        Map.of("ours", ours, "bare", bare, "twin", pair.bare("twin"))
                .forEach((server, instance) -> Slices.prepare(pair.client(), server, instance));

        List<Comparison> rows = new ArrayList<>(Slices.of(pair.client(), "twin", "bare", "select-only", 150)
                .compare("Hand-tuned against itself, select-only", new Target.Level(0.02), 0, ""));

        String scrape = "python3 -c 'import urllib.request as web; web.urlopen(\"http://%s:9187/metrics\").read()'"
                .formatted(ours.pod().getStatus().getPodIP());
        pair.client().shell(scrape).ok();
        List<Background> before = List.of(Background.of(ours), Background.of(bare));
        pair.client().shell(scrape + "; sleep 30").ok();
        Background after = Background.of(ours);
        double share = after.since(before.get(0)) - Background.of(bare).since(before.get(1));
        assertThat(after.byProgram())
                .as("the helpers' CPU seconds")
                .allSatisfy(
                        (program, seconds) -> assertThat(seconds).as(program).isPositive());
        String remark = after.byProgram().keySet().stream()
                .map(program -> program + " " + Scorecard.number(100 * after.since(before.get(0), program)) + "%")
                .collect(Collectors.joining(
                        ", ",
                        "The baseline is credited with the " + Scorecard.number(100 * share)
                                + "% of the cores that our idle container takes beyond its own, probes and scrapes included: ",
                        "."));

        for (String workload : List.of("select-only", "tpcb-like")) {
            rows.addAll(Slices.of(pair.client(), "ours", "bare", workload, workload.equals("select-only") ? 140 : 60)
                    .compare("pgbench " + workload + ", against hand-tuned", new Target.AtLeast(0.99), share, remark));
        }
        return rows;
    }
}
