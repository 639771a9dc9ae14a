package io.hugepg.controller.kubernetes;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.Objects;

/** Reads containers' logs. */
public final class PodLogs {
    private static final int LINES = 120;
    private static final int BYTES = 64 * 1024;

    private PodLogs() {}

    /** Empty if it cannot be read. A log only adds detail to what a pod's status says. */
    public static String end(KubernetesClient client, Pod pod, String container) {
        try {
            return Objects.toString(
                    client.pods()
                            .resource(pod)
                            .inContainer(container)
                            .limitBytes(BYTES)
                            .tailingLines(LINES)
                            .withReadyWaitTimeout(0)
                            .getLog(),
                    "");
        } catch (KubernetesClientException e) {
            return "";
        }
    }
}
