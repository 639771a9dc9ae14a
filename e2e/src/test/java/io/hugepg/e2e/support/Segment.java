package io.hugepg.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Postgres's shared memory as the kernel's {@code /proc/PID/smaps} shows it, in bytes. It shares no code with the
 * operator, whose reports it checks.
 *
 * @param resident how much of the segment the process has touched
 * @param hugeElsewhere huge pages that the process maps outside the segment
 */
public record Segment(long size, long pageSize, long resident, long hugeElsewhere) {
    private static final Pattern MAPPING = Pattern.compile("(?m)^(?=[0-9a-f]+-[0-9a-f]+ )");
    private static final Pattern SHARED = Pattern.compile("^\\S+ rw-s ");

    /** The segment of an instance's postmaster. */
    public static Segment of(LabInstance instance) {
        String directory = instance.sql("show data_directory");
        return parse(instance.shell("cat /proc/$(head -1 '%s/postmaster.pid')/smaps".formatted(directory))
                .ok());
    }

    /**
     * Has one backend write to every buffer, and returns that backend's segment. A page that the pod may not have ends
     * the backend with SIGBUS, and so fails the test.
     */
    public static Segment afterTouchingEveryBuffer(LabInstance primary) {
        // One row a page keeps the WAL small. pg_prewarm reads past the ring buffer that a scan would stay in.
        primary.sql("""
                create extension if not exists pg_prewarm;
                create extension if not exists pg_buffercache;
                create unlogged table ballast (id int, pad text) with (fillfactor = 10, autovacuum_enabled = off);
                insert into ballast select generate_series(0, setting::int + 1024), repeat('x', 500)
                  from pg_settings where name = 'shared_buffers';
                """);
        // Emptying the buffers first makes this one backend fill them all, so its own page tables show it.
        List<String> lines = primary.sql("""
                        select count(pg_buffercache_evict(bufferid)) from pg_buffercache;
                        select pg_prewarm('ballast');
                        select buffers_unused from pg_buffercache_summary();
                        select pg_read_file('/proc/' || pg_backend_pid() || '/smaps');
                        """).lines().toList();
        assertThat(lines.get(2)).as("buffers never used").isEqualTo("0");
        primary.sql("drop table ballast");
        return parse(String.join("\n", lines.subList(3, lines.size())));
    }

    private static Segment parse(String smaps) {
        List<String> mappings = Arrays.asList(MAPPING.split(smaps));
        String segment = mappings.stream()
                .filter(mapping -> SHARED.matcher(mapping).find())
                .max(Comparator.comparingLong(mapping -> field(mapping, "Size")))
                .orElseThrow(() -> new AssertionError("no shared mapping in:\n" + smaps));
        return new Segment(
                field(segment, "Size"),
                field(segment, "KernelPageSize"),
                field(segment, "Rss") + huge(segment),
                mappings.stream().mapToLong(Segment::huge).sum() - huge(segment));
    }

    private static long huge(String mapping) {
        return field(mapping, "Shared_Hugetlb") + field(mapping, "Private_Hugetlb");
    }

    private static long field(String mapping, String name) {
        Matcher line = Pattern.compile("(?m)^" + name + ": +(\\d+) kB").matcher(mapping);
        if (!line.find()) {
            throw new AssertionError("no " + name + " in:\n" + mapping);
        }
        return Long.parseLong(line.group(1)) * 1024;
    }
}
