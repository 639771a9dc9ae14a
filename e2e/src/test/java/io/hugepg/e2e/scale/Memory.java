package io.hugepg.e2e.scale;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process's resident set in MiB: now, the most that it has been, and the part of it that is mapped from files. */
record Memory(double resident, double peak, double files) {
    /** Reads the text of {@code /proc/PID/status}. */
    static Memory of(String status) {
        return new Memory(mebibytes(status, "VmRSS"), mebibytes(status, "VmHWM"), mebibytes(status, "RssFile"));
    }

    private static double mebibytes(String status, String field) {
        Matcher line = Pattern.compile(field + ":\\s+(\\d+) kB").matcher(status);
        if (!line.find()) {
            throw new IllegalArgumentException("There is no " + field + " in " + status);
        }
        return Long.parseLong(line.group(1)) / 1024.0;
    }
}
