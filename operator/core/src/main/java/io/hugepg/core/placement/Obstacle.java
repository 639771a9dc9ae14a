package io.hugepg.core.placement;

import java.util.List;

/**
 * What keeps one pod off one node.
 *
 * @param cause completes "2 nodes ...", for the kinds that need it
 * @param fix a sentence, or empty where the fix depends on the whole shortage
 * @param lacks for the kinds {@code PAGES} and {@code RESOURCES}; pages come first
 */
record Obstacle(Kind kind, String cause, String fix, List<Lack> lacks) {
    static final Obstacle VOLUME = of(Kind.VOLUME, "out of the volume's reach", "");
    static final Obstacle UNSELECTED = of(Kind.UNSELECTED, "outside the node selector or affinity", "");
    static final Obstacle NO_PAGES = of(Kind.NO_PAGES, "", "");
    static final Obstacle CORDONED = of(Kind.BARRED, "cordoned", "Uncordon a node.");
    static final Obstacle NOT_READY = of(Kind.BARRED, "not ready", "Bring back the nodes that are not ready.");

    static Obstacle of(Kind kind, String cause, String fix) {
        return new Obstacle(kind, cause, fix, List.of());
    }

    static Obstacle lacking(List<Lack> lacks) {
        return new Obstacle(
                ResourceAmounts.isPages(lacks.get(0).resource()) ? Kind.PAGES : Kind.RESOURCES, "", "", lacks);
    }

    boolean onlyPages() {
        return kind == Kind.PAGES && lacks.size() == 1;
    }

    /** How much of the first resource is missing. */
    long gap() {
        return lacks.isEmpty() ? 0 : lacks.get(0).missing();
    }

    /** In the order in which a message names them: the nearest miss first. */
    enum Kind {
        PAGES,
        RESOURCES,
        NEIGHBOURS,
        BARRED,
        NO_PAGES,
        UNSELECTED,
        VOLUME
    }

    /** Too little of one resource. */
    record Lack(String resource, long free, long missing) {}
}
