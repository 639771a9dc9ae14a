package io.hugepg.core.settings;

/** A default that follows from the size of the pod or its volume, and why it has that value. */
public record Derived(String name, String value, String reason) {}
