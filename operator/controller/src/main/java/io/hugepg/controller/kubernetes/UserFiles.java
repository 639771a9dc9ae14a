package io.hugepg.controller.kubernetes;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hugepg.core.access.KeyReference;
import io.hugepg.kube.ObjectNames;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The user's ConfigMaps and Secrets that a spec names, each read at most once in a reconcile. */
public final class UserFiles {
    private final KubernetesClient client;
    private final String namespace;
    private final Secrets secrets;
    private final Map<String, Optional<ConfigMap>> seen = new ConcurrentHashMap<>();

    public UserFiles(KubernetesClient client, String namespace, Secrets secrets) {
        this.client = client;
        this.namespace = namespace;
        this.secrets = secrets;
    }

    public String text(KeyReference file) throws Unusable {
        if (file.secret()) {
            return secrets.required(file.name(), file.key());
        }
        return Optional.ofNullable(configMap(file.name())
                        .orElseThrow(() -> Unusable.missing("ConfigMap", file.name()))
                        .getData()
                        .get(file.key()))
                .orElseThrow(
                        () -> new Unusable("ConfigMap " + file.name() + " has no key " + file.key() + ". Add it."));
    }

    /** Empty if there is no such object. */
    public Optional<Set<String>> keys(boolean secret, String name) {
        return secret
                ? secrets.find(name).map(found -> found.getData().keySet())
                : configMap(name).map(found -> found.getData().keySet());
    }

    private Optional<ConfigMap> configMap(String name) {
        return ObjectNames.possible(name)
                ? seen.computeIfAbsent(
                        name,
                        any -> Optional.ofNullable(client.configMaps()
                                .inNamespace(namespace)
                                .withName(name)
                                .get()))
                : Optional.empty();
    }
}
