package io.hugepg.core.placement;

/**
 * A topology spread constraint with {@code DoNotSchedule}.
 *
 * @param pods the topology key, and which pods are counted
 */
public record Spread(PodTerm pods, int maxSkew, int minDomains, boolean honoursAffinity, boolean honoursTaints) {}
