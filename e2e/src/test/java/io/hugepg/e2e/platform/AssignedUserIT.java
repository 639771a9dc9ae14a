package io.hugepg.e2e.platform;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Container;
import io.hugepg.e2e.backup.Archives;
import io.hugepg.e2e.backup.Store;
import io.hugepg.e2e.support.ClientPod;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Sandbox;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A webhook stands in for OpenShift's {@code restricted-v2}, and for a mesh that injects a sidecar. */
@Tag("platform")
class AssignedUserIT {
    private static final long USER = 1_000_000_000L + new Random(7).nextInt(1_000_000);
    private static final String WEBHOOK = """
            apiVersion: admissionregistration.k8s.io/v1
            kind: MutatingWebhookConfiguration
            metadata: {name: %s}
            webhooks:
              - name: assign.example.com
                admissionReviewVersions: [v1]
                sideEffects: None
                clientConfig: {url: 'https://%s:8443/', caBundle: %s}
                namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [%1$s, hugepg-system]}]}
                rules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
            """;

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void everyPodRunsUnderTheIdThatItIsGivenAndAnInjectedSidecarCausesNoRollout() {
        String repository = Store.repository(sandbox);
        startWebhook();
        try {
            Operator.upgrade("--set=openShift=true");
            assertThat(Operator.kubectl("exec", Operator.leader(), "--", "id", "-u")
                            .ok())
                    .isEqualTo(Long.toString(USER));
            Lab.kubectl("annotate", "--overwrite", "node/node1", "hugepg.io/inspect=" + sandbox.namespace())
                    .ok();
            Lab.await("a probe")
                    .until(
                            () -> Lab.kubectl(
                                            "get",
                                            "hpn/node1",
                                            "-o=jsonpath={.status.probe.token} {.status.conditions[?(@.type=='Inspected')].reason}")
                                    .ok(),
                            (sandbox.namespace() + " Probed")::equals);

            Cluster db = Archives.awaitHealthy(sandbox.cluster(
                    "db", "instances: 2\nstorage: {size: 1Gi}\nbackup: {repository: " + repository + "}"));
            assertThat(db.primary().shell("echo $(id -u):$(id -g)").ok()).isEqualTo(USER + ":0");
            assertThat(db.primary().pod().getSpec().getContainers())
                    .extracting(Container::getName)
                    .containsExactly("proxy", "postgres");
            Map<String, String> incarnations = db.incarnations();
            assertThat(db.patch("postgres: {parameters: {work_mem: 5MB}}")
                            .awaitReady()
                            .incarnations())
                    .isEqualTo(incarnations);
            assertThat(db.events("ReplacingPod")).isEmpty();

            sandbox.example(
                    "benchmark.yaml",
                    "quick",
                    "{rounds: 2, seconds: 2, scale: 1, sharedBuffers: 64MB, pools: [huge-2mi], allowDatabaseNodes: true}");
            sandbox.kubectl("wait", "hpb/quick", "--for=condition=Passed", "--timeout=3m")
                    .ok();
        } finally {
            Lab.kubectl("delete", "mutatingwebhookconfiguration", sandbox.namespace())
                    .ok();
            Operator.upgrade("--set=openShift=false");
        }
    }

    private void startWebhook() {
        ClientPod pod = sandbox.client("store");
        String address = sandbox.kubectl("get", "pod", pod.name(), "-o=jsonpath={.status.podIP}")
                .ok();
        sandbox.feed(
                        Lab.read("e2e/src/test/resources/assigning-webhook.py"),
                        "exec",
                        "-i",
                        pod.name(),
                        "--",
                        "tee",
                        "/tmp/webhook.py")
                .ok();
        String authority = pod.shell("""
                cd /tmp
                openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=webhook -addext subjectAltName=IP:%s -keyout tls.key -out tls.crt
                setsid python3 webhook.py %d </dev/null &>log &
                base64 -w 0 tls.crt
                """.formatted(address, USER)).ok();
        Lab.apply(WEBHOOK.formatted(sandbox.namespace(), address, authority)).ok();
    }
}
