package io.hugepg.core.placement;

import io.hugepg.core.memory.HugePages;

/** The pages that a pod will need on a node, and the memory beside them. A HugePagePool grows by these, and keeps them. */
public record PageWant(String namespace, String pod, String node, HugePages pages, long memory) {}
