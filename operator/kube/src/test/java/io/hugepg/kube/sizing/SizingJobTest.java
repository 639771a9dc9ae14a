package io.hugepg.kube.sizing;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.NodeSelectorRequirement;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hugepg.api.PostgresCluster;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.placement.Limits;
import io.hugepg.core.settings.Settings;
import io.hugepg.core.sizing.Sizing;
import io.hugepg.core.sizing.SizingOutcome;
import io.hugepg.core.sizing.SizingRequest;
import io.hugepg.core.spec.RunAs;
import io.hugepg.kube.Labels;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SizingJobTest {
    private static final KubernetesSerialization YAML = new KubernetesSerialization();
    private static final SizingRequest REQUEST = new SizingRequest(
            "pg:17", Settings.read(Map.of("app.x", "$(HBA)"), List.of(), Optional.empty(), 1, problem -> {}));
    private static final PostgresCluster CLUSTER = YAML.unmarshal("""
            apiVersion: hugepg.io/v1
            kind: PostgresCluster
            metadata: {name: shop, namespace: sales}
            spec:
              scheduling:
                nodeSelector: {pool: db}
                tolerations: [{key: db, operator: Exists}]
                priorityClassName: high
            """, PostgresCluster.class);

    private final Job job = SizingJob.render(CLUSTER, REQUEST, List.of("registry"), List.of(), RunAs.POSTGRES);
    private final PodSpec spec = job.getSpec().getTemplate().getSpec();

    @Test
    void patroniCannotTakeThePodForAMember() {
        assertThat(job.getMetadata().getName()).isEqualTo("shop-size-" + REQUEST.key());
        assertThat(job.getSpec().getTemplate().getMetadata().getLabels())
                .isEqualTo(Map.of(Labels.MANAGED_BY, Labels.HUGEPG, Labels.HELPER_OF, "shop"));
    }

    @Test
    void theUsersNodesAreOnlyPreferred() {
        var affinity = spec.getAffinity().getNodeAffinity();

        assertThat(spec.getNodeSelector()).isEqualTo(Map.of("kubernetes.io/os", "linux"));
        assertThat(affinity.getRequiredDuringSchedulingIgnoredDuringExecution()).isNull();
        assertThat(affinity.getPreferredDuringSchedulingIgnoredDuringExecution())
                .flatExtracting(term -> term.getPreference().getMatchExpressions())
                .containsExactly(new NodeSelectorRequirement("pool", "In", List.of("db")));
        assertThat(spec.getTolerations()).extracting(Toleration::getKey).containsExactly("db");
        assertThat(spec.getPriorityClassName()).isEqualTo("high");
        assertThat(spec.getImagePullSecrets()).containsExactly(new LocalObjectReference("registry"));
    }

    @Test
    void thePodHasNoTokenAndNoHugePagesAndTheKubeletExpandsNoValue() {
        Container container = spec.getContainers().get(0);

        assertThat(spec.getAutomountServiceAccountToken()).isFalse();
        assertThat(container.getResources().getLimits()).containsOnlyKeys("cpu", "memory");
        assertThat(container.getEnv()).extracting(EnvVar::getValue).anyMatch(it -> it.contains("app.x = '$$(HBA)'"));
    }

    @Test
    void itFitsALimitRangeAndAnyChangeOfThatOutdatesIt() {
        Job fitted = underMinimum(512);
        Container container =
                fitted.getSpec().getTemplate().getSpec().getContainers().get(0);

        assertThat(container.getResources().getRequests()).containsEntry("memory", new Quantity("512Mi"));
        assertThat(SizingJob.outdated(fitted, underMinimum(512))).isFalse();
        assertThat(SizingJob.outdated(fitted, job)).isTrue();
        assertThat(SizingJob.outdated(underMinimum(1), underMinimum(2))).isTrue();
    }

    private static Job underMinimum(long mebibytes) {
        Limits range =
                new Limits("r", "Container", Map.of("memory", mebibytes << 20), Map.of(), Footprint.NONE, Map.of());
        return SizingJob.render(CLUSTER, REQUEST, List.of("registry"), List.of(range), RunAs.POSTGRES);
    }

    @Test
    void aMendedPullSecretOutdatesTheJob() {
        assertThat(SizingJob.outdated(
                        job, SizingJob.render(CLUSTER, REQUEST, List.of("registry"), List.of(), RunAs.POSTGRES)))
                .isFalse();
        assertThat(SizingJob.outdated(
                        job, SizingJob.render(CLUSTER, REQUEST, List.of("other"), List.of(), RunAs.POSTGRES)))
                .isTrue();
    }

    @Test
    void theAnswerIsReadBeforeTheJobHasAStatus() {
        Pod pod = container("{terminated: {exitCode: 0, message: \"== postgres 0\\npostgres (PostgreSQL) 18beta1\\n"
                + "== initdb 0\\n== patroni 0\\npatroni 4.1.0\\n== size 0\\n145\\n== checks 0\\n== hba 0\\n"
                + "== restart 0\\nshared_buffers\\n== end 0\\n\"}}");

        assertThat(SizingJob.read(REQUEST, job, List.of(pod("{phase: Failed}"), pod)))
                .isEqualTo(new SizingOutcome.Sized(
                        new Sizing(18, Bytes.mebi(145), Set.of("shared_buffers"), Map.of(), null)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {running: {}}                                    | Waiting | asking Postgres
            {waiting: {reason: ImagePullBackOff}}            | Waiting | spec.imagePullSecrets
            {waiting: {reason: CreateContainerError}}        | Waiting | CreateContainerError
            {waiting: {reason: InvalidImageName}}            | Refused | spec.image
            {terminated: {exitCode: 137, reason: OOMKilled}} | Retry   | OOMKilled
            {terminated: {exitCode: 0}}                      | Retry   | complete answer
            {terminated: {exitCode: 128, message: 'exec: "bash": executable file not found in $PATH'}} | Refused | no bash
            """)
    void theContainersStateGivesTheOutcome(String state, String kind, String text) {
        assertThat(SizingJob.read(REQUEST, job, List.of(container(state))).toString())
                .startsWith(kind)
                .contains(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {phase: Failed, reason: Evicted}                                          | Retry   | Evicted
            {conditions: [{type: PodScheduled, status: 'False', message: 0/4 nodes}]} | Waiting | 0/4 nodes
            """)
    void aPodThatNeverRanSaysWhy(String status, String kind, String text) {
        assertThat(SizingJob.read(REQUEST, job, List.of(pod(status))).toString())
                .startsWith(kind)
                .contains(text);
    }

    @Test
    void aJobWithNoPodWaitsUntilItHasEnded() {
        Job ended = job.edit()
                .withNewStatus()
                .addNewCondition()
                .withType("Failed")
                .withStatus("True")
                .endCondition()
                .endStatus()
                .build();

        assertThat(SizingJob.read(REQUEST, job, List.of()).toString())
                .startsWith("Waiting")
                .contains("quota");
        assertThat(SizingJob.read(REQUEST, ended, List.of())).isInstanceOf(SizingOutcome.Retry.class);
    }

    @Test
    void thePodOfAnEarlierTryIsIgnored() {
        Pod earlier = pod("{phase: Failed}")
                .edit()
                .editMetadata()
                .addNewOwnerReference()
                .withKind("Job")
                .withUid("earlier")
                .endOwnerReference()
                .endMetadata()
                .build();

        assertThat(SizingJob.read(REQUEST, job, List.of(earlier))).isInstanceOf(SizingOutcome.Waiting.class);
    }

    @Test
    void aSizingIsStoredAsPlainSortedJson() {
        Sizing sizing = new Sizing(17, Bytes.mebi(1), Set.of("b", "c", "a"), Map.of(), null);
        String json = YAML.asJson(sizing);

        assertThat(json)
                .isEqualTo(
                        "{\"major\":17,\"segment\":{\"value\":1048576},\"needsRestart\":[\"a\",\"b\",\"c\"],\"collations\":{}}");
        assertThat(YAML.unmarshal(json, Sizing.class)).isEqualTo(sizing);
    }

    private static Pod container(String state) {
        return pod("{containerStatuses: [{name: size, state: " + state + "}]}");
    }

    private static Pod pod(String status) {
        return YAML.unmarshal("apiVersion: v1\nkind: Pod\nmetadata: {name: p}\nstatus: " + status, Pod.class);
    }
}
