package io.hugepg.e2e.scale;

import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Stands in for all that turns a StatefulSet into a running instance: controllers, scheduler, kubelet and Patroni. */
final class Instances {
    /** The cluster that no node has room for. Its pod stays Pending. */
    static final String WAITING = "waiting";

    private final Api api;
    private final SimulatedNodes nodes;
    private final Servers servers;
    private final Map<String, SimulatedDatabase> databases = new ConcurrentHashMap<>();

    Instances(Api api, SimulatedNodes nodes, Servers servers, Chores chores) {
        this.api = api;
        this.nodes = nodes;
        this.servers = servers;
        chores.follow(api.client().apps().statefulSets().inAnyNamespace(), this::start, gone -> {});
    }

    /** The paths of the ConfigMaps that Patroni's leaders renew. */
    List<String> leaderLocks() {
        return databases.keySet().stream().map(prefix -> prefix + "-leader").toList();
    }

    private void start(StatefulSet set) {
        String namespace = set.getMetadata().getNamespace();
        String cluster = set.getMetadata().getLabels().get("hugepg.io/cluster");
        api.patch(
                "/apis/apps/v1/namespaces/%s/statefulsets/%s/status"
                        .formatted(namespace, set.getMetadata().getName()),
                Map.of("status", Map.of("observedGeneration", set.getMetadata().getGeneration(), "replicas", 1)));
        if (cluster.equals(WAITING)) {
            Helpers.createPod(api, set, set.getSpec().getTemplate(), null);
            return;
        }
        String node = nodes.nextWithPages();
        bindVolume(namespace, set.getMetadata().getName(), node);
        Helpers.createPod(api, set, set.getSpec().getTemplate(), node);
        String state = Api.path(namespace, "configmaps", cluster);
        SimulatedDatabase database =
                databases.computeIfAbsent(state, any -> SimulatedDatabase.of(api.client(), namespace, cluster));
        synchronized (database) {
            join(database, state, set);
        }
    }

    private void bindVolume(String namespace, String claim, String node) {
        String volume = "pv-" + namespace + "-" + claim;
        api.create(Api.path("", "persistentvolumes", ""), Texts.template("volume.yaml", volume, node));
        String path = Api.path(namespace, "persistentvolumeclaims", claim);
        api.patch(path, Map.of("spec", Map.of("volumeName", volume)));
        api.patch(path + "/status", Map.of("status", Map.of("phase", "Bound", "capacity", Map.of("storage", "100Gi"))));
    }

    private void join(SimulatedDatabase database, String state, StatefulSet set) {
        String member = set.getMetadata().getName() + "-0";
        boolean primary = database.join(member);
        String address = servers.serve(database, primary);
        String pod = Helpers.podOf(set);
        api.patch(pod + "/status", Texts.template("running.json", Texts.now(), address, "postgres"));
        if (primary) {
            annotate(state + "-config", Map.of("initialize", "7431234567890123456"));
            annotate(
                    state + "-leader",
                    Map.of("leader", member, "ttl", "20", "transitions", "0", "acquireTime", Texts.now()));
        } else {
            annotate(
                    state + "-sync",
                    Map.of("leader", database.leader(), "sync_standby", String.join(",", database.replicas())));
        }
        String role = primary ? "primary" : "replica";
        Map<String, Object> status = new HashMap<>(Map.of(
                "state",
                "running",
                "role",
                role,
                "version",
                "4.0.7",
                "timeline",
                1,
                "conn_url",
                "postgres://" + address + ":5432/postgres",
                "api_url",
                "https://" + address + ":8008/patroni"));
        if (!primary) {
            status.put("replication_state", "streaming");
        }
        api.patch(
                pod,
                Map.of(
                        "metadata",
                        Map.of(
                                "labels",
                                Map.of("hugepg.io/role", role),
                                "annotations",
                                Map.of("status", Texts.json(status)))));
    }

    private void annotate(String path, Map<String, String> annotations) {
        api.patch(path, Map.of("metadata", Map.of("annotations", annotations)));
    }
}
