package io.hugepg.core.memory;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The size of a memory page: a power of two. */
public record PageSize(long bytes) implements Comparable<PageSize> {
    public static final PageSize KI_4 = new PageSize(4L << 10);
    public static final PageSize MI_2 = new PageSize(2L << 20);
    public static final PageSize GI_1 = new PageSize(1L << 30);

    private static final String RESOURCE_PREFIX = "hugepages-";
    private static final Pattern TEXT = Pattern.compile("(\\d{1,9}) *([kmg])i?b?");

    public PageSize {
        if (!valid(bytes)) {
            throw new IllegalArgumentException("a page size is a power of two of at least 4Ki, not " + bytes);
        }
    }

    /** Reads {@code 2Mi}, {@code 2MB}, {@code 2m} or {@code 2048 kB}. Pages are binary, so no unit is ambiguous. */
    public static Optional<PageSize> parse(String text) {
        Matcher match = TEXT.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!match.matches()) {
            return Optional.empty();
        }
        long bytes = Long.parseLong(match.group(1)) << (10 * (1 + "kmg".indexOf(match.group(2))));
        return valid(bytes) ? Optional.of(new PageSize(bytes)) : Optional.empty();
    }

    /** The size that a Kubernetes resource such as {@code hugepages-2Mi} counts, if it is one. */
    public static Optional<PageSize> ofResource(String name) {
        return name.startsWith(RESOURCE_PREFIX) ? parse(name.substring(RESOURCE_PREFIX.length())) : Optional.empty();
    }

    private static boolean valid(long bytes) {
        return bytes >= 4096 && Long.bitCount(bytes) == 1;
    }

    public String resourceName() {
        return RESOURCE_PREFIX + this;
    }

    /** How many pages it takes to hold {@code amount}. */
    public long pagesFor(Bytes amount) {
        return amount.value() / bytes + (amount.value() % bytes == 0 ? 0 : 1);
    }

    /** How many whole pages {@code amount} holds. */
    public long pagesIn(Bytes amount) {
        return amount.value() / bytes;
    }

    public Bytes times(long pages) {
        return new Bytes(bytes).times(pages);
    }

    @Override
    public int compareTo(PageSize other) {
        return Long.compare(bytes, other.bytes);
    }

    @Override
    public String toString() {
        return new Bytes(bytes).toString();
    }
}
