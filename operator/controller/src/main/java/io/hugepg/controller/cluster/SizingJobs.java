package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hugepg.controller.kubernetes.Applier;
import io.hugepg.core.placement.Limits;
import io.hugepg.core.sizing.SizingRequest;
import io.hugepg.kube.Labels;
import io.hugepg.kube.sizing.SizingJob;
import jakarta.inject.Singleton;
import java.util.List;

/** Starts and removes a cluster's sizing Jobs. */
@Singleton
final class SizingJobs {
    private final KubernetesClient client;
    private final Applier applier;

    SizingJobs(KubernetesClient client, Applier applier) {
        this.client = client;
        this.applier = applier;
    }

    void start(ReconcileContext pass, SizingRequest request, List<String> pullSecrets, List<Limits> ranges) {
        Job job = SizingJob.render(pass.resource(), request, pullSecrets, ranges);
        job.getMetadata().setOwnerReferences(List.of(pass.names().owner()));
        applier.createIfAbsent(job, pass.owned().like(job), Labels.HELPER_OF);
    }

    void drop(ReconcileContext pass, String key) {
        pass.owned()
                .named(Job.class, SizingJob.prefix(pass.names().cluster()) + key)
                .ifPresent(job -> client.resource(job).delete());
    }
}
