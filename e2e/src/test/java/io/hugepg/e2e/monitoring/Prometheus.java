package io.hugepg.e2e.monitoring;

import com.fasterxml.jackson.databind.JsonNode;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A Prometheus inside the lab's network, configured from the chart's monitors. */
final class Prometheus {
    private static final String ADDRESS = "127.0.0.1:19090";
    private static final String PROGRAMS =
            Lab.run("conda", "prometheus", "prometheus=2.34").ok();

    /** conda-forge's package lacks it. */
    private static final String PROMTOOL =
            Lab.run("unpack", "promtool", "prometheus").ok();

    private final Process process;

    private Prometheus(Process process) {
        this.process = process;
    }

    static Prometheus start(Chart chart, Path folder) throws IOException {
        Path config = Files.writeString(
                folder.resolve("prometheus.yaml"), Chart.FORMAT.asJson(Map.of("scrape_configs", ScrapeJobs.of(chart))));
        return new Prometheus(new ProcessBuilder(
                        Lab.ROOT.resolve("e2e/lab").toString(),
                        "run",
                        PROGRAMS + "/prometheus",
                        "--config.file=" + config,
                        "--storage.tsdb.path=" + folder.resolve("data"),
                        "--web.listen-address=" + ADDRESS)
                .redirectErrorStream(true)
                .redirectOutput(Lab.ROOT.resolve("e2e/target/prometheus.log").toFile())
                .start());
    }

    static Outcome promtool(String... arguments) {
        return Lab.feed("", List.of("run", PROMTOOL), arguments);
    }

    /** The value of each series that the query gives now. */
    List<Double> values(String query) {
        String series = promtool("query", "instant", "-o", "json", "http://" + ADDRESS, query)
                .ok();
        return Chart.FORMAT.unmarshal("{\"series\": " + series + "}", JsonNode.class).findValues("value").stream()
                .map(sample -> Double.valueOf(sample.get(1).asText()))
                .toList();
    }

    /** Waits until the query gives exactly these values. */
    void await(String query, Double... expected) {
        Lab.await(query + " to give " + List.of(expected)).until(() -> values(query), List.of(expected)::equals);
    }

    void stop() throws InterruptedException {
        process.destroyForcibly().waitFor();
    }
}
