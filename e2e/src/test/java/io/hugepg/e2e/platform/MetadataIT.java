package io.hugepg.e2e.platform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.backup.Archives;
import io.hugepg.e2e.backup.Store;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A namespace with a policy that demands a label, a LimitRange and a quota; and an arbitrary user ID with group 0. */
@Tag("platform")
class MetadataIT {
    private static final String KINDS =
            "pods,pvc,services,secrets,configmaps,statefulsets,pdb,serviceaccounts,roles,rolebindings,hpgb";
    private static final long USER = 1_000_000_000L + new Random(12).nextInt(1_000_000);
    private static final String COMMON = """
            storage: {size: 1Gi}
            resources: {requests: {cpu: 100m}, limits: {cpu: '2', memory: 512Mi}}
            metadata: {labels: {cost: shop, tier: gold}, annotations: {example.com/owner: Shop & Co}}
            pod: {securityContext: {runAsUser: %d, runAsGroup: 0, fsGroup: %d}}
            """.formatted(USER, USER);
    private static final String RULES = """
            apiVersion: admissionregistration.k8s.io/v1
            kind: ValidatingAdmissionPolicy
            metadata: {name: %1$s}
            spec:
              matchConstraints:
                namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %1$s}}
                resourceRules:
                  - {apiGroups: [''], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods, persistentvolumeclaims, services, secrets, configmaps]}
                  - {apiGroups: [batch], apiVersions: [v1], operations: [CREATE], resources: [jobs]}
              validations:
                - {expression: "object.metadata.?labels.?cost.hasValue()", message: the label cost is required}
            ---
            apiVersion: admissionregistration.k8s.io/v1
            kind: ValidatingAdmissionPolicyBinding
            metadata: {name: %1$s}
            spec: {policyName: %1$s, validationActions: [Deny]}
            ---
            apiVersion: v1
            kind: LimitRange
            metadata: {name: bounds}
            spec: {limits: [{type: Container, max: {cpu: '2', memory: 2Gi}, defaultRequest: {cpu: 50m, memory: 64Mi}, default: {cpu: 500m, memory: 128Mi}}]}
            ---
            apiVersion: v1
            kind: ResourceQuota
            metadata: {name: budget}
            spec: {hard: {requests.cpu: '8', limits.memory: 8Gi, requests.storage: 10Gi}}
            """;

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void aClusterIsCreatedFailedOverBackedUpRestoredAndBenchmarkedThere() {
        String repository = Store.repository(sandbox);
        sandbox.apply(RULES.formatted(sandbox.namespace()));
        try {
            Lab.await("the policy")
                    .until(() -> sandbox.kubectl("create", "secret", "generic", "any", "--dry-run=server")
                            .err()
                            .contains("cost is required"));
            Cluster db = Archives.awaitHealthy(sandbox.cluster(
                    "db", COMMON + "instances: 2\nwalStorage: {size: 1Gi}\nbackup: {repository: " + repository + "}"));
            assertThat(db.primary().shell("echo $(id -u):$(id -g)").ok()).isEqualTo(USER + ":0");
            assertThat(owned("!cost")).isEmpty();
            changeTheMetadata(db);

            db.sql("create table orders as select generate_series(1, 100)");
            LabInstance replica = db.replicas().get(0);
            db.primary().diverge();
            db.primary()
                    .shell(
                            "kill -9 $(head -n 1 $PGDATA/postmaster.pid) $(grep -lsa 'walsende[r]' /proc/[0-9]*/cmdline | cut -d/ -f3)");
            db.awaitPrimary(replica).sql("insert into orders values (0)");
            Archives.flush(db);

            Cluster copy = sandbox.cluster(
                            "copy", COMMON + "walStorage: {size: 1Gi}\nrestore: {repository: " + repository + "}")
                    .awaitReady();
            assertThat(copy.sql("select count(*) from orders")).isEqualTo("101");
            assertThat(copy.primary().shell("readlink $PGDATA/pg_wal").ok())
                    .isEqualTo("/var/lib/postgresql/wal/pg_wal");

            sandbox.example(
                    "benchmark.yaml",
                    "quick",
                    "{rounds: 2, seconds: 2, scale: 1, sharedBuffers: 64MB, pools: [huge-2mi], allowDatabaseNodes: true, storage: {size: 2Gi}, metadata: {labels: {cost: shop}}}");
            sandbox.kubectl("wait", "hpb/quick", "--for=condition=Ready", "--timeout=3m")
                    .ok();
            assertThat(sandbox.kubectl(
                                    "get", "hpb/quick", "-o=jsonpath={.status.conditions[?(@.type=='Passed')].reason}")
                            .ok())
                    .isEqualTo("Measured");
        } finally {
            Lab.kubectl("delete", "validatingadmissionpolicybinding,validatingadmissionpolicy", sandbox.namespace())
                    .ok();
        }
    }

    private void changeTheMetadata(Cluster db) {
        Map<String, String> incarnations = db.incarnations();
        List<String> all = owned("cost");
        assertThat(all)
                .contains(
                        "pod/db-1-0",
                        "persistentvolumeclaim/db-2-wal",
                        "secret/db-ca",
                        "configmap/db-leader",
                        "configmap/db-ledger",
                        "service/db-r");
        sandbox.kubectl("label", KINDS.replace(",hpgb", ""), "-l", "hugepg.io/cluster=db", "theirs=yes")
                .ok();

        db.patch("metadata: {labels: {cost: 'not a value'}}").await("Stalled", "True", "spec.metadata.labels.cost");
        assertThat(owned("cost=shop")).isEqualTo(all);
        db.patch("metadata: {labels: {cost: sales, tier: null}}").awaitReady();
        Lab.await("every object to follow")
                .untilAsserted(() -> assertThat(owned("cost=sales,!tier")).isEqualTo(all));
        assertThat(owned("!theirs")).allMatch(name -> name.startsWith("postgresbackup"));

        db.patch("pod: {securityContext: {runAsUser: 999}}").await("Stalled", "True", "Set it to " + USER);
        assertThat(db.patch("pod: {securityContext: {runAsUser: " + USER + "}}")
                        .awaitReady()
                        .incarnations())
                .isEqualTo(incarnations);
    }

    private List<String> owned(String selector) {
        return sandbox.kubectl("get", KINDS, "-o=name", "-l", "hugepg.io/cluster=db," + selector)
                .ok()
                .lines()
                .toList();
    }
}
