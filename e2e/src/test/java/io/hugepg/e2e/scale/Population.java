package io.hugepg.e2e.scale;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.hugepg.e2e.support.Lab;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * Fills the cluster with nodes and other people's pods. The API server makes one of each sort, defaults and managed
 * fields included, and its stored form is copied. A placeholder is as long as what replaces it, so that stays valid.
 */
final class Population {
    private static final String NODE = "qqnod";
    private static final String APP = "qqapp";
    private static final String POD = "qqpod";
    private static final String TEAM = "qqtea";
    private static final int REPLICAS = 10;
    private static final int APPS_OF_A_TEAM = 20;
    private static final int IMAGES = 40;

    private final Api api;
    private final Etcd etcd = new Etcd();

    private record Model(String key, String stored, String uid) {}

    private Population(Api api) {
        this.api = api;
    }

    static void create(Api api, Size size) {
        Population population = new Population(api);
        population.nodes(size);
        population.pods(size);
        population.etcd.flush();
        Lab.await("the API server's cache to hold the last pod")
                .until(() -> !api.client()
                        .pods()
                        .inNamespace("team-" + digits((size.pods() - 1) / REPLICAS / APPS_OF_A_TEAM))
                        .withLabel("app.kubernetes.io/name", "service-" + digits((size.pods() - 1) / REPLICAS))
                        .list(new ListOptionsBuilder().withResourceVersion("0").build())
                        .getItems()
                        .isEmpty());
    }

    static String digits(int number) {
        return String.format(Locale.ROOT, "%05d", number);
    }

    private void nodes(Size size) {
        Model pooled = node("database", SimulatedNodes.POOL_PAGES);
        Model plain = node("general", 0);
        for (int i = 0; i < size.nodes(); i++) {
            copy(
                    SimulatedNodes.pooled(i) ? pooled : plain,
                    Map.of(NODE, digits(i), "eu-west-1q", "eu-west-1" + "abc".charAt(i % 3)));
        }
    }

    /** One application in twenty keeps its replicas apart, which every fit check must look at. */
    private void pods(Size size) {
        api.createNamespace("team-" + TEAM);
        Model plain = pod("{}");
        Model repelling = pod(Texts.template("anti-affinity.json"));
        for (int i = 0; i < size.pods(); i++) {
            int app = i / REPLICAS;
            copy(
                    app % 20 == 0 ? repelling : plain,
                    Map.of(
                            POD,
                            digits(i),
                            APP,
                            digits(app),
                            TEAM,
                            digits(app / APPS_OF_A_TEAM),
                            NODE,
                            digits(i % size.nodes())));
        }
    }

    private Model node(String pool, int pages) {
        String name = SimulatedNodes.name(NODE);
        String path = Api.path("", "nodes", name);
        List<?> images = IntStream.range(0, IMAGES)
                .mapToObj(i -> "registry.example/platform/service-" + digits(i))
                .map(image -> Map.of(
                        "names",
                        List.of(image + "@sha256:" + "5e".repeat(32), image + ":1.24.3"),
                        "sizeBytes",
                        148_000_000))
                .toList();
        api.create(Api.path("", "nodes", ""), Texts.template("node.yaml", name, pool, 2 * pages, Texts.json(images)));
        api.patch(path, "{\"spec\": {\"taints\": null}}");
        api.patch(path + "/status", Texts.template("node-conditions.json", Texts.now()));
        return take(
                path,
                "/registry/minions/" + name,
                api.client().nodes().withName(name).get());
    }

    private Model pod(String affinity) {
        String namespace = "team-" + TEAM;
        String name = "service-" + APP + "-7c9d8f6b54-" + POD;
        String path = Api.path(namespace, "pods", name);
        api.create(
                Api.path(namespace, "pods", ""), Texts.template("pod.yaml", name, SimulatedNodes.name(NODE), affinity));
        api.patch(path + "/status", Texts.template("running.json", Texts.now(), "10.250.0.1", "service"));
        return take(
                path,
                "/registry/pods/" + namespace + "/" + name,
                api.client().pods().inNamespace(namespace).withName(name).get());
    }

    private Model take(String path, String key, HasMetadata object) {
        Model model = new Model(key, etcd.get(key), object.getMetadata().getUid());
        api.delete(path);
        return model;
    }

    private void copy(Model model, Map<String, String> values) {
        String key = model.key();
        String stored = model.stored().replace(model.uid(), UUID.randomUUID().toString());
        for (Map.Entry<String, String> value : values.entrySet()) {
            key = key.replace(value.getKey(), value.getValue());
            stored = stored.replace(value.getKey(), value.getValue());
        }
        etcd.put(key, stored);
    }
}
