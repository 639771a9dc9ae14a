package io.hugepg.kube.fleet;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;

/** API objects for these tests, written as YAML. */
final class Manifests {
    private static final KubernetesSerialization SERIALIZATION = new KubernetesSerialization();

    private Manifests() {}

    static <T> T yaml(Class<T> type, String text) {
        // The leading marker keeps text that starts with a brace from being read as JSON.
        return SERIALIZATION.unmarshal("---\n" + text, type);
    }

    static Node node(String name, String pages, String heartbeat) {
        return yaml(Node.class, """
                metadata:
                  name: %s
                  resourceVersion: "%s"
                  labels: {pool: db}
                  annotations: {hugepg.io/inspect: now, other.io/beat: "%s"}
                spec:
                  taints: [{key: soft, effect: PreferNoSchedule}]
                status:
                  allocatable: {cpu: 4, memory: 16Gi, pods: 110, hugepages-2Mi: %s}
                  nodeInfo: {kernelVersion: 7.0.1}
                  images: [{names: [postgres]}]
                  conditions:
                  - {type: DiskPressure, status: "False"}
                  - {type: Ready, status: "True", lastHeartbeatTime: "%s"}
                """.formatted(name, heartbeat, heartbeat, pages, heartbeat));
    }

    static Pod pod(String name, String node, String pages, String phase) {
        return yaml(Pod.class, """
                metadata: {namespace: db, name: %s, uid: %s}
                spec:
                  nodeName: "%s"
                  containers: [{name: main, resources: {requests: {cpu: 1, hugepages-2Mi: %s}}}]
                status: {phase: %s}
                """.formatted(name, name, node, pages, phase));
    }
}
