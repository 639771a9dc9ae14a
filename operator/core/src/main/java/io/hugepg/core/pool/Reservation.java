package io.hugepg.core.pool;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What each node of a pool reserves. The largest size comes first, since it needs memory that is still in one piece. */
record Reservation(String pool, List<HugePages> pages) {
    Reservation {
        if (pages.isEmpty()) {
            throw new IllegalArgumentException("There are no pages to reserve. Give a cluster that uses huge pages.");
        }
        for (HugePages entry : pages) {
            if (entry.count() < 1 || entry.size().equals(PageSize.KI_4)) {
                throw new IllegalArgumentException(
                        "Cannot reserve " + entry + ". Ask for at least one page, of a huge size such as 2Mi.");
            }
        }
        if (pages.stream().map(HugePages::size).distinct().count() < pages.size()) {
            throw new IllegalArgumentException("A page size appears twice in " + pages + ". Add up its counts.");
        }
        pages = pages.stream()
                .sorted(Comparator.comparing(HugePages::size).reversed())
                .toList();
    }

    Bytes total() {
        return pages.stream().map(HugePages::total).reduce(Bytes.ZERO, Bytes::plus);
    }

    Optional<PageSize> sizeOtherThan(PageSize... sizes) {
        return pages.stream()
                .map(HugePages::size)
                .filter(size -> !List.of(sizes).contains(size))
                .findFirst();
    }

    String join(String separator, Function<HugePages, String> text) {
        return pages.stream().map(text).collect(Collectors.joining(separator));
    }

    /** A line, or several, for each size. */
    String lines(Function<HugePages, String> text) {
        return join("\n", text);
    }
}
