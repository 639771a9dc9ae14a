package io.hugepg.core.access;

/** A key of a ConfigMap or of a Secret, in the cluster's namespace. */
public record KeyReference(boolean secret, String name, String key) {
    public String inWords() {
        return key + " in " + (secret ? "Secret " : "ConfigMap ") + name;
    }
}
