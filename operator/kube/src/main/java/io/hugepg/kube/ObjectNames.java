package io.hugepg.kube;

import java.util.regex.Pattern;

/**
 * Checks a name that a user could have written, before it is looked up. The client puts a name into its URL as it is, so
 * {@code ../../other/secrets/key} would reach another namespace.
 */
public final class ObjectNames {
    private static final Pattern NAME = Pattern.compile("[a-z0-9][-a-z0-9.]{0,252}");

    private ObjectNames() {}

    /** Whether an object could have this name. */
    public static boolean possible(String name) {
        return NAME.matcher(name).matches();
    }
}
