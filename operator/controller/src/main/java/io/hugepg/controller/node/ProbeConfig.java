package io.hugepg.controller.node;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.Optional;

/** How nodes are inspected, from {@code HUGEPG_PROBE_*} environment variables. */
@ConfigMapping(prefix = "hugepg.probe")
public interface ProbeConfig {
    @WithDefault("true")
    boolean enabled();

    /** {@code KEY=VALUE} pairs, joined by commas. */
    Optional<String> nodeSelector();

    /** Between two probes of a healthy node. */
    @WithDefault("6h")
    Duration interval();

    /** The most probe pods at once. */
    @WithDefault("4")
    int concurrency();

    /** The node label that names a pool, if it is none of the well-known ones. */
    Optional<String> poolLabel();
}
