package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hugepg.controller.kubernetes.PodLogs;
import io.hugepg.controller.patroni.MemberStatus;
import io.hugepg.controller.pki.Endpoint;
import io.hugepg.controller.postgres.ServerProbe;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.observed.StartupLog;
import io.hugepg.kube.Names;
import io.hugepg.kube.PodStates;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Finds out what the Postgres in a pod is doing: from the server itself if it runs, else from the kubelet and the log.
 */
@Singleton
final class ServerObserver {

    private static final Set<String> START_TROUBLE =
            Set.of("CrashLoopBackOff", "CreateContainerConfigError", "CreateContainerError", "RunContainerError");

    private final KubernetesClient client;
    private final ServerTimeouts patience = new ServerTimeouts(Duration.ofSeconds(8), Duration.ofMillis(200));
    private final ExecutorService threads = Executors.newCachedThreadPool();

    ServerObserver(KubernetesClient client) {
        this.client = client;
    }

    @PreDestroy
    void stop() {
        threads.shutdownNow();
    }

    CompletableFuture<ServerState> observe(ReconcileContext pass, Pod pod) {
        return patience.await(
                pod.getMetadata().getUid(), () -> CompletableFuture.supplyAsync(() -> readState(pass, pod), threads));
    }

    private ServerState readState(ReconcileContext pass, Pod pod) {
        Optional<ContainerStatus> container = PodStates.container(pod, Names.CONTAINER);
        Optional<ServerState> earlier = failingSidecar(pod)
                .filter(any -> container
                        .filter(own -> own.getState().getRunning() != null)
                        .isEmpty())
                .or(() -> RestoreObserver.observe(pod, () -> PodLogs.end(client, pod, Names.RESTORE_CONTAINER)));
        if (earlier.isPresent() && !pod.isMarkedForDeletion()) {
            return earlier.get();
        }
        if (container.isEmpty() || pod.isMarkedForDeletion()) {
            return new ServerState.Starting("its container is being created", ServerState.Stage.NO_CONTAINER);
        }
        if (container.get().getState().getRunning() == null || pod.getStatus().getPodIP() == null) {
            return stopped(pod, container.get());
        }
        Optional<MemberStatus> member = MemberStatus.of(pod);
        if (member.filter(MemberStatus::running).isPresent()) {
            return pass.tls()
                    .map(tls -> ServerProbe.ask(
                            new Endpoint(pod.getStatus().getPodIP(), tls),
                            pass.granting(pass.ledger().read()),
                            member.get().leadsStandby()))
                    // Postgres may have crashed since Patroni last wrote its status.
                    .map(server ->
                            server.refusesConnections() ? loggedFailure(pod).orElse(server) : server)
                    .orElse(new ServerState.Unreachable(
                            "Secret " + pass.names().caSecret() + " or "
                                    + pass.names().tlsSecret() + " is missing",
                            ServerState.Symptom.OTHER));
        }
        // A pod whose Postgres cannot map its pages is still Running. Only its log shows the failure.
        String state = member.map(MemberStatus::state).orElse("stopped");
        String words = "Patroni says \"" + state + "\"";
        return member.flatMap(any -> loggedFailure(pod))
                .orElse(
                        state.contains("failed")
                                ? new ServerState.Failing(
                                        ServerState.Fault.OTHER,
                                        words + ". See kubectl logs "
                                                + pod.getMetadata().getName() + ".")
                                : state.equals("stopped")
                                        ? idle(member)
                                        : new ServerState.Starting(words, ServerState.Stage.WORKING));
    }

    /** A sidecar that cannot start keeps Postgres from starting. */
    private static Optional<ServerState> failingSidecar(Pod pod) {
        return pod.getStatus().getInitContainerStatuses().stream()
                .filter(status -> !status.getName().equals(Names.RESTORE_CONTAINER)
                        && status.getState().getWaiting() != null)
                .filter(status -> {
                    String reason =
                            Objects.toString(status.getState().getWaiting().getReason());
                    return PodStates.lacksImage(reason) || START_TROUBLE.contains(reason);
                })
                .findFirst()
                .map(status -> new ServerState.Failing(
                        ServerState.Fault.OTHER,
                        "its container " + status.getName() + " is in "
                                + status.getState().getWaiting().getReason() + ". See kubectl describe pod "
                                + pod.getMetadata().getName() + "."));
    }

    private static ServerState idle(Optional<MemberStatus> member) {
        return member.filter(known -> "uninitialized".equals(known.role())).isPresent()
                ? ServerState.Starting.EMPTY
                : ServerState.Starting.IDLE;
    }

    private ServerState stopped(Pod pod, ContainerStatus container) {
        Optional<ContainerStateWaiting> waiting =
                Optional.ofNullable(container.getState().getWaiting());
        String reason = waiting.map(ContainerStateWaiting::getReason).orElse("");
        if (PodStates.lacksImage(reason)) {
            return new ServerState.Failing(
                    ServerState.Fault.IMAGE_UNAVAILABLE, container.getImage() + " cannot be pulled.");
        }
        if (!START_TROUBLE.contains(reason) && container.getState().getTerminated() == null) {
            return new ServerState.Starting("its container is being created", ServerState.Stage.NO_CONTAINER);
        }
        String exit = PodStates.lastEnd(container)
                .map(end -> "its container ended with " + end.getReason() + ", exit code " + end.getExitCode())
                .orElse(reason);
        return loggedFailure(pod)
                .orElse(new ServerState.Failing(
                        ServerState.Fault.OTHER,
                        exit + ". See kubectl logs " + pod.getMetadata().getName() + "."));
    }

    private Optional<ServerState> loggedFailure(Pod pod) {
        return StartupLog.failure(PodLogs.end(client, pod, Names.CONTAINER)).map(ServerState.class::cast);
    }
}
