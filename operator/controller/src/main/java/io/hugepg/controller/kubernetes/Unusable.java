package io.hugepg.controller.kubernetes;

import io.hugepg.core.settings.Problem;
import java.util.Objects;

/** A Secret or a claim that the spec names is missing or unfit. The message has the cause and the fix, and no secret. */
public final class Unusable extends Exception {
    private static final long serialVersionUID = 1;

    public Unusable(String message) {
        super(message, null, false, false);
    }

    public Problem at(String field) {
        return new Problem(field, Objects.toString(getMessage()));
    }
}
