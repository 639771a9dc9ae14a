package io.hugepg.core.settings;

import io.hugepg.core.status.Problem;

/** Why one name, value or line cannot be taken. The reader that knows the field turns it into a {@link Problem}. */
final class BadInput extends Exception {
    private static final long serialVersionUID = 1;

    BadInput(String message) {
        super(message, null, false, false);
    }

    Problem at(String field) {
        return new Problem(field, String.valueOf(getMessage()));
    }
}
