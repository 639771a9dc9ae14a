package io.hugepg.controller.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimSpec;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.hugepg.core.benchmark.Profile;
import io.hugepg.core.benchmark.method.Choice;
import io.hugepg.core.benchmark.method.Methods;
import io.hugepg.core.benchmark.method.Overrides;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.placement.Taint;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.RunAs;
import io.hugepg.kube.Scripts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class BenchmarkJobTest {
    private static final NodeView NODE = new NodeView(
            "n1",
            Map.of(),
            List.of(
                    new Taint("dedicated", "db", "NoSchedule"),
                    new Taint("draining", "", "NoExecute"),
                    new Taint("node.kubernetes.io/unschedulable", "", "NoSchedule"),
                    new Taint("node-role.kubernetes.io/control-plane", "", "NoSchedule")),
            false,
            true,
            Map.of("cpu", 2000L, "memory", 8L << 30, "hugepages-2Mi", 2L << 30),
            List.of());
    private static final Choice.Feasible CHOICE =
            (Choice.Feasible) Methods.choose(Profile.Quick, Overrides.NONE, NODE, Optional.empty());

    @Test
    void theSchedulerBindsItToTheNodeWhoseOwnTaintsItTolerates() {
        PodSpec pod = pod(Optional.empty());
        assertThat(pod.getNodeName()).isNull();
        assertThat(pod.getAffinity()
                        .getNodeAffinity()
                        .getRequiredDuringSchedulingIgnoredDuringExecution()
                        .getNodeSelectorTerms()
                        .get(0)
                        .getMatchFields()
                        .get(0)
                        .getValues())
                .containsExactly("n1");
        assertThat(pod.getTolerations()).extracting(Toleration::getKey).containsExactly("dedicated");
    }

    @Test
    void itRunsOnceWithADeadlineAndNoTokenOrCpuLimit() {
        Job job = job(Optional.empty());
        PodSpec pod = job.getSpec().getTemplate().getSpec();
        assertThat(job.getSpec().getBackoffLimit()).isZero();
        assertThat(job.getSpec().getActiveDeadlineSeconds())
                .isEqualTo(Methods.timeLimit(CHOICE.method()).toSeconds());
        assertThat(job.getSpec().getTemplate().getMetadata().getLabels()).containsEntry("of", "b");
        assertThat(pod.getAutomountServiceAccountToken()).isFalse();
        assertThat(pod.getContainers().get(0).getResources().getLimits()).containsOnlyKeys("memory", "hugepages-2Mi");
    }

    @Test
    void itHasNoAntiAffinityThatWouldKeepADatabaseOffItsNode() {
        assertThat(pod(Optional.empty()).getAffinity().getPodAntiAffinity()).isNull();
    }

    @Test
    void theDataGoesWithThePod() {
        assertThat(pod(Optional.empty()).getVolumes().get(0).getEmptyDir()).isNotNull();
        PersistentVolumeClaimSpec claim = pod(Optional.of(new ClusterSpec.Storage(Bytes.gibi(50), "")))
                .getVolumes()
                .get(0)
                .getEphemeral()
                .getVolumeClaimTemplate()
                .getSpec();
        assertThat(claim.getStorageClassName()).isNull();
        assertThat(claim.getResources().getRequests()).containsEntry("storage", new Quantity("50Gi"));
    }

    @Test
    void theScriptReadsEveryVariable() {
        String code = Scripts.text("benchmark.sh").replaceAll("(?m)^ *#.*", "");
        assertThat(pod(Optional.empty()).getContainers().get(0).getEnv())
                .isNotEmpty()
                .allSatisfy(variable -> assertThat(code).containsPattern("\\b" + variable.getName() + "\\b"));
    }

    private static PodSpec pod(Optional<ClusterSpec.Storage> volume) {
        return job(volume).getSpec().getTemplate().getSpec();
    }

    private static Job job(Optional<ClusterSpec.Storage> volume) {
        ObjectMeta metadata =
                new ObjectMetaBuilder().withName("b-1").addToLabels("of", "b").build();
        return BenchmarkJob.render(metadata, "postgres:17", List.of(), NODE, CHOICE, volume, RunAs.POSTGRES);
    }
}
