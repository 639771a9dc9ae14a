package io.hugepg.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the API takes and refuses, and how it lives beside other people's objects and tools. */
@Tag("ci")
class ApiIT {
    private static final KubernetesSerialization YAML = new KubernetesSerialization();

    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    /** Dry runs, which the server validates in full: a real one would take the CRDs' fields away from Helm. */
    @Test
    void theCrdsDirectoryAppliesWithKubectlOnEitherSide() {
        assertThat(Lab.kubectl("apply", "--dry-run=server", "-f", "crds/").ok())
                .contains("postgresclusters.hugepg.io", "hugepagenodes.hugepg.io");
        assertThat(Lab.kubectl("apply", "--server-side", "--force-conflicts", "--dry-run=server", "-f", "crds/")
                        .ok())
                .contains("postgresclusters.hugepg.io", "hugepagenodes.hugepg.io");
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            a2345678901234567890123456789012345678901 | storage: {size: 1Gi}              | at most 40
            1st  | storage: {size: 1Gi}                                                   | starting with a letter
            a.b  | storage: {size: 1Gi}                                                   | lower-case letters
            shop | instances: 1                                                           | spec.storage
            shop | {storage: {size: 1Gi}, instances: 0}                                   | spec.instances
            shop | {storage: {size: 1Gi}, instances: 10}                                  | spec.instances
            shop | {storage: {size: 1Gi}, resources: {limits: {hugepages-2Mi: 1Gi}}}      | operator sizes hugepages
            shop | {storage: {size: 1Gi}, resources: {requests: {hugepages-1Gi: 1Gi}}}    | operator sizes hugepages
            shop | {storage: {size: 1Gi}, hugePages: {policy: Try}}                       | spec.hugePages.policy
            shop | {storage: {size: 1Gi}, hugepages: {policy: Disabled}}                  | spec.hugepages
            shop | {storage: {size: 1Gi}, kernel: {minVersion: 6.10}}                     | spec.kernel.minVersion
            shop | {storage: {size: 1Gi}, durability: StrictSynchronous}                  | raise instances
            """)
    void refusesAtApplyAndNamesTheFault(String name, String spec, String fault) {
        assertThat(sandbox.feed(Cluster.manifest(name, spec), "apply", "--dry-run=server", "-f", "-")
                        .refusal())
                .contains(fault);
    }

    @Test
    void aSpecAsPeopleTypeItRunsUnderTheLongestNameAndIsStoredAsApplied() {
        String name = "a234567890123456789012345678901234567890";
        String spec = """
                storage: {size: 1024Mi}
                resources: {requests: {cpu: "0.1"}, limits: {cpu: 2, memory: 0.5Gi}}
                postgres:
                  parameters: {Shared_Buffers: 48 mb, max_connections: 50, random_page_cost: 1.1, jit: false}
                  hba: [hostssl app app 10.0.0.0/8 scram-sha-256]
                scheduling:
                  tolerations: [{key: dedicated, value: databases}]
                """;

        Cluster cluster = sandbox.cluster(name, spec).awaitReady();

        assertThat(cluster.sql("show shared_buffers; show max_connections; show random_page_cost; show jit"))
                .isEqualTo("48MB\n50\n1.1\noff");
        JsonNode stored =
                parse(sandbox.kubectl("get", "hpg", name, "-o", "json").ok());
        assertThat(stored.at("/metadata/generation").asInt()).isEqualTo(1);
        assertThat(parse(spec).properties())
                .allSatisfy(given ->
                        assertThat(stored.get("spec").get(given.getKey())).isEqualTo(given.getValue()));
        assertThat(sandbox.feed(Cluster.manifest(name, spec), "diff", "-f", "-").ok())
                .isEmpty();
    }

    @Test
    void noSchemaDefaultsAFieldInsideAListItem() {
        JsonNode definitions =
                parse(Lab.kubectl("get", "-f", "crds/", "-o", "json").ok());

        assertThat(definitions.findValues("openAPIV3Schema"))
                .flatMap(schema -> schema.findValues("items"))
                .isNotEmpty()
                .allSatisfy(item ->
                        assertThat(((JsonNode) item).findValues("default")).isEmpty());
    }

    @Test
    void anotherOperatorsPostgresClusterOfTheSameNameLivesBesideOurs() {
        String theirs = "postgresclusters.another-operator.example.com";
        Lab.apply("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: %s}
                spec:
                  group: another-operator.example.com
                  scope: Namespaced
                  names: {kind: PostgresCluster, plural: postgresclusters, singular: postgrescluster}
                  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
                """.formatted(theirs)).ok();
        try {
            Lab.kubectl("wait", "--for=condition=Established", "crd/" + theirs).ok();
            sandbox.apply("apiVersion: another-operator.example.com/v1\nkind: PostgresCluster\nmetadata: {name: twin}");
            String before = sandbox.kubectl("get", theirs, "twin", "-o", "yaml").ok();

            Cluster ours = sandbox.cluster("twin", "storage: {size: 1Gi}").awaitReady();

            assertThat(ours.sql("select 1")).isEqualTo("1");
            assertThat(sandbox.kubectl("get", "hpg", "twin", "-o", "name").ok())
                    .isEqualTo("postgrescluster.hugepg.io/twin");
            assertThat(sandbox.kubectl("get", theirs, "twin", "-o", "yaml").ok())
                    .isEqualTo(before);
        } finally {
            Lab.kubectl("delete", "crd", theirs).ok();
        }
    }

    @ParameterizedTest(name = "{1} {0}{2}")
    @CsvSource(delimiter = '|', textBlock = """
            taken-service | Service | -rw  | spec: {ports: [{port: 80}]}
            taken-secret  | Secret  | -app | stringData: {password: theirs}
            """)
    void someoneElsesObjectWithOneOfOurNamesIsReportedAndLeftAlone(
            String name, String kind, String suffix, String body) {
        String taken = name + suffix;
        sandbox.apply("apiVersion: v1\nkind: %s\nmetadata: {name: %s}\n%s".formatted(kind, taken, body));
        String before = sandbox.kubectl("get", kind, taken, "-o", "yaml").ok();

        Cluster cluster = sandbox.cluster(name, "storage: {size: 1Gi}");

        assertThat(cluster.await("Ready", "False", "NameClash").message()).contains(taken);
        assertThat(sandbox.kubectl("get", kind, taken, "-o", "yaml").ok()).isEqualTo(before);
    }

    private static JsonNode parse(String text) {
        return YAML.unmarshal(text, JsonNode.class);
    }
}
