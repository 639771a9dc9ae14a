package io.hugepg.e2e.scale;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.hugepg.e2e.support.Operator;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Stands in for the Job controller and the kubelets, as far as they run node probes and sizing Jobs. */
final class Helpers {
    private static final Pattern BUFFERS = Pattern.compile("shared_buffers = '(\\d+)([MG])B'");

    private final Api api;
    private final SimulatedNodes nodes;

    private Helpers(Api api, SimulatedNodes nodes) {
        this.api = api;
        this.nodes = nodes;
    }

    static void start(Api api, SimulatedNodes nodes, Chores chores) {
        Helpers helpers = new Helpers(api, nodes);
        chores.follow(api.client().pods().inNamespace(Operator.NAMESPACE), helpers::probe, gone -> {});
        chores.follow(api.client().batch().v1().jobs().inAnyNamespace(), helpers::size, job -> api.delete(podOf(job)));
    }

    /** Creates the pod of a Job or a StatefulSet, already bound unless the node is null. */
    static void createPod(Api api, HasMetadata owner, PodTemplateSpec template, @Nullable String node) {
        Pod pod = new PodBuilder()
                .withMetadata(template.getMetadata())
                .editMetadata()
                .withName(owner.getMetadata().getName() + "-0")
                .withNamespace(owner.getMetadata().getNamespace())
                .endMetadata()
                .withSpec(template.getSpec())
                .editSpec()
                .withNodeName(node)
                .endSpec()
                .build();
        pod.addOwnerReference(owner);
        api.create(Api.path(owner.getMetadata().getNamespace(), "pods", ""), Texts.json(pod));
    }

    static String podOf(HasMetadata owner) {
        return Api.path(
                owner.getMetadata().getNamespace(), "pods", owner.getMetadata().getName() + "-0");
    }

    private void probe(Pod pod) {
        int pages = nodes.pages(pod.getSpec().getNodeName());
        finish(
                Api.path(Operator.NAMESPACE, "pods", pod.getMetadata().getName()),
                "probe",
                Texts.template("probe.txt", pages, pages / 2));
    }

    private void size(Job job) {
        PodTemplateSpec template = job.getSpec().getTemplate();
        Container container = template.getSpec().getContainers().get(0);
        Matcher buffers = container.getEnv().stream()
                .map(variable -> BUFFERS.matcher(Objects.toString(variable.getValue())))
                .filter(Matcher::find)
                .findFirst()
                .orElseThrow();
        long megabytes = Long.parseLong(buffers.group(1)) * (buffers.group(2).equals("G") ? 1024 : 1);
        createPod(api, job, template, SimulatedNodes.name(9));
        finish(podOf(job), container.getName(), Texts.template("sizing.txt", megabytes * 103 / 100));
    }

    private void finish(String pod, String container, String message) {
        api.patch(pod + "/status", Texts.template("succeeded.json", container, Texts.json(message)));
    }
}
