package io.hugepg.kube.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.hugepg.core.placement.PodView;
import java.util.Objects;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PodViewsTest {
    private static final String APP =
            "containers: [{name: a, resources: {requests: {cpu: 1}}}, {name: b, resources: {requests: {cpu: 2}}}]";
    private static final String SIDECAR = "{restartPolicy: Always, resources: {requests: {cpu: 1}}}";
    private static final String INIT = "{resources: {requests: {cpu: 5}}}";

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            value = {
                "containers add | | | 3000",
                "init containers are a maximum | initContainers: [" + INIT + ", " + INIT + "] | | 5000",
                "a sidecar adds | initContainers: [" + SIDECAR + "] | | 4000",
                "also to a later init container | initContainers: [" + SIDECAR + ", " + INIT + "] | | 6000",
                "but not to an earlier one | initContainers: [" + INIT + ", " + SIDECAR + "] | | 5000",
                "overhead adds | overhead: {cpu: 250m} | | 3250",
                "the pod's own figure wins | resources: {requests: {cpu: 8}}, overhead: {cpu: 250m} | | 8250",
                "a shrinking container holds its old size | | containerStatuses: [{name: a, resources: {requests: {cpu: 4}}}] | 6000",
                "an absurd amount is the largest | overhead: {cpu: 9e99} | | 9223372036854775807"
            })
    void countsWhatTheSchedulerCounts(String behaviour, String spec, String status, long millicores) {
        assertThat(read(spec, status).orElseThrow().footprint().request("cpu")).isEqualTo(millicores);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Succeeded", "Failed"})
    void aFinishedPodHoldsNothing(String phase) {
        assertThat(read(null, "phase: " + phase)).isEmpty();
    }

    @Test
    void replicasShareOneCopyOfWhatTheyHaveInCommon() {
        Interner interner = new Interner();
        PodView one = PodViews.read(Manifests.pod("one", "a", "1Gi", "Running"), interner)
                .orElseThrow();
        PodView two = PodViews.read(Manifests.pod("two", "b", "1Gi", "Running"), interner)
                .orElseThrow();
        assertThat(one.footprint()).isSameAs(two.footprint());
    }

    private static Optional<PodView> read(String spec, String status) {
        String text = "{metadata: {namespace: db, name: x}, spec: {%s, %s}, status: {%s}}"
                .formatted(APP, Objects.toString(spec, ""), Objects.toString(status, ""));
        return PodViews.read(Manifests.yaml(Pod.class, text), new Interner());
    }
}
