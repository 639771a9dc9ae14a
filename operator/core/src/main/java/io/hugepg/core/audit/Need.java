package io.hugepg.core.audit;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.sizing.RawSettings;
import io.hugepg.core.sizing.SegmentEstimate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The size of a subject's segment.
 *
 * @param mapped what the process has, in whole pages
 * @param atRestart the estimate from its settings
 * @param reliable false if the need may be larger than it seems
 */
record Need(
        Optional<Postmaster.Segment> mapped,
        Bytes atRestart,
        Bytes buffers,
        boolean reliable,
        Optional<String> badSetting,
        List<String> caveats) {
    static Need of(Subject subject) {
        RawSettings settings = subject.settings();
        Optional<String> badSetting = Optional.empty();
        SegmentEstimate estimate;
        try {
            estimate = SegmentEstimate.of(settings.values(), subject.majorOrAssumed());
        } catch (IllegalArgumentException unreadable) {
            badSetting = Optional.ofNullable(unreadable.getMessage());
            settings = new RawSettings(Map.of());
            estimate = SegmentEstimate.of(Map.of(), subject.majorOrAssumed());
        }
        List<String> caveats = new ArrayList<>();
        if (subject.segment().isEmpty() && !subject.settingsComplete()) {
            caveats.add("Not all of its settings could be read, so the figures assume defaults for the rest.");
        }
        if (subject.segment().isEmpty() && !estimate.unknownLibraries().isEmpty()) {
            caveats.add("The estimate leaves out the shared memory of " + String.join(", ", estimate.unknownLibraries())
                    + ".");
        }
        return new Need(
                subject.segment(),
                estimate.segment(),
                settings.sharedBuffers(),
                caveats.isEmpty() && badSetting.isEmpty(),
                badSetting,
                caveats);
    }

    Bytes now() {
        return mapped.map(Postmaster.Segment::size).orElse(atRestart);
    }

    /** The estimate, less the most that it can be too high. */
    Bytes leastAtRestart() {
        return atRestart.minus(new Bytes(Math.max(Bytes.mebi(16).value(), atRestart.value() / 100 * 3)));
    }

    /** What to request, so that it holds the segment now and after a restart. */
    HugePages request(PageSize size) {
        if (mapped.isEmpty() || leastAtRestart().exceeds(now())) {
            return new HugePages(size, size.pagesFor(atRestart));
        }
        // A mapping of large pages is rounded up already, and a margin would cost a whole page more.
        return mapped.get().huge() && size.compareTo(PageSize.MI_2) > 0
                ? new HugePages(size, size.pagesFor(now()))
                : HugePages.covering(now(), size);
    }

    static Bytes rounded(Bytes amount) {
        return Bytes.mebi((amount.value() + (1 << 20) - 1) >> 20);
    }
}
