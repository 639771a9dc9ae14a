package io.hugepg.core.audit;

import io.hugepg.core.kernel.Exposure;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.sizing.RawSettings;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** All that is known of one Postgres. What its process shows goes before what its specs say. */
public record Subject(Workload workload, Declaration declared, Optional<Postmaster> server, AuditedNode host) {
    /** The newest version that the regression affects, for an image that does not tell. */
    private static final int ASSUMED_MAJOR = Exposure.LAST_AFFECTED_POSTGRES;

    enum Mode {
        OFF,
        TRY,
        ON
    }

    public Optional<Integer> major() {
        return server.flatMap(Postmaster::major).or(declared::major);
    }

    int majorOrAssumed() {
        return major().orElse(ASSUMED_MAJOR);
    }

    public Optional<Postmaster.Segment> segment() {
        return server.flatMap(Postmaster::segment);
    }

    boolean settingsComplete() {
        return server.filter(Postmaster::complete).isPresent() || declared.complete();
    }

    RawSettings settings() {
        Map<String, String> parameters = new HashMap<>();
        if (server.filter(Postmaster::complete).isEmpty()) {
            parameters.putAll(declared.parameters());
        }
        server.ifPresent(running -> parameters.putAll(running.parameters()));
        return new RawSettings(parameters);
    }

    Mode mode() {
        String value = settings().text("huge_pages").orElse("try").toLowerCase(Locale.ROOT);
        if (value.matches("off|false|no|0")) {
            return Mode.OFF;
        }
        return value.matches("on|true|yes|1") ? Mode.ON : Mode.TRY;
    }

    /** The page size that Postgres asks the kernel for. */
    PageSize configuredSize() {
        return settings()
                .text("huge_page_size")
                .flatMap(size -> PageSize.parse(size.matches("\\d+") ? size + "kB" : size))
                .orElse(host.defaultPageSize());
    }

    /** Its CPU limit, else the node's cores; zero if neither is known. */
    int cores() {
        Long millis = workload.resources().limits().get("cpu");
        return millis == null ? host.cores() : (int) Math.min(Integer.MAX_VALUE, Math.ceil(millis / 1000.0));
    }
}
