package io.hugepg.core.kernel;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The major.minor of a Linux release. */
public record KernelVersion(int major, int minor) implements Comparable<KernelVersion> {
    private static final int MINORS = 1000;
    private static final Pattern RELEASE = Pattern.compile("v?(\\d{1,3})\\.(\\d{1,3})(?:[-+._~].*)?");

    public KernelVersion {
        if (major < 0 || minor < 0 || minor >= MINORS) {
            throw new IllegalArgumentException("no such kernel version: " + major + "." + minor);
        }
    }

    /** Reads {@code 6.1}, {@code v6.1}, or a release such as {@code 5.14.0-427.el9.x86_64} or {@code 6.6.56+}. */
    public static Optional<KernelVersion> parse(String release) {
        Matcher match = RELEASE.matcher(release.strip().toLowerCase(Locale.ROOT));
        return match.matches()
                ? Optional.of(new KernelVersion(Integer.parseInt(match.group(1)), Integer.parseInt(match.group(2))))
                : Optional.empty();
    }

    /** A number that orders as versions do, 6012 for 6.12: node affinity can compare only integers. */
    public int code() {
        return major * MINORS + minor;
    }

    public boolean atLeast(KernelVersion other) {
        return compareTo(other) >= 0;
    }

    @Override
    public int compareTo(KernelVersion other) {
        return Integer.compare(code(), other.code());
    }

    @Override
    public String toString() {
        return major + "." + minor;
    }
}
