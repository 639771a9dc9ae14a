package io.hugepg.core.audit;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.PageSize;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A running postmaster.
 *
 * @param segment empty if its memory map could not be read
 * @param parameters from its files and command line, so what it would restart with
 * @param complete whether its config file could be read
 */
public record Postmaster(
        Optional<Integer> major, Optional<Segment> segment, Map<String, String> parameters, boolean complete) {
    private static final Pattern VERSION = Pattern.compile("(\\d{1,2})(?:\\..*)?");

    /** The main shared memory segment, as it is mapped. */
    public record Segment(Bytes size, PageSize pageSize, boolean huge) {}

    static Optional<Integer> major(String version) {
        Matcher match = VERSION.matcher(version);
        return match.matches() ? Optional.of(Integer.valueOf(match.group(1))) : Optional.empty();
    }
}
