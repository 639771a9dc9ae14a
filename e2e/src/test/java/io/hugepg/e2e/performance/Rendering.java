package io.hugepg.e2e.performance;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesList;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.client.Watch;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Records the objects that the operator makes for a new cluster, to be applied again without it. */
final class Rendering implements AutoCloseable {
    private static final String KINDS = "secrets,serviceaccounts,roles,rolebindings,services,pdb,pvc,statefulsets";

    private final Cluster cluster;
    private final Watch watch;

    /** As first written: later they say that the cluster has data, and must never run initdb. */
    private final Map<String, ConfigMap> configMaps = new ConcurrentHashMap<>();

    /** Call it before the cluster is applied. */
    Rendering(Cluster cluster) {
        this.cluster = cluster;
        var maps = Lab.client()
                .configMaps()
                .inNamespace(cluster.sandbox().namespace())
                .withLabel("hugepg.io/cluster", cluster.name());
        this.watch = maps.withResourceVersion(maps.list().getMetadata().getResourceVersion())
                .watch(new Watcher<>() {
                    @Override
                    public void eventReceived(Action action, ConfigMap map) {
                        configMaps.putIfAbsent(map.getMetadata().getName(), map);
                    }

                    @Override
                    public void onClose(WatcherException cause) {
                        configMaps.clear();
                    }
                });
    }

    /** The objects as one list, with nothing in them that Kubernetes added. */
    String manifests() {
        assertThat(configMaps).as("the ConfigMaps recorded").containsKey(cluster.name() + "-patroni");
        List<HasMetadata> objects = new ArrayList<>(configMaps.values());
        objects.removeIf(map -> map.getMetadata().getName().equals(cluster.name() + "-ledger"));
        var json = Lab.client().getKubernetesSerialization();
        String live = cluster.sandbox()
                .kubectl("get", KINDS, "--selector=hugepg.io/cluster=" + cluster.name(), "--output=json")
                .ok();
        objects.addAll(json.unmarshal(live, KubernetesList.class).getItems());
        objects.forEach(Rendering::asRendered);
        KubernetesList list = new KubernetesList();
        list.setItems(objects);
        return json.asJson(list);
    }

    private static void asRendered(HasMetadata object) {
        var live = object.getMetadata();
        object.setMetadata(new ObjectMetaBuilder()
                .withName(live.getName())
                .withLabels(live.getLabels())
                .withAnnotations(object instanceof ConfigMap ? live.getAnnotations() : Map.of())
                .build());
        if (object instanceof Service service) {
            service.getSpec().setClusterIP(null);
            service.getSpec().setClusterIPs(List.of());
        } else if (object instanceof PersistentVolumeClaim claim) {
            claim.getSpec().setVolumeName(null);
            claim.setStatus(null);
        }
    }

    @Override
    public void close() {
        watch.close();
    }
}
