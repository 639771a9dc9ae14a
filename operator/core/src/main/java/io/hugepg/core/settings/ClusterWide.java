package io.hugepg.core.settings;

import java.util.Map;
import java.util.TreeMap;

/** The settings that need a restart and that Patroni holds for the whole cluster, so they cannot travel with a pod. */
public record ClusterWide(Capacity capacity, String walLevel, boolean trackCommitTimestamp) {
    /** Whether a server on these settings can replay a primary on the others, and already has their modes. */
    public boolean reaches(ClusterWide other) {
        return capacity.covers(other.capacity)
                && walLevel.equals(other.walLevel)
                && trackCommitTimestamp == other.trackCommitTimestamp;
    }

    public Map<String, String> parameters() {
        Map<String, String> parameters = new TreeMap<>(capacity.parameters());
        parameters.put("wal_level", walLevel);
        parameters.put("track_commit_timestamp", trackCommitTimestamp ? "on" : "off");
        return parameters;
    }
}
