package io.hugepg.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.hugepg.api.HugePageNode;
import io.hugepg.api.HugePageNodeStatus;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Outcome;
import io.hugepg.e2e.support.Sandbox;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A user who has only the chart's edit role in one namespace, beside a neighbour with a cluster of the same name. Such
 * a user can make themselves a superuser, so what a test runs in their instance is within their reach too.
 */
@Tag("faults")
class TenantIT {
    private static final String TENANT = "--as=tenant";
    private static final String SMALL = "storage: {size: 1Gi}\n";

    @RegisterExtension
    static final Sandbox home = new Sandbox();

    @RegisterExtension
    static final Sandbox neighbour = new Sandbox();

    private static Cluster own;
    private static Cluster theirs;
    private static Map<String, String> theirIncarnations;
    private static List<String> operator;

    @BeforeAll
    static void moveIn() {
        home.kubectl("create", "rolebinding", "tenant", "--clusterrole=hugepg-edit", "--user=tenant")
                .ok();
        neighbour.secret("their-password", Map.of("password", "theirs"));
        theirs = neighbour.cluster("shop", SMALL);
        own = create("shop", SMALL).awaitReady();
        theirIncarnations = theirs.awaitReady().incarnations();
        operator = operatorLives();
    }

    @AfterEach
    void theNeighbourAndTheOperatorAreUndisturbed() {
        assertThat(theirs.awaitReady().incarnations()).isEqualTo(theirIncarnations);
        assertThat(operatorLives()).isEqualTo(operator);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spec.scheduling.tolerations       | scheduling: {tolerations: [{operator: Exists}]}
            spec.scheduling.priorityClassName | scheduling: {priorityClassName: system-node-critical}
            spec.serviceAccountAnnotations    | serviceAccountAnnotations: {example.com/role: admin}
            spec.pooler.scheduling.tolerations | pooler: {scheduling: {tolerations: [{operator: Exists}]}}
            spec.pooler.scheduling.priorityClassName | pooler: {scheduling: {priorityClassName: system-node-critical}}
            spec.pooler.scheduling.affinity | pooler: {scheduling: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, namespaceSelector: {}}]}}}}
            spec.scheduling.affinity          | scheduling: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, namespaceSelector: {}}]}}}
            spec.scheduling.affinity          | scheduling: {affinity: {podAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, podAffinityTerm: {topologyKey: zone, namespaces: [other]}}]}}}
            """)
    void aFieldThatReachesBeyondTheNamespaceNeedsTheRightToCreatePods(String field, String yaml) {
        String manifest = Cluster.manifest("wide", SMALL + yaml);

        assertThat(tryOut(manifest).refusal()).contains(field, "the right to create pods");
        assertThat(home.kubectl(
                                "patch",
                                "hpg/shop",
                                TENANT,
                                "--dry-run=server",
                                "--type=merge",
                                "-p",
                                "spec: {" + yaml + "}")
                        .refusal())
                .contains(field);
        home.feed(manifest, "create", "--dry-run=server", "-f", "-").ok();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spec.metadata.labels      | metadata: {labels: {a: b}}
            spec.metadata.annotations | metadata: {annotations: {a: b}}
            spec.pod.labels           | pod: {labels: {a: b}}
            spec.pod.annotations      | pod: {annotations: {a: b}}
            spec.pod.env              | pod: {env: [{name: A, value: b}]}
            spec.pod.envFrom          | pod: {envFrom: [{secretRef: {name: a}}]}
            spec.pod.volumes          | pod: {volumes: [{name: a, hostPath: {path: /}}]}
            spec.pod.volumeMounts     | pod: {volumeMounts: [{name: a, mountPath: /a}]}
            spec.pod.sidecars         | pod: {sidecars: [{name: a, image: b}]}
            spec.pod.securityContext  | pod: {securityContext: {runAsUser: 1}}
            spec.services.rw          | services: {rw: {type: LoadBalancer}}
            spec.services.ro          | services: {ro: {type: NodePort}}
            spec.services.r           | services: {r: {annotations: {a: b}}}
            spec.services.pooler      | services: {pooler: {type: NodePort}}
            """)
    void aFieldThatGivesThePowersOfAPodOrAServiceNeedsThatRightToo(String field, String yaml) {
        aFieldThatReachesBeyondTheNamespaceNeedsTheRightToCreatePods(field, yaml);
    }

    @Test
    void whatStaysInsideTheNamespaceOrWasSetByATrustedUserIsAllowed() {
        tryOut(Cluster.manifest("near", SMALL + """
                scheduling:
                  nodeSelector: {zone: a}
                  tolerations: []
                  affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone}]}}
                """)).ok();
        home.apply("""
                apiVersion: rbac.authorization.k8s.io/v1
                kind: Role
                metadata: {name: trusted}
                rules: [{apiGroups: [hugepg.io], resources: [postgresclusters], verbs: [create, escalate]}]
                """);
        home.kubectl("create", "rolebinding", "trusted", "--role=trusted", "--user=trusted")
                .ok();
        String placed = Cluster.manifest("placed", SMALL + "suspend: true\nscheduling: {tolerations: [{key: db}]}");

        home.feed(placed, "create", "--as=trusted", "-f", "-").ok();

        home.kubectl("patch", "hpg/placed", TENANT, "--type=merge", "-p", "spec: {instances: 2}")
                .ok();
    }

    @Test
    void aBenchmarkNeedsTheRightToCreatePods() {
        String benchmark = Lab.read("docs/examples/benchmark.yaml");

        assertThat(tryOut(benchmark).refusal()).contains("the right to create pods");
        home.feed(benchmark, "create", "--dry-run=server", "-f", "-").ok();
    }

    @Test
    void noNameLeadsOutOfTheNamespace() {
        String out = "../../" + neighbour.namespace();
        String backup =
                "{apiVersion: hugepg.io/v1, kind: PostgresBackup, metadata: {name: b}, spec: {cluster: ../../a/b}}";
        assertThat(tryOut("---\n" + backup).refusal()).contains("spec.cluster");
        assertThat(tryOut(Cluster.manifest("far", "storage: {size: 1Gi, storageClassName: " + out + "}"))
                        .refusal())
                .contains("spec.storage.storageClassName");

        Cluster far = create(
                "far", SMALL + "roles: [{name: a, login: true, passwordSecret: " + out + "/secrets/their-password}]");

        far.await("Ready", "False", "No Secret can be named");
        far.delete();
    }

    @Test
    void aSpecThatIsHardToReadStallsOnlyItself() {
        Map<String, String> specs = Map.of(
                "empty", "storage: {size: ''}",
                "suffix", SMALL + "resources: {limits: {memory: 1e3Gi}}",
                "exponent", "storage: {size: '1e999999999'}",
                "deep", SMALL + "postgres: {parameters: {work_mem: " + "[".repeat(1500) + "]".repeat(1500) + "}}",
                "long", SMALL + "postgres:\n  parameters:\n    ? " + "k".repeat(60_000) + "\n    : 1");
        try {
            specs.forEach(TenantIT::create);

            // Not through the tests' own client, which has Jackson's limits.
            specs.keySet()
                    .forEach(name -> home.kubectl("wait", "hpg/" + name, "--for=condition=Stalled", "--timeout=1m")
                            .ok());
            assertThat(theirs.patch("postgres: {parameters: {work_mem: 5MB}}")
                            .awaitReady()
                            .sql("show work_mem"))
                    .isEqualTo("5MB");
        } finally {
            specs.keySet().forEach(name -> home.kubectl("delete", "hpg", name, "--ignore-not-found"));
        }
    }

    @Test
    void anInstancesTokenStaysInsideAndCannotRewriteItsPodsRecord() {
        String instance = "--as=system:serviceaccount:" + home.namespace() + ":shop-postgres";
        for (String kind : List.of("pods", "configmaps", "secrets")) {
            assertThat(neighbour.kubectl("get", kind, instance).refusal()).contains("Forbidden");
        }
        assertThat(home.kubectl("get", "secret/shop-ca", instance).refusal()).contains("Forbidden");
        List<String> patch =
                List.of("kubectl", "-n", home.namespace(), "patch", "-f", "-", "--dry-run=server", instance);
        // Given a name, kubectl would first get the pod, which the Role does not allow.
        String pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: shop-1-0}";

        Lab.feed(pod, patch, "-p", "metadata: {labels: {hugepg.io/role: replica}, annotations: {status: '{}'}}")
                .ok();
        for (String change : List.of(
                "metadata: {annotations: {hugepg.io/shape: '{}'}}",
                "metadata: {labels: {hugepg.io/cluster: null}}",
                "metadata: {labels: {hugepg.io/benchmark: always}}")) {
            assertThat(Lab.feed(pod, patch, "-p", change).refusal()).contains("an instance may not change");
        }
        String tolerate =
                "[{\"op\": \"add\", \"path\": \"/spec/tolerations/-\", \"value\": {\"operator\": \"Exists\"}}]";
        assertThat(Lab.feed(pod, patch, "--type=json", "-p", tolerate).refusal())
                .contains("an instance may not change");
    }

    @Test
    void aHugeAnswerFromItsPostgresIsCutOff() {
        LabInstance primary = own.awaitReady().primary();
        primary.sql("""
                alter function pg_catalog.pg_read_file(text) rename to real_read_file;
                create function pg_catalog.pg_read_file(text) returns text language sql
                  return 'KernelPageSize:' || repeat('x', 20 << 20);
                """);
        try {
            own.annotate("look", "1");

            own.await("Ready", "False", "its answer is larger than 8 MiB");
        } finally {
            primary.sql("""
                    drop function pg_catalog.pg_read_file(text);
                    alter function pg_catalog.real_read_file(text) rename to pg_read_file;
                    """);
            own.annotate("look", "2");
        }
    }

    @Test
    void anInstanceThatSaysItLacksItsPagesExcludesNoNode() {
        LabInstance primary = own.awaitReady().primary();
        String node = primary.node();
        long requested =
                Lab.client().pods().inAnyNamespace().withField("spec.nodeName", node).list().getItems().stream()
                        .flatMap(pod -> pod.getSpec().getContainers().stream())
                        .map(container -> container.getResources().getRequests().get("hugepages-2Mi"))
                        .filter(Objects::nonNull)
                        .mapToLong(amount -> amount.getNumericalAmount().longValue() >> 21)
                        .sum();
        try {
            // The lab's pools are fixed figures: show all that is requested as in use, as if by another process
            // of the tenant's, while their Postgres is made to fail.
            Lab.run("pool", node, "2Mi", "768", Long.toString(768 - requested)).ok();
            primary.shell("echo shared_buffers=1GB >$PGDATA/postgresql.auto.conf; pg_ctl stop -m fast")
                    .ok();
            own.await("Ready", "False", "PagesUnavailable");

            // Two probes in a row that find pages missing would exclude the node.
            probe(node);
            assertThat(probe(node).warnings()).isEmpty();
        } finally {
            Lab.run("pool", node, "2Mi", "768").ok();
            primary.shell(": >$PGDATA/postgresql.auto.conf").ok();
        }
    }

    private static HugePageNodeStatus probe(String node) {
        String token = UUID.randomUUID().toString();
        Lab.kubectl("annotate", "--overwrite", "node/" + node, "hugepg.io/inspect=" + token)
                .ok();
        return Lab.await("a probe of " + node)
                .until(
                        () -> Lab.client()
                                .resources(HugePageNode.class)
                                .withName(node)
                                .require()
                                .getStatus(),
                        status -> token.equals(status.probe().token()));
    }

    private static Cluster create(String name, String spec) {
        home.feed(Cluster.manifest(name, spec), "create", TENANT, "-f", "-").ok();
        return new Cluster(home, name);
    }

    private static Outcome tryOut(String manifest) {
        return home.feed(manifest, "create", TENANT, "--dry-run=server", "-f", "-");
    }

    /** Stays equal for as long as the operator's process does. */
    private static List<String> operatorLives() {
        return Operator.pods().stream()
                .filter(pod -> !pod.isMarkedForDeletion())
                .map(Pod::getStatus)
                .map(status -> status.getContainerStatuses().get(0).getContainerID())
                .toList();
    }
}
