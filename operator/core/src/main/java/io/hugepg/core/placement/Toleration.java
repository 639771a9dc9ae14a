package io.hugepg.core.placement;

/** A pod's toleration. An empty key or effect stands for any; {@code anyValue} is the operator {@code Exists}. */
public record Toleration(String key, boolean anyValue, String value, String effect) {
    boolean tolerates(Taint taint) {
        return (effect.isEmpty() || effect.equals(taint.effect()))
                && (key.isEmpty() || key.equals(taint.key()))
                && (anyValue || value.equals(taint.value()));
    }
}
