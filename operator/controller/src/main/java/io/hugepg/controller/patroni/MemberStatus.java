package io.hugepg.controller.patroni;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.fabric8.kubernetes.api.model.Pod;
import io.hugepg.kube.Json;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The status that Patroni writes on its pod, without the WAL position, which changes with every write. */
public record MemberStatus(
        @Nullable String state,
        @Nullable String role,
        @JsonProperty("replication_state") @Nullable String replicationState,
        @JsonProperty("pending_restart") boolean pendingRestart) {
    public static final String ANNOTATION = "status";
    public static final String STANDBY_LEADER = "standby_leader";

    public static Optional<MemberStatus> of(Pod pod) {
        return Json.read(pod.getMetadata().getAnnotations().get(ANNOTATION), MemberStatus.class);
    }

    public boolean running() {
        return "running".equals(state);
    }

    public boolean leadsStandby() {
        return STANDBY_LEADER.equals(role);
    }
}
