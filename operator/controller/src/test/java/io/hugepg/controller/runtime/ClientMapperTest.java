package io.hugepg.controller.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import org.junit.jupiter.api.Test;

class ClientMapperTest {
    private static final String POD = """
            {"apiVersion": "v1", "kind": "Pod",
             "metadata": {"name": "a", "managedFields": [{"manager": "kubelet", "fieldsV1": {"f:status": {}}}]},
             "spec": {"affinity": null, "futureField": {"x": 1},
               "volumes": [{"name": "v", "csi": {"driver": "d"}}, {"name": "w", "emptyDir": {"sizeLimit": "1Gi"}}],
               "containers": [{"name": "c", "resources": {"limits": {"cpu": "1"}},
                 "readinessProbe": {"httpGet": {"port": "http"}}, "livenessProbe": {"httpGet": {"port": 80}}}]}}""";

    private final KubernetesSerialization lean = lean();

    @Test
    void readsAllOfAPodButItsManagedFields() {
        Pod whole = new KubernetesSerialization().unmarshal(POD, Pod.class);
        assertThat(whole.getMetadata().getManagedFields()).hasSize(1);
        whole.getMetadata().getManagedFields().clear();

        assertThat(lean.unmarshal(POD, Pod.class)).isEqualTo(whole);
    }

    @Test
    void anUpdateSendsNoManagedFieldsSoTheServerKeepsItsOwn() {
        assertThat(lean.asJson(lean.unmarshal(POD, Pod.class)))
                .doesNotContain("managedFields")
                .contains("futureField");
    }

    @Test
    void skipsANodesImages() {
        Node node = lean.unmarshal(
                "{\"apiVersion\": \"v1\", \"kind\": \"Node\", \"status\": {\"images\": [{\"names\": [\"a\"]}], \"phase\": \"Running\"}}",
                Node.class);

        assertThat(lean.asJson(node.getStatus())).isEqualTo("{\"phase\":\"Running\"}");
    }

    @Test
    void configMapsShareTheFilesThatTheyHaveInCommon() {
        String json = "{\"apiVersion\": \"v1\", \"kind\": \"ConfigMap\", \"data\": {\"keeper.py\": \"import os\"}}";

        assertThat(lean.unmarshal(json, ConfigMap.class).getData().get("keeper.py"))
                .isEqualTo("import os")
                .isSameAs(lean.unmarshal(json, ConfigMap.class).getData().get("keeper.py"));
    }

    @Test
    void podsShareTheirShortValues() {
        assertThat(lean.unmarshal(POD, Pod.class).getMetadata().getName())
                .isSameAs(lean.unmarshal(POD, Pod.class).getMetadata().getName());
    }

    private static KubernetesSerialization lean() {
        ObjectMapper mapper = new ObjectMapper();
        new UnreadFields().customize(mapper);
        new LazyModels().customize(mapper);
        new SharedTexts().customize(mapper);
        KubernetesSerialization serialization = new KubernetesSerialization(mapper, false);
        serialization.registerKubernetesResource(Pod.class);
        serialization.registerKubernetesResource(Node.class);
        serialization.registerKubernetesResource(ConfigMap.class);
        return serialization;
    }
}
