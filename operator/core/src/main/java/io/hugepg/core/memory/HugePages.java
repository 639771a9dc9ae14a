package io.hugepg.core.memory;

/** A whole number of huge pages of one size. */
public record HugePages(PageSize size, long count) {
    /** Room for the segment to grow when an image's tag is pulled again at a later minor version. */
    private static final Bytes MARGIN = Bytes.mebi(4);

    /** The request for a shared memory segment of the size that Postgres reported. */
    public static HugePages covering(Bytes segment, PageSize size) {
        return new HugePages(size, size.pagesFor(segment.plus(MARGIN)));
    }

    public Bytes total() {
        return size.times(count);
    }

    @Override
    public String toString() {
        return count + " × " + size;
    }
}
