package io.hugepg.e2e.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hugepg.e2e.support.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The chart's alert rules. */
@Tag("monitoring")
class AlertsIT {
    private static final String CASES = "e2e/src/test/resources/alerts-test.yaml";
    private static final Chart CHART = Chart.render("--set=monitoring.rules.docsUrl=https://docs.example/hugepg/");

    @Test
    void everyAlertFiresWhenItShould(@TempDir Path folder) throws IOException {
        Path rendered = Files.writeString(
                folder.resolve("rules.yaml"),
                CHART.only("PrometheusRule").path("spec").toString());

        Prometheus.promtool("check", "rules", rendered.toString()).ok();
        Prometheus.promtool("test", "rules", CASES).ok();

        assertThat(Lab.read(CASES)).contains(names(CHART));
    }

    @Test
    void everyRunbookLinkLeadsToTheAlertsOwnHeading() {
        assertThat(CHART.alerts()).isNotEmpty().allSatisfy(alert -> {
            String name = alert.path("alert").asText();
            assertThat(alert.at("/annotations/runbook_url").asText())
                    .isEqualTo("https://docs.example/hugepg/monitoring.md#" + name.toLowerCase(Locale.ROOT));
            assertThat(Lab.read("docs/monitoring.md").lines()).containsOnlyOnce("### " + name);
        });
    }

    @Test
    void anAlertCanBeLeftOutButAMisspeltNameIsRefused() {
        assertThat(names(Chart.render("--set=monitoring.rules.disabled={HugepgFailover}")))
                .hasSize(CHART.alerts().size() - 1)
                .doesNotContain("HugepgFailover");
        assertThat(Chart.template("--set=monitoring.rules.disabled={Failover}").refusal())
                .contains("names Failover, which is none of");
    }

    private static List<String> names(Chart chart) {
        return chart.alerts().stream()
                .map(alert -> alert.path("alert"))
                .map(JsonNode::asText)
                .toList();
    }
}
