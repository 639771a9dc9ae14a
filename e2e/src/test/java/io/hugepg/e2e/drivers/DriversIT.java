package io.hugepg.e2e.drivers;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabPooler;
import io.hugepg.e2e.support.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs the recipes of {@code docs/guides/access.md} and {@code pooler.md}, word for word. */
@Tag("drivers")
class DriversIT {
    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    private static Drivers drivers;

    @BeforeAll
    static void start(@TempDir Path folder) {
        Cluster shop = sandbox.cluster(
                "shop", "storage: {size: 1Gi}\npooler: {parameters: {default_pool_size: 2, server_round_robin: true}}");
        Cluster other = sandbox.cluster("other", "storage: {size: 1Gi}");
        sandbox.apply("""
                apiVersion: v1
                kind: Service
                metadata: {name: alias}
                spec: {selector: {hugepg.io/cluster: shop}, ports: [{port: 5432}]}
                """);
        drivers = Drivers.install(folder);
        shop.awaitReady();
        other.awaitReady();
        for (String host : new String[] {sandbox.secret("shop-app").get("host"), alias()}) {
            Lab.await(host + " to answer")
                    .until(() -> Lab.run("run", drivers.programs() + "/pg_isready", "--host", host)
                                    .exit()
                            == 0);
        }
    }

    @ParameterizedTest
    @EnumSource
    void connects(Recipe recipe) throws IOException {
        assertThat(drivers.run(recipe, sandbox.secret("shop-app")).ok()).isEqualTo("app");
    }

    @ParameterizedTest
    @EnumSource
    void refusesAnotherClustersAuthority(Recipe recipe) throws IOException {
        Map<String, String> secret = sandbox.secret("shop-app");
        secret.put("ca.crt", sandbox.secret("other-app").get("ca.crt"));

        assertThat(drivers.run(recipe, secret).refusal()).containsPattern(recipe.wrongAuthority);
    }

    @ParameterizedTest
    @EnumSource
    void refusesANameThatTheCertificateLacks(Recipe recipe) throws IOException {
        Map<String, String> secret = sandbox.secret("shop-app");
        String host = secret.get("host");
        secret.replaceAll((key, value) -> value.replace(host, alias()));

        assertThat(drivers.run(recipe, secret).refusal()).containsPattern(recipe.wrongName);
    }

    /** The pools are smaller than each recipe's own, so its prepared statements move between server connections. */
    @ParameterizedTest
    @EnumSource(names = {"JDBC", "PSYCOPG", "NODE_POSTGRES"})
    void usesPreparedStatementsThroughThePooler(Recipe recipe) throws IOException {
        LabPooler pooler = new LabPooler(new Cluster(sandbox, "shop"));
        double before = pooler.metric("transactions_total");

        assertThat(drivers.run(recipe, recipe.code("pooler.md"), sandbox.secret("shop-app"))
                        .ok())
                .isEqualTo("5050");
        assertThat(pooler.metric("transactions_total")).isGreaterThanOrEqualTo(before + 100);
    }

    private static String alias() {
        return "alias." + sandbox.namespace() + ".svc";
    }
}
