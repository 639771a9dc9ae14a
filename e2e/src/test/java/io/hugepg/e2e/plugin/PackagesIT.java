package io.hugepg.e2e.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A fresh clone of the last commit builds the operator, the chart and the plugin, which then work without it. */
@Tag("packages")
class PackagesIT {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void whatAFreshCloneBuildsRunsPostgresOnHugePagesAfterTheCloneIsGone(@TempDir Path home) {
        shell(home, """
        git clone --quiet file://%s clone
        clone/e2e/lab install
        helm package clone/helm/hugepg
        tar -xzf clone/operator/cli/target/kubectl-hugepg.tar.gz
        mkdir bin
        ln -s "$PWD"/kubectl-hugepg/bin/* bin/
        cp clone/docs/examples/two-instances.yaml .
        rm -rf clone
        """.formatted(Lab.ROOT));

        String output = shell(home, """
        helm get values hugepg -n hugepg-system -o yaml >values.yaml
        helm uninstall hugepg -n hugepg-system --wait
        helm install hugepg ./hugepg-*.tgz -n hugepg-system -f values.yaml --wait
        PATH=$PWD/bin:$PATH
        kubectl hugepg -n %1$s plan -f two-instances.yaml
        kubectl -n %1$s apply -f two-instances.yaml
        kubectl -n %1$s wait hpg/shop --for=condition=Ready --timeout=3m
        kubectl hugepg -n %1$s psql shop -- -Atc "select 'pages ' || current_setting('huge_pages_status')"
        """.formatted(sandbox.namespace()));

        assertThat(output).contains("Every instance has room").endsWith("pages on");
    }

    /** On the host's own network, as the build downloads. */
    private static String shell(Path home, String script) {
        return Lab.host(
                        "bash",
                        "-euo",
                        "pipefail",
                        "-c",
                        "cd %s; export KUBECONFIG=%s\nhelm() { %3$s/e2e/lab helm \"$@\"; }\nPATH=$(dirname \"$KUBECONFIG\")/../tools/bin:$PATH\n%4$s"
                                .formatted(home, Lab.run("kubeconfig").ok(), Lab.ROOT, script))
                .ok();
    }
}
