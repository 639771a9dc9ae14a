package io.hugepg.core.placement;

/** A node's taint. An absent value is empty. */
public record Taint(String key, String value, String effect) {
    static final Taint CORDON = new Taint("node.kubernetes.io/unschedulable", "", "NoSchedule");

    boolean repels() {
        return !effect.equals("PreferNoSchedule");
    }

    @Override
    public String toString() {
        return key + (value.isEmpty() ? "" : "=" + value) + ":" + effect;
    }
}
