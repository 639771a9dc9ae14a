package io.hugepg.e2e.faults;

/**
 * A commit that a client saw acknowledged.
 *
 * @param sent in nanoseconds, and the row's key
 * @param term one server's time as the primary: its timeline, and when it started
 */
record Commit(String cluster, long sent, long acknowledged, String term) {
    static Commit parse(String line) {
        String[] fields = line.split(" ", -1);
        return new Commit(fields[0], Long.parseLong(fields[1]), Long.parseLong(fields[2]), fields[3]);
    }
}
