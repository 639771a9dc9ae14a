package io.hugepg.controller.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.WatchEvent;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hugepg.api.PostgresCluster;
import io.hugepg.core.spec.ParsedSpec;
import io.hugepg.core.spec.RunAs;
import io.hugepg.kube.Names;
import io.hugepg.kube.cluster.SpecReader;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each of these is stored by the API server, so the watch on all clusters must get past it. */
class TolerantReadingTest {
    private static final String DEEP = "{\"f:a\":".repeat(9_900) + "{}" + "}".repeat(9_900);

    @ParameterizedTest
    @ValueSource(strings = {"", "1e3Gi", "1Gi2x", "1e999999999"})
    void textThatIsNoQuantityIsThatSpecsProblem(String size) {
        assertThat(read(event("{}", size, "{}")).toString()).contains("spec.storage.size");
    }

    @Test
    void aDeeplyNestedValueIsThatSpecsProblem() {
        assertThat(read(event(DEEP, "1Gi", "{\"work_mem\":" + DEEP + "}")).toString())
                .contains("parameters.work_mem: A value is a string");
    }

    @Test
    void aHugeKeyIsThatSpecsProblem() {
        String event = event("{}", "1Gi", "{\"" + "k".repeat(1 << 20) + "\":1}");

        assertThat(read(event).toString()).contains("the limit is 63").hasSizeLessThan(500);
        assertThatException()
                .as("with Jackson's own limits")
                .isThrownBy(() -> new KubernetesSerialization().unmarshal(event, WatchEvent.class));
    }

    private static ParsedSpec read(String event) {
        ObjectMapper mapper = new ObjectMapper();
        new TolerantReading().customize(mapper);
        new UnreadFields().customize(mapper);
        new LazyModels().customize(mapper);
        KubernetesSerialization serialization = new KubernetesSerialization(mapper, false);
        // As a watch does, and then the SDK, which hands each pass a copy.
        Object generic = serialization.unmarshal(event, WatchEvent.class).getObject();
        PostgresCluster cluster = serialization.clone(serialization.convertValue(generic, PostgresCluster.class));
        // As a list does.
        String item = event.substring(event.indexOf("{\"apiVersion"), event.lastIndexOf('}'));
        assertThat(serialization.asJson(serialization.unmarshal(item, PostgresCluster.class)))
                .isEqualTo(serialization.asJson(cluster));
        return SpecReader.read(Names.of(cluster), cluster.getSpec(), "image", List.of(), RunAs.POSTGRES);
    }

    private static String event(String managedFields, String size, String parameters) {
        return """
                {"type": "ADDED", "object": {"apiVersion": "hugepg.io/v1", "kind": "PostgresCluster",
                  "metadata": {"namespace": "ns", "name": "shop", "uid": "uid", "managedFields": [{"fieldsV1": %s}]},
                  "spec": {"instances": 1, "durability": "Synchronous", "storage": {"size": "%s"},
                    "hugePages": {"policy": "Required", "size": "Auto", "addToMemoryLimit": true},
                    "postgres": {"parameters": %s}}}}
                """.formatted(managedFields, size, parameters);
    }
}
