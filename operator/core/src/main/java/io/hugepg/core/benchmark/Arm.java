package io.hugepg.core.benchmark;

import io.hugepg.core.memory.PageSize;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The runs on one page size.
 *
 * @param voided why its runs do not count, such as the kernel showing another page size; null if they do
 */
public record Arm(
        PageSize pageSize,
        boolean huge,
        List<Run> runs,
        @Nullable String voided) {}
