package io.hugepg.cli.plan;

import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hugepg.api.PostgresCluster;
import io.hugepg.cli.command.Deadline;
import io.hugepg.cli.command.Refusal;
import io.hugepg.core.sizing.SizingOutcome;
import io.hugepg.core.sizing.SizingRequest;
import io.hugepg.core.spec.RunAs;
import io.hugepg.core.text.Digest;
import io.hugepg.kube.Labels;
import io.hugepg.kube.fleet.Sites;
import io.hugepg.kube.sizing.SizingJob;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** Runs the operator's own sizing Job, and removes it again. */
final class Sizer {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final int LEFT_OVER_SECONDS = 300;
    private static final String INSTEAD = " For an estimate that needs no Job, add --offline.";

    private final KubernetesClient client;

    Sizer(KubernetesClient client) {
        this.client = client;
    }

    /** Returns Postgres's size or its refusal. */
    SizingOutcome ask(PostgresCluster cluster, SizingRequest question, List<String> pullSecrets, RunAs usual) {
        if (question.image().isEmpty()) {
            throw new Refusal("The operator's default image is not known here. Give --image or spec.image." + INSTEAD);
        }
        // Under another name, or the operator would take the Job for an outdated one of its own.
        String namespace = cluster.getMetadata().getNamespace();
        PostgresCluster standIn = new PostgresCluster();
        standIn.setMetadata(new ObjectMetaBuilder()
                .withName("plan-" + Digest.of(UUID.randomUUID().toString()))
                .withNamespace(namespace)
                .build());
        standIn.setSpec(cluster.getSpec());
        Job wanted = SizingJob.render(standIn, question, pullSecrets, Sites.limits(client, namespace), usual);
        wanted.getSpec().setTtlSecondsAfterFinished(LEFT_OVER_SECONDS);
        wanted.getSpec().setActiveDeadlineSeconds(PATIENCE.toSeconds() + LEFT_OVER_SECONDS);
        Job job = create(wanted);
        try {
            Deadline patience = new Deadline(PATIENCE);
            while (true) {
                SizingOutcome outcome = SizingJob.read(
                        question,
                        client.resource(job).require(),
                        client.pods()
                                .inNamespace(namespace)
                                .withLabel(
                                        Labels.HELPER_OF, standIn.getMetadata().getName())
                                .list()
                                .getItems());
                if (outcome instanceof SizingOutcome.Retry retry) {
                    throw new Refusal(retry.why() + INSTEAD);
                }
                if (!(outcome instanceof SizingOutcome.Waiting waiting)) {
                    return outcome;
                }
                patience.pause(waiting.why() + INSTEAD);
            }
        } finally {
            client.resource(job).delete();
        }
    }

    private Job create(Job job) {
        try {
            return client.resource(job).create();
        } catch (KubernetesClientException e) {
            if (e.getStatus() == null) {
                throw e;
            }
            throw new Refusal("Cannot start the Job that asks Postgres for the size: "
                    + e.getStatus().getMessage() + "." + INSTEAD);
        }
    }
}
