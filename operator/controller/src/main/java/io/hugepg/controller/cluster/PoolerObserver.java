package io.hugepg.controller.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentStatus;
import io.hugepg.controller.pki.Endpoint;
import io.hugepg.controller.pooler.PoolerLink;
import io.hugepg.controller.pooler.PoolerManifests;
import io.hugepg.core.ledger.PoolerShape;
import io.hugepg.core.observed.PoolerView;
import io.hugepg.core.text.Excerpt;
import io.hugepg.kube.Json;
import io.hugepg.kube.Names;
import io.hugepg.kube.PodStates;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Observes the pooler: its Deployment, its pods, and what each of those says. */
@Singleton
final class PoolerObserver {
    /** A reconcile's thread is shared with other clusters, so it does not wait out a pod that is away. */
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private final PausedChanges pauses;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    PoolerObserver(PausedChanges pauses) {
        this.pauses = pauses;
    }

    @PreDestroy
    void stop() {
        threads.shutdownNow();
    }

    PoolerView observe(ReconcileContext pass) {
        List<CompletableFuture<PoolerView.Pod>> asked = pass.poolerPods().stream()
                .map(pod -> CompletableFuture.supplyAsync(() -> ask(pass, pod), threads)
                        .completeOnTimeout(Optional.empty(), PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                        .thenApply(report -> pod(pod, report)))
                .toList();
        return new PoolerView(
                pass.owned().named(Deployment.class, pass.names().pooler()).flatMap(PoolerObserver::deployment),
                asked.stream().map(CompletableFuture::join).toList(),
                pauses.heldUp(pass.names()));
    }

    /** Empty unless its container runs. */
    static Optional<Endpoint> endpoint(ReconcileContext pass, Pod pod) {
        return PodStates.container(pod, Names.POOLER_CONTAINER)
                .filter(container -> container.getState().getRunning() != null
                        && pod.getStatus().getPodIP() != null)
                .flatMap(any -> pass.tls())
                .map(tls -> new Endpoint(pod.getStatus().getPodIP(), tls));
    }

    private static Optional<PoolerView.Report> ask(ReconcileContext pass, Pod pod) {
        return endpoint(pass, pod).filter(any -> !pod.isMarkedForDeletion()).flatMap(endpoint -> {
            try (PoolerLink link = PoolerLink.open(endpoint)) {
                return Optional.of(link.status());
            } catch (IOException shownAsUnreachable) {
                return Optional.empty();
            }
        });
    }

    private static Optional<PoolerView.Deployment> deployment(Deployment deployment) {
        DeploymentStatus status = Objects.requireNonNullElseGet(deployment.getStatus(), DeploymentStatus::new);
        Integer wanted = deployment.getSpec().getReplicas();
        boolean current = deployment.getMetadata().getGeneration().equals(status.getObservedGeneration())
                && wanted.equals(status.getUpdatedReplicas())
                && wanted.equals(status.getReplicas());
        Optional<String> refusal = status.getConditions().stream()
                .filter(condition -> condition.getType().equals("ReplicaFailure")
                        && condition.getStatus().equals("True"))
                .map(condition -> Excerpt.message(Objects.toString(condition.getMessage())))
                .findFirst();
        return Json.read(deployment.getMetadata().getAnnotations().get(PoolerManifests.SHAPE), JsonNode.class)
                .flatMap(tree -> Json.readStrictly(tree, PoolerShape.class))
                .map(shape -> new PoolerView.Deployment(shape, current, refusal));
    }

    private static PoolerView.Pod pod(Pod pod, Optional<PoolerView.Report> report) {
        return new PoolerView.Pod(
                pod.getMetadata().getName(),
                Optional.ofNullable(pod.getSpec().getNodeName()),
                Optional.ofNullable(pod.getStatus().getPodIP()),
                PodStates.condition(pod, "Ready", "True").isPresent(),
                pod.isMarkedForDeletion(),
                failure(pod),
                report);
    }

    private static Optional<String> failure(Pod pod) {
        return PodStates.condition(pod, "PodScheduled", "False")
                .map(condition ->
                        "has no node. Check spec.pooler.scheduling and spec.pooler.resources. The scheduler says: "
                                + Excerpt.message(Objects.toString(condition.getMessage())))
                .or(() -> PodStates.container(pod, Names.POOLER_CONTAINER).flatMap(PoolerObserver::failure));
    }

    private static Optional<String> failure(ContainerStatus container) {
        ContainerState state = container.getState();
        if (state.getWaiting() != null
                && PodStates.lacksImage(Objects.toString(state.getWaiting().getReason()))) {
            return Optional.of(
                    "cannot pull " + container.getImage() + ". Check spec.pooler.image and spec.imagePullSecrets.");
        }
        return PodStates.lastEnd(container)
                .filter(any -> state.getRunning() == null)
                .map(end -> "ended with " + end.getReason() + ". "
                        + Excerpt.lastLine(Objects.toString(end.getMessage(), "")));
    }
}
