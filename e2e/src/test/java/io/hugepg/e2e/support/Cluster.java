package io.hugepg.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.hugepg.api.Condition;
import io.hugepg.api.PostgresCluster;
import io.hugepg.api.PostgresClusterStatus;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A PostgresCluster in a sandbox. Every call reads the API afresh. */
public record Cluster(Sandbox sandbox, String name) {

    /** A whole resource around a spec's YAML. */
    public static String manifest(String name, String spec) {
        return "apiVersion: hugepg.io/v1\nkind: PostgresCluster\nmetadata: {name: \"%s\"}\nspec:\n%s"
                .formatted(name, spec.indent(2));
    }

    public PostgresCluster get() {
        return resource().require();
    }

    public PostgresClusterStatus status() {
        return get().getStatus();
    }

    /** Merges this YAML into the spec. */
    public Cluster patch(String spec) {
        sandbox.kubectl("patch", "hpg", name, "--type=merge", "--patch", "spec:\n" + spec.indent(2))
                .ok();
        return this;
    }

    /** Asks for an action, such as {@code annotate("restart", "1")}. */
    public Cluster annotate(String action, String value) {
        sandbox.kubectl("annotate", "hpg", name, "--overwrite", "hugepg.io/" + action + "=" + value)
                .ok();
        return this;
    }

    /** The messages of the cluster's Events with this reason. */
    public List<String> events(String reason) {
        return sandbox.events().stream()
                .filter(event -> name.equals(event.getInvolvedObject().getName()) && reason.equals(event.getReason()))
                .map(Event::getMessage)
                .toList();
    }

    /** The instances whose pods are labelled as the primary. Patroni writes that, so it needs no operator. */
    public List<LabInstance> labelledPrimary() {
        return pods().stream()
                .map(pod -> pod.getMetadata().getLabels())
                .filter(labels -> "primary".equals(labels.get("hugepg.io/role")))
                .map(labels -> new LabInstance(sandbox, labels.get("hugepg.io/instance")))
                .toList();
    }

    /** Waits until the status says that this instance leads, and all is well. */
    public Cluster awaitPrimary(LabInstance instance) {
        Lab.await(instance.name() + " to lead").until(() -> instance.name().equals(status().primary()));
        return awaitReady();
    }

    public Cluster switchOverTo(LabInstance instance) {
        return annotate("switchover", instance.name() + "@" + System.nanoTime()).awaitPrimary(instance);
    }

    /** Waits until each replica streams from the primary that has the label. That needs no operator, and no fresh status. */
    public Cluster awaitStreaming() {
        String replicas = Integer.toString(get().getSpec().instances() - 1);
        Lab.await(name + " to have all its replicas")
                .atMost(Duration.ofMinutes(4))
                .until(() -> labelledPrimary().stream()
                        .anyMatch(primary -> primary.psql(
                                        "select count(*) from pg_stat_replication where state = 'streaming' and application_name like '%-0' and application_name not like 'copy%' and not pg_is_in_recovery()")
                                .out()
                                .strip()
                                .equals(replicas)));
        return this;
    }

    /** Deletes the resource, without waiting for its pods. */
    public void delete() {
        resource().delete();
    }

    /** A condition, if it describes the current generation. */
    public Optional<Condition> condition(String type) {
        PostgresCluster cluster = get();
        return conditions(cluster).stream()
                .filter(it -> it.type().equals(type))
                .filter(it -> it.observedGeneration() == cluster.getMetadata().getGeneration())
                .findFirst();
    }

    /** Waits until a condition of the current generation has this status. */
    public Condition await(String type, String status) {
        return await(type, status, "");
    }

    /** Waits until a condition of the current generation has this status, and a reason or message with this text. */
    public Condition await(String type, String status, String text) {
        return Lab.await("%s of %s to be %s %s".formatted(type, name, status, text))
                .until(
                        () -> condition(type),
                        found -> found.filter(it -> it.status().equals(status)
                                        && (it.reason().equals(text)
                                                || it.message().contains(text)))
                                .isPresent())
                .orElseThrow();
    }

    /** Waits for Ready, and gives up at once on Stalled, which only a spec change can cure. */
    public Cluster awaitReady() {
        Lab.await(name + " to be Ready")
                .atMost(Duration.ofMinutes(3))
                .failFast(() -> assertThat(condition("Stalled").filter(Cluster::holds))
                        .as("Stalled of %s", name)
                        .isEmpty())
                .until(
                        () -> condition("Ready"),
                        found -> found.filter(Cluster::holds).isPresent());
        return this;
    }

    /** The instances' pods, by name. */
    public List<Pod> pods() {
        return sandbox.pods().stream()
                .filter(pod -> name.equals(pod.getMetadata().getLabels().get("hugepg.io/cluster")))
                .sorted(Comparator.comparing(pod -> pod.getMetadata().getName()))
                .toList();
    }

    /** Waits until the first instance has a pod, running or not. */
    public Pod awaitPod() {
        return Lab.await("a pod of " + name)
                .until(this::pods, pods -> !pods.isEmpty())
                .get(0);
    }

    /** Waits for the scheduler's own verdict on the first pod, which is what an autoscaler acts on. */
    public Pod awaitRefusedByScheduler() {
        return Lab.await("the scheduler to refuse the pod of " + name)
                .until(
                        this::awaitPod,
                        pod -> pod.getStatus().getConditions().stream()
                                .anyMatch(it ->
                                        it.getType().equals("PodScheduled") && "Unschedulable".equals(it.getReason())));
    }

    /** The instances that the status lists. */
    public List<LabInstance> instances() {
        return status().instances().stream()
                .map(it -> new LabInstance(sandbox, it.name()))
                .toList();
    }

    public LabInstance primary() {
        String primary = status().primary();
        assertThat(primary).as("status.primary of %s", name).isNotNull();
        return new LabInstance(sandbox, primary);
    }

    public List<LabInstance> replicas() {
        LabInstance primary = primary();
        return instances().stream().filter(it -> !it.equals(primary)).toList();
    }

    /** Runs SQL on the primary, as the superuser. */
    public String sql(String statements) {
        return primary().sql(statements);
    }

    /** Each instance's pod and postmaster. It stays equal for as long as nothing restarts. */
    public Map<String, String> incarnations() {
        return instances().stream()
                .collect(Collectors.toMap(
                        LabInstance::name,
                        it -> it.pod().getMetadata().getUid() + " " + it.sql("select pg_postmaster_start_time()")));
    }

    private Resource<PostgresCluster> resource() {
        return Lab.client()
                .resources(PostgresCluster.class)
                .inNamespace(sandbox.namespace())
                .withName(name);
    }

    private static boolean holds(Condition condition) {
        return condition.status().equals("True");
    }

    private static List<Condition> conditions(PostgresCluster cluster) {
        return Optional.ofNullable(cluster.getStatus())
                .map(PostgresClusterStatus::conditions)
                .orElse(List.of());
    }
}
