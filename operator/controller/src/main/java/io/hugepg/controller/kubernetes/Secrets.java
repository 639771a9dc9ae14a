package io.hugepg.controller.kubernetes;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hugepg.kube.Labels;
import io.hugepg.kube.NameClash;
import io.hugepg.kube.Names;
import io.hugepg.kube.ObjectNames;
import io.hugepg.kube.UserMetadata;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The Secrets in a cluster's namespace, each read at most once in a pass. */
public final class Secrets {
    private final Names names;
    private final Function<String, Optional<Secret>> lookUp;
    private final UnaryOperator<Secret> store;
    private final Map<String, Optional<Secret>> seen = new ConcurrentHashMap<>();

    /** How a write ended. */
    public enum Change {
        NONE,
        CREATED,
        UPDATED
    }

    /** The store creates a Secret that has no resource version, and updates one that has. */
    public Secrets(Names names, Function<String, Optional<Secret>> lookUp, UnaryOperator<Secret> store) {
        this.names = names;
        this.lookUp = lookUp;
        this.store = store;
    }

    /** They are read by name, so the operator needs no right to list them. */
    public static Secrets of(KubernetesClient client, Names names) {
        return new Secrets(
                names,
                name -> Optional.ofNullable(client.secrets()
                        .inNamespace(names.namespace())
                        .withName(name)
                        .get()),
                secret -> secret.getMetadata().getResourceVersion() == null
                        ? client.resource(secret).create()
                        : client.resource(secret).update());
    }

    /** One of the cluster's own. */
    public Optional<Secret> own(String name) {
        return find(name)
                .filter(secret ->
                        names.cluster().equals(secret.getMetadata().getLabels().get(Labels.CLUSTER)));
    }

    /** Empty if the cluster has no such Secret. */
    public Map<String, String> values(String name) {
        return own(name).map(Secrets::decode).orElse(Map.of());
    }

    /** A value in one of the user's. */
    public String required(String name, String key) throws Unusable {
        return optional(name, key)
                .orElseThrow(() -> new Unusable("Secret " + name + " has no value for the key " + key + ". Add it."));
    }

    public Optional<String> optional(String name, String key) throws Unusable {
        Optional<Secret> secret = find(name);
        if (secret.isEmpty()) {
            throw Unusable.missing("Secret", name);
        }
        return Optional.ofNullable(decode(secret.get()).get(key)).filter(value -> !value.isBlank());
    }

    /**
     * Gives one of the cluster's own these values; an empty one removes its key. The write carries the version that was
     * read, so it never replaces a key or password that it has not seen.
     */
    public Change write(String name, Map<String, String> wanted) {
        Optional<Secret> old = find(name).map(found -> NameClash.unlessOurs(found, Labels.CLUSTER, names.cluster()));
        Map<String, String> present = values(name);
        boolean same = wanted.entrySet().stream()
                .allMatch(entry -> entry.getValue().equals(present.getOrDefault(entry.getKey(), "")));
        if (same
                && old.flatMap(found -> UserMetadata.patch(found.getMetadata(), names.metadata()))
                        .isEmpty()) {
            return Change.NONE;
        }
        SecretBuilder secret = old.map(
                        found -> found.edit().withMetadata(UserMetadata.on(found.getMetadata(), names.metadata())))
                .orElseGet(
                        () -> new SecretBuilder().withMetadata(names.kept(name).build()));
        wanted.forEach((key, text) -> {
            if (text.isEmpty()) {
                secret.removeFromData(key);
            } else {
                secret.addToData(key, Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8)));
            }
        });
        seen.put(name, Optional.of(store.apply(secret.build())));
        if (same) {
            return Change.NONE;
        }
        return old.isEmpty() ? Change.CREATED : Change.UPDATED;
    }

    Optional<Secret> find(String name) {
        return ObjectNames.possible(name) ? seen.computeIfAbsent(name, lookUp) : Optional.empty();
    }

    private static Map<String, String> decode(Secret secret) {
        Map<String, String> values = new HashMap<>();
        secret.getData()
                .forEach((key, encoded) ->
                        values.put(key, new String(Base64.getDecoder().decode(encoded), StandardCharsets.UTF_8)));
        return values;
    }
}
