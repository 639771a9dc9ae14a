package io.hugepg.core.status;

/**
 * A problem that only a change of the spec can fix.
 *
 * @param field the path, such as {@code spec.postgres.parameters.work_mem}
 * @param message the cause and the fix, in whole sentences
 */
public record Problem(String field, String message) {
    @Override
    public String toString() {
        return field + ": " + message;
    }
}
