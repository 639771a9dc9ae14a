package io.hugepg.core.memory;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How the kernel maps Postgres's main shared memory segment. */
public record Mapping(PageSize pageSize, boolean huge) {
    private static final Pattern SHARED_ANONYMOUS =
            Pattern.compile("[0-9a-f]+-[0-9a-f]+ rw.s \\S+ \\S+ \\S+ +(/anon_hugepage|/dev/zero)( \\(deleted\\))?");
    private static final String PAGE_SIZE = "KernelPageSize:";

    /** Finds the segment in the text of {@code /proc/PID/smaps}. It is the process's first shared anonymous map. */
    public static Optional<Mapping> ofSegment(String smaps) {
        Optional<Mapping> onBasePages = Optional.empty();
        String backing = null;
        for (String line : smaps.lines().toList()) {
            Matcher header = SHARED_ANONYMOUS.matcher(line);
            if (header.matches()) {
                backing = header.group(1);
            } else if (backing != null && line.startsWith(PAGE_SIZE)) {
                Optional<PageSize> size = PageSize.parse(line.substring(PAGE_SIZE.length()));
                if (backing.equals("/anon_hugepage")) {
                    return size.map(found -> new Mapping(found, true));
                }
                onBasePages = size.map(found -> new Mapping(found, false));
                backing = null;
            }
        }
        return onBasePages;
    }
}
