package io.hugepg.e2e.gitops;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Outcome;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The schemas and the workflow, in the hands of the tools that read them. */
@Tag("gitops")
class GitOpsFilesIT {

    @ParameterizedTest
    @CsvSource({
        "PostgresCluster, docs/examples/preferred.yaml",
        "PostgresCluster, gitops/kustomize/base/shop.yaml",
        "HugePageBenchmark, docs/examples/benchmark.yaml",
        "PostgresBackup, docs/examples/backup-now.yaml"
    })
    void aSchemaTakesAnExample(String kind, String file) {
        validate(kind, Lab.read(file)).ok();
    }

    @Test
    void theNodesSchemaTakesWhatTheOperatorWrites() {
        validate("HugePageNode", Lab.kubectl("get", "hpn/node1", "-o=yaml").ok())
                .ok();
    }

    @Test
    void aSchemaRefusesUnknownFieldsAtAnyDepthAndBadValues() {
        String manifest = """
                apiVersion: hugepg.io/v2
                kind: PostgresCluster
                metadata: {name: shop}
                spek: {}
                spec:
                  hugePages: {policy: Maybe, sise: 2Mi}
                  scheduling: {tolerations: [{kee: a}]}
                """;

        assertThat(validate("PostgresCluster", manifest).refusal())
                .contains("$.apiVersion", "'spek'", "'Maybe'", "'sise'", "'kee'", "'storage' is a required");
    }

    @Test
    void actionlintPassesTheWorkflow() {
        assertThat(Tools.run("actionlint", ".github/workflows/ci.yaml").ok()).isEmpty();
    }

    @Test
    void aReleasesChartNeedsNoValuesAndMustMatchItsTag(@TempDir Path folder) {
        String version = Lab.read("helm/hugepg/Chart.yaml").replaceFirst("(?s).*\nversion: (\\S+).*", "$1");
        assertThat(packageChart("v0.0.0", folder).refusal()).contains("the tag is v0.0.0");

        packageChart("v" + version, folder).ok();

        assertThat(Lab.run("helm", "template", folder + "/hugepg-" + version + ".tgz")
                        .ok())
                .contains("registry.example.com/team/operator:" + version, "registry.example.com/team/postgres:17");
    }

    private static Outcome packageChart(String tag, Path folder) {
        return Lab.run("run", ".github/package-chart", tag, "registry.example.com/team", folder.toString());
    }

    private static Outcome validate(String kind, String yaml) {
        String schema = "gitops/schemas/hugepg.io/" + kind.toLowerCase(Locale.ROOT) + "_v1.json";
        return Tools.feed(yaml, "check-jsonschema", "--schemafile", schema, "--default-filetype=yaml", "-");
    }
}
