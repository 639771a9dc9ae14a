package io.hugepg.core.node;

/**
 * Pages of one size, summed over nodes.
 *
 * @param free what new instances can get; a node that is overdrawn or excluded adds none
 * @param excluded the nodes that new instances are kept off
 */
public record PageTally(long nodes, long excluded, long advertised, long requested, long free) {
    public static PageTally of(PagePool pages) {
        return new PageTally(1, pages.excluded() ? 1 : 0, pages.advertised(), pages.requested(), pages.available());
    }

    public PageTally plus(PageTally other) {
        return new PageTally(
                nodes + other.nodes,
                excluded + other.excluded,
                advertised + other.advertised,
                requested + other.requested,
                free + other.free);
    }

    public PageTally negated() {
        return new PageTally(-nodes, -excluded, -advertised, -requested, -free);
    }
}
