package io.hugepg.core.benchmark;

/** A family of benchmark settings, spelt as in the API. */
public enum Profile {
    Quick,
    Standard,
    Published
}
