package io.hugepg.controller.kubernetes;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.hugepg.kube.Names;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Secrets in a map. */
public final class StoredSecrets {
    public static final Names NAMES = new Names("ns", "shop", "uid");

    public final Map<String, Secret> stored = new HashMap<>();

    /** As a new pass sees them. */
    public Secrets read() {
        return new Secrets(NAMES, name -> Optional.ofNullable(stored.get(name)), secret -> {
            stored.put(secret.getMetadata().getName(), secret);
            return secret;
        });
    }

    /** Sets a key, as a user would. */
    public void put(String name, String key, String value) {
        stored.computeIfAbsent(
                        name,
                        any -> new SecretBuilder()
                                .withNewMetadata()
                                .withName(name)
                                .endMetadata()
                                .build())
                .getData()
                .put(key, Base64.getEncoder().encodeToString(value.getBytes(StandardCharsets.UTF_8)));
    }

    public String get(String name, String key) {
        return read().values(name).getOrDefault(key, "");
    }
}
