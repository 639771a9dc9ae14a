package io.hugepg.core.benchmark.method;

/** Why a Job's output gives no measurement, as a whole sentence. */
final class Unreadable extends Exception {
    private static final long serialVersionUID = 1;

    Unreadable(String cause) {
        super(cause, null, false, false);
    }
}
