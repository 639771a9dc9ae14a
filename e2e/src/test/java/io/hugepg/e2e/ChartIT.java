package io.hugepg.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingAdmissionPolicy;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.rbac.ClusterRole;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Outcome;
import io.hugepg.e2e.support.Sandbox;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The chart under Helm 4 and Helm 3. Nothing here changes the lab's own release. */
@Tag("ci")
@ParameterizedClass
@ValueSource(strings = {"helm", "helm3"})
class ChartIT {
    private static final KubernetesSerialization YAML = new KubernetesSerialization();
    private static final String REGISTRY = "registry: registry.example.com/db\n";

    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    @Parameter
    private String helm;

    @Test
    void installsUpgradesAndUninstalls() {
        // With no replica, this release cannot compete with the lab's own operator.
        String values = REGISTRY + "replicas: 0\ncrds: {install: false}\n";
        String release = "second-" + helm;
        try {
            assertThat(run(values, "install", release, "helm/hugepg", "-f", "-").ok())
                    .contains("kubectl apply -f crds/");
            run(values + "logLevel: debug", "upgrade", release, "helm/hugepg", "-f", "-")
                    .ok();

            assertThat(sandbox.kubectl("get", "deployment", release + "-hugepg", "-o", "yaml")
                            .ok())
                    .contains("value: DEBUG");
        } finally {
            run("", "uninstall", release, "--ignore-not-found").ok();
        }
        assertThat(Lab.kubectl("get", "clusterrole", release + "-hugepg").refusal())
                .contains("NotFound");
    }

    @Test
    void theOperatorsPodPassesTheRestrictedLevel() {
        var template = deployment(REGISTRY).getSpec().getTemplate();
        template.getSpec().setServiceAccountName("default");
        String pod = YAML.asJson(Map.of(
                "apiVersion", "v1", "kind", "Pod", "metadata", Map.of("name", "operator"), "spec", template.getSpec()));

        sandbox.feed(pod, "create", "--dry-run=server", "-f", "-").ok();
        assertThat(template.getSpec()
                        .getContainers()
                        .get(0)
                        .getSecurityContext()
                        .getReadOnlyRootFilesystem())
                .isTrue();
    }

    @Test
    void withoutARegistryItSaysHowToPublishTheImages() {
        assertThat(template("").refusal()).contains("operator/images/publish REGISTRY");
        assertThat(template("image: {repository: example.com/operator}").refusal())
                .contains("operator/images/publish REGISTRY");
    }

    @Test
    void theRegistryGivesBothImagesHoweverItIsTyped() {
        assertThat(environment("registry: https://registry.example.com/db/"))
                .isEqualTo(environment(REGISTRY))
                .contains(
                        entry("HUGEPG_OPERATOR_IMAGE", "registry.example.com/db/operator:0.1.0"),
                        entry("HUGEPG_POSTGRES_IMAGE", "registry.example.com/db/postgres:17"));
    }

    @Test
    void valuesReachTheOperator() {
        assertThat(environment("""
                        image: {repository: example.com/operator, tag: 20260101}
                        imagePullSecrets: [one, {name: two}]
                        postgres: {image: example.com/postgres:18, imagePullSecrets: [three]}
                        probe: {nodeSelector: {databases: true, zone: a}, interval: 30m, concurrency: 7}
                        poolLabel: example.com/pool
                        """))
                .contains(
                        entry("HUGEPG_NAMESPACE", sandbox.namespace()),
                        entry("HUGEPG_OPERATOR_IMAGE", "example.com/operator:20260101"),
                        entry("HUGEPG_OPERATOR_PULL_SECRETS", "one,two"),
                        entry("HUGEPG_POSTGRES_IMAGE", "example.com/postgres:18"),
                        entry("HUGEPG_POSTGRES_PULL_SECRETS", "three"),
                        entry("HUGEPG_PROBE_NODE_SELECTOR", "databases=true,zone=a"),
                        entry("HUGEPG_PROBE_INTERVAL", "30m"),
                        entry("HUGEPG_PROBE_CONCURRENCY", "7"),
                        entry("HUGEPG_PROBE_POOL_LABEL", "example.com/pool"));
    }

    @Test
    void theSchemaRefusesAMisspeltKeyAndABadValue() {
        assertThat(template(REGISTRY + "replicaCount: 2").refusal()).contains("replicaCount");
        assertThat(template(REGISTRY + "probe: {concurrency: 0}").refusal()).contains("concurrency");
        assertThat(template(REGISTRY + "probe: {interval: often}").refusal()).contains("interval");
    }

    @Test
    void theCrdsAreThoseOfTheCrdsDirectoryAndAreKeptForEver() {
        assertThat(objects(REGISTRY, CustomResourceDefinition.class))
                .isNotEmpty()
                .allSatisfy(crd -> {
                    String file = Lab.read("crds/" + crd.getMetadata().getName() + ".yaml");

                    assertThat(crd.getSpec())
                            .isEqualTo(YAML.unmarshal(file, CustomResourceDefinition.class)
                                    .getSpec());
                    assertThat(crd.getMetadata().getAnnotations()).containsEntry("helm.sh/resource-policy", "keep");
                });
        assertThat(objects(REGISTRY + "crds: {install: false}", CustomResourceDefinition.class))
                .isEmpty();
    }

    @Test
    void eachAdmissionPolicyCanBeSwitchedOffAndNoneIsMadeBeforeKubernetesServesThem() {
        assertThat(objects(REGISTRY, ValidatingAdmissionPolicy.class)).hasSize(3);
        assertThat(objects(REGISTRY + "admissionPolicies: {nodes: false}", ValidatingAdmissionPolicy.class))
                .extracting(policy -> policy.getMetadata().getName())
                .containsExactlyInAnyOrder("hugepg-tenants", "hugepg-instances");
        assertThat(template(REGISTRY + "admissionPolicies: {nodes: false, tenants: false, instances: false}")
                        .ok())
                .doesNotContain("ValidatingAdmissionPolicy");
        assertThat(run(REGISTRY, "template", "hugepg", "helm/hugepg", "-f", "-", "--kube-version=1.29.9")
                        .ok())
                .doesNotContain("ValidatingAdmissionPolicy");
    }

    @Test
    void onlyWithThePoolAgentIsAnythingPrivilegedOrATaintAllowed() {
        String[] marks = {"pool-agent", "privileged", "hugepg.io/resizing-pool", "HUGEPG_AGENT_NAMESPACE"};
        String withoutCrds = REGISTRY + "crds: {install: false}\n";

        assertThat(template(withoutCrds).ok()).doesNotContain(marks).doesNotContain("hostPath", "hostPID");
        assertThat(template(withoutCrds + "poolAgent: {enabled: true}").ok()).contains(marks);
        assertThat(objects(REGISTRY, ClusterRole.class).stream()
                        .flatMap(role -> role.getRules().stream())
                        .filter(rule -> rule.getResources().stream().anyMatch(name -> name.startsWith("nodes"))))
                .singleElement()
                .satisfies(rule -> {
                    assertThat(rule.getResources()).containsExactly("nodes");
                    assertThat(rule.getVerbs()).containsExactly("get", "list", "watch", "patch");
                });
        assertThat(template(REGISTRY + "poolAgent: {enabled: true, namespace: " + sandbox.namespace() + "}")
                        .refusal())
                .contains("poolAgent.namespace");
    }

    private Map<String, String> environment(String values) {
        Container operator = deployment(values)
                .getSpec()
                .getTemplate()
                .getSpec()
                .getContainers()
                .get(0);
        return operator.getEnv().stream().collect(Collectors.toMap(EnvVar::getName, EnvVar::getValue));
    }

    private Deployment deployment(String values) {
        return objects(values, Deployment.class).get(0);
    }

    private <T extends HasMetadata> List<T> objects(String values, Class<T> kind) {
        List<HasMetadata> objects = YAML.unmarshal(template(values).ok());
        return objects.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    private Outcome template(String values) {
        return run(values, "template", "hugepg", "helm/hugepg", "-f", "-");
    }

    private Outcome run(String input, String... arguments) {
        return Lab.feed(input, List.of(helm, "--namespace", sandbox.namespace()), arguments);
    }
}
