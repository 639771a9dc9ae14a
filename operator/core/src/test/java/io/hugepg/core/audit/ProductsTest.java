package io.hugepg.core.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ProductsTest {
    private static final String CRUNCHY =
            "postgres-operator.crunchydata.com/cluster=shop postgres-operator.crunchydata.com/instance-set=a";
    private static final String PATRONI = "spec.patroni.dynamicConfiguration.postgresql.parameters.huge_pages on";

    static Stream<Arguments> products() {
        return Stream.of(
                Arguments.of(
                        "cnpg.io/cluster=shop",
                        "postgres",
                        "clusters.postgresql.cnpg.io/shop",
                        "spec.resources.limits.",
                        "set spec.postgresql.parameters.huge_pages on"),
                Arguments.of(
                        CRUNCHY,
                        "database",
                        "postgresclusters.postgres-operator.crunchydata.com/shop",
                        "spec.instances[name=a].resources.limits.",
                        "set " + PATRONI),
                Arguments.of(
                        CRUNCHY + " pgv2.percona.com/version=2.7.0",
                        "database",
                        "perconapgclusters.pgv2.percona.com/shop",
                        "spec.instances[name=a].resources.limits.",
                        "set " + PATRONI),
                Arguments.of(
                        "application=spilo cluster-name=shop",
                        "postgres",
                        "postgresqls.acid.zalan.do/shop",
                        "spec.resources.requests.",
                        "set spec.postgresql.parameters.huge_pages on"),
                Arguments.of(
                        "stackgres.io/cluster-name=shop",
                        "patroni",
                        "the SGInstanceProfile of sgclusters.stackgres.io/shop",
                        "spec.hugePages.",
                        "set spec[\"postgresql.conf\"].huge_pages on"),
                Arguments.of(
                        "app.kubernetes.io/instance=shop app.kubernetes.io/component=read",
                        "postgresql",
                        "the values of Helm release shop",
                        "readReplicas.resources.limits.",
                        "add readReplicas.extendedConfiguration huge_pages = on"));
    }

    @ParameterizedTest
    @MethodSource("products")
    void givesTheChangeInTheProductsOwnFields(
            String labels, String container, String object, String resources, String parameter) {
        Case postgres = new Case()
                .labels(labels)
                .container(container, "bitnami/postgresql")
                .maps(143, "4kB");

        assertThat(postgres.assess().changes().get(0).object()).isEqualTo(object);
        assertThat(postgres.changes()).contains("set " + resources + "hugepages-2Mi 148Mi", parameter);
    }

    @Test
    void leavesTheFiguresToHugepg() {
        Case postgres = new Case()
                .labels("hugepg.io/cluster=shop")
                .container("postgres", "postgres:17")
                .node("7.0", 20000)
                .resource("postgresclusters/shop", nested("spec", "postgres", "parameters", "shared_buffers", "32Gi"));

        assertThat(postgres.changes()).containsExactly("set spec.hugePages.policy Required");
    }

    @Test
    void followsAStackGresClusterToItsConfigWhereHugePagesAreOffByDefault() {
        Case postgres = new Case()
                .labels("stackgres.io/cluster-name=shop")
                .container("patroni", "patroni")
                .limit("hugepages-2Mi", 9000)
                .resource("sgclusters/shop", nested("spec", "configurations", "sgPostgresConfig", "big"))
                .resource("sgpgconfigs/big", nested("spec", "postgresql.conf", "shared_buffers", "8GB"));

        assertThat(postgres.findings()).containsExactly(AuditFinding.Kind.PagesOff);
        assertThat(postgres.assess().needed().count()).isBetween(4218L, 4345L);
        assertThat(postgres.assess().changes()).extracting(Change::object).containsOnly("sgpgconfigs.stackgres.io/big");
    }

    @Test
    void changesTheNewerOfCrunchysTwoFieldsWhereItIsInUse() {
        Case postgres = new Case()
                .labels(CRUNCHY)
                .container("database", "crunchy-postgres")
                .limit("hugepages-2Mi", 160)
                .resource("postgresclusters/shop", nested("spec", "config", "parameters", "huge_pages", "off"));

        assertThat(postgres.changes()).containsExactly("set spec.config.parameters.huge_pages on");
    }

    @Test
    void readsBitnamisConfigMapAndKeepsThePresetsResources() {
        Case postgres = new Case()
                .labels("app.kubernetes.io/instance=shop")
                .container("postgresql", "bitnami/postgresql:17")
                .resource("configmaps/conf", nested("data", "override.conf", "shared_buffers = '1GB' # a quarter"));

        assertThat(postgres.assess().needed().count()).isBetween(540L, 556L);
        assertThat(postgres.changes()).contains("set primary.resources.requests.memory 64Mi");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            app=db               | db        | postgres:17                  |                   | true
            app=db               | db        | r.example:5000/postgis:17-3  | -c fsync=off      | true
            app=postgres         | postgres  | nginx                        |                   | false
            app=postgres         | postgres  | postgres-exporter:v0.17      |                   | false
            app=postgres         | postgres  | postgres:17                  | sleep 600         | false
            app=postgres         | postgres  | postgres:17                  | psql -U postgres  | false
            cluster-name=shop    | postgres  | nginx                        |                   | false
            cnpg.io/cluster=shop | postgres  | our-own-image                | manager           | true
            cnpg.io/cluster=shop | pgbouncer | pgbouncer                    |                   | false
            """)
    void tellsAServerFromItsSpec(String labels, String container, String image, String command, boolean server) {
        String[] words = command == null ? new String[0] : command.split(" ");

        assertThat(new Case()
                        .labels(labels)
                        .container(container, image, words)
                        .workload()
                        .declaresPostgres())
                .isEqualTo(server);
    }

    /** The last of the path is the value. */
    private static Object nested(String... path) {
        Object value = path[path.length - 1];
        for (int i = path.length - 2; i >= 0; i--) {
            value = Map.of(path[i], value);
        }
        return value;
    }
}
