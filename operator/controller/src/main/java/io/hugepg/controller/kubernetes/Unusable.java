package io.hugepg.controller.kubernetes;

import io.hugepg.core.status.Problem;
import io.hugepg.kube.ObjectNames;
import java.util.Objects;

/** A Secret or a claim that the spec names is missing or unfit. The message has the cause and the fix, and no secret. */
public final class Unusable extends Exception {
    private static final long serialVersionUID = 1;

    public Unusable(String message) {
        super(message, null, false, false);
    }

    public static Unusable missing(String kind, String name) {
        return new Unusable(
                ObjectNames.possible(name)
                        ? "There is no " + kind + " " + name + " in this namespace. Create it."
                        : "No " + kind + " can be named " + name + ". Give the plain name of one in this namespace.");
    }

    public Problem at(String field) {
        return new Problem(field, Objects.toString(getMessage()));
    }
}
