package io.hugepg.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Outcome;
import io.hugepg.e2e.support.Sandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code kubectl hugepg audit} on real Postgres pods, with no operator running and none of its node labels. */
@Tag("plugin")
class AuditIT {
    private static final int FINDINGS = 3;
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String CRUNCHY = "postgres-operator.crunchydata.com/";

    private static final String CLOUDNATIVEPG_CRD = """
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: clusters.postgresql.cnpg.io}
            spec:
              group: postgresql.cnpg.io
              scope: Namespaced
              names: {plural: clusters, kind: Cluster}
              versions:
              - name: v1
                served: true
                storage: true
                schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
            """;

    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    private static Outcome text;
    private static Outcome seen;
    private static Outcome upgrade;
    private static Outcome withoutExec;
    private static Outcome mended;

    @BeforeAll
    static void audit(@TempDir Path folder) {
        Lab.kubectl(
                        "label",
                        "--overwrite",
                        "namespace",
                        sandbox.namespace(),
                        "pod-security.kubernetes.io/enforce=baseline")
                .ok();
        sandbox.cluster("own", "{storage: {size: 1Gi}, hugePages: {size: 2Mi}}").awaitReady();
        Operator.whileStopped(() -> {
            try {
                removeNodeLabels();
                Lab.apply(CLOUDNATIVEPG_CRD).ok();
                start(peers());
                text = plugin();
                seen = plugin("-o", "json");
                upgrade = plugin("-A", "--target-kernel", "7.0", "-l", "cnpg.io/cluster");
                withoutExec = plugin("-o", "json", "--kubeconfig", viewer(folder));

                String advised =
                        instance(seen, "short-1").at("/changes/0/value").asText();
                start(List.of(cloudNativePg("mended", advised, "huge_pages = on")));
                mended = plugin("-o", "json", "-l", "cnpg.io/cluster=mended");
            } finally {
                Lab.kubectl("delete", "crd", "clusters.postgresql.cnpg.io", "--ignore-not-found");
            }
        });
    }

    private static List<PeerPod> peers() {
        return List.of(
                cloudNativePg("short", "128Mi", "huge_pages = try"),
                new PeerPod("hippo-a-x7k2-0", "node1", CRUNCHY + "cluster=hippo", CRUNCHY + "instance-set=a")
                        .sidecar("replication-cert-copy")
                        .postgres("database", Map.of("hugepages-2Mi", "160Mi"), "huge_pages = try")
                        .sharingProcesses(),
                new PeerPod(
                                "percona-b-9q4d-0",
                                "node3",
                                CRUNCHY + "cluster=percona",
                                CRUNCHY + "instance-set=b",
                                "pgv2.percona.com/version=2.7.0")
                        .postgres("database", Map.of("hugepages-1Gi", "1Gi"), "huge_pages = on", "huge_page_size = 1GB")
                        .sharingProcesses(),
                new PeerPod("acid-0", "node2", "application=spilo", "cluster-name=acid", "spilo-role=master")
                        .postgres("postgres", Map.of("hugepages-2Mi", "400Mi"), "huge_pages = on")
                        .asRoot(),
                new PeerPod("sg-0", "node2", "app=StackGresCluster", "stackgres.io/cluster-name=sg")
                        .postgres("patroni", Map.of("hugepages-2Mi", "160Mi"), "huge_pages = 'off'")
                        .sidecar("postgres-util")
                        .sharingProcesses(),
                new PeerPod(
                                "shop-postgresql-0",
                                "node2",
                                "app.kubernetes.io/name=postgresql",
                                "app.kubernetes.io/instance=shop",
                                "app.kubernetes.io/component=primary")
                        .postgres("postgresql", Map.of(), "huge_pages = try"),
                new PeerPod("billing", "node4")
                        .sidecar("web")
                        .postgres("store", Map.of("memory", "256Mi"), "huge_pages = try", "shared_buffers = 1GB")
                        .sharingProcesses(),
                new PeerPod("postgres-0", "node1", "app=postgres")
                        .beside("postgres", "sh", "-c", "cp /usr/bin/sleep /tmp/postgres; exec /tmp/postgres 600"));
    }

    private static PeerPod cloudNativePg(String cluster, String pages, String setting) {
        return new PeerPod(cluster + "-1", "node1", "cnpg.io/cluster=" + cluster, "cnpg.io/podRole=instance")
                .postgres("postgres", Map.of("hugepages-2Mi", pages), setting);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            own-1-0           | hugepg        | 2Mi | OK
            hippo-a-x7k2-0    | Crunchy       | 2Mi | OK
            percona-b-9q4d-0  | Percona       | 1Gi | OK
            acid-0            | Zalando       | 2Mi | IdlePages
            short-1           | CloudNativePG | 4Ki | FellBack
            sg-0              | StackGres     | 4Ki | PagesOff
            shop-postgresql-0 | Bitnami       | 4Ki | NoRequest
            billing           | plain         | 4Ki | MemoryLimit
            """)
    void judgesEachFromItsProcess(String pod, String product, String pageSize, String verdict) {
        JsonNode instance = instance(seen, pod);

        assertThat(Stream.of("product", "evidence", "pageSize", "verdict")
                        .map(key -> instance.path(key).asText()))
                .containsExactly(product, "process", pageSize, verdict);
    }

    @Test
    void ignoresALookAlikeAndCountsASharedProcessOnce() {
        assertThat(parse(seen).findValuesAsText("pod")).hasSize(8).doesNotContain("postgres-0");
        assertThat(instance(seen, "billing").path("container").asText()).isEqualTo("store");
    }

    @Test
    void needsWhatPostgresSaysItDoes() {
        String pages = sandbox.kubectl(
                        "exec", "short-1", "--", "psql", "-h", "/tmp", "-Atc", "show shared_memory_size_in_huge_pages")
                .ok();

        assertThat(instance(seen, "short-1").at("/needed/pages").asText()).isEqualTo(pages);
    }

    @Test
    void itsAdvicePutsAFallenBackPostgresOnHugePages() {
        assertThat(mended.exit()).isZero();
        assertThat(instance(mended, "mended-1").path("pageSize").asText()).isEqualTo("2Mi");
    }

    @Test
    void tellsPeopleTheFieldAndPrintsNoSecret() {
        assertThat(text.exit()).isEqualTo(FINDINGS);
        assertThat(text.out())
                .contains("In clusters.postgresql.cnpg.io/short:", "spec.postgresql.parameters.huge_pages: \"on\"")
                .contains("5 of 8 need a change.");
        assertThat(text.out() + text.err() + seen.out()).doesNotContain("hunter2");
    }

    @Test
    void answersWhetherAKernelUpgradeIsSafe() {
        assertThat(upgrade.out())
                .contains(sandbox.namespace() + "/short-1", "Upgrade to Linux 7.0: not yet. 1 would be exposed.");
    }

    @Test
    void withoutExecRightsJudgesFromSpecsAndSaysSo() {
        assertThat(parse(withoutExec).findValuesAsText("evidence")).containsOnly("spec");
        assertThat(parse(withoutExec).path("warnings").toString()).contains("from specs (no right to exec)", "nodes");
        JsonNode instance = instance(withoutExec, "short-1");
        assertThat(instance.path("verdict").asText()).isEqualTo("FellBack");
        assertThat(instance.at("/needed/pages").asLong())
                .as("from the 1GB of buffers in its custom resource")
                .isBetween(540L, 556L);
    }

    private static void removeNodeLabels() {
        List<String> removals = Lab.client().nodes().list().getItems().stream()
                .flatMap(node -> node.getMetadata().getLabels().keySet().stream())
                .filter(label -> label.startsWith("hugepg.io/"))
                .distinct()
                .map(label -> label + "-")
                .toList();
        if (!removals.isEmpty()) {
            Lab.feed("", List.of("kubectl", "label", "nodes", "--all"), removals.toArray(String[]::new))
                    .ok();
        }
    }

    private static void start(List<PeerPod> pods) {
        sandbox.apply(JSON.valueToTree(Map.of(
                        "apiVersion", "v1",
                        "kind", "List",
                        "items", pods.stream().map(PeerPod::manifest).toList()))
                .toString());
        sandbox.kubectl("wait", "pods", "--selector=!job-name", "--for=condition=Ready", "--timeout=3m")
                .ok();
    }

    /** The kubeconfig of a user who may read pods and CloudNativePG's clusters, and one such cluster. */
    private static String viewer(Path folder) {
        sandbox.apply("""
                apiVersion: postgresql.cnpg.io/v1
                kind: Cluster
                metadata: {name: short}
                spec: {postgresql: {parameters: {shared_buffers: 1GB}}}
                """);
        sandbox.kubectl("create", "role", "viewer", "--verb=get,list", "--resource=pods,clusters.postgresql.cnpg.io")
                .ok();
        String account = "--serviceaccount=" + sandbox.namespace() + ":default";
        sandbox.kubectl("create", "rolebinding", "viewer", "--role=viewer", account)
                .ok();
        String token = sandbox.kubectl("create", "token", "default").ok();
        JsonNode config = parse(Lab.kubectl("config", "view", "--flatten", "--minify", "-o", "json"));
        ((ObjectNode) config.at("/users/0")).putObject("user").put("token", token);
        try {
            return Files.writeString(folder.resolve("kubeconfig"), config.toString())
                    .toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Outcome plugin(String... arguments) {
        return Lab.feed("", List.of("kubectl", "hugepg", "audit", "-n", sandbox.namespace()), arguments);
    }

    private static JsonNode instance(Outcome outcome, String pod) {
        return parse(outcome).findParents("pod").stream()
                .filter(instance -> instance.path("pod").asText().equals(pod))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No " + pod + " in " + outcome));
    }

    private static JsonNode parse(Outcome outcome) {
        try {
            return JSON.readTree(outcome.out());
        } catch (IOException e) {
            throw new AssertionError(outcome.toString(), e);
        }
    }
}
