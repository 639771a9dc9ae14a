package io.hugepg.core.spec;

import io.hugepg.core.status.Problem;
import java.util.List;

/** The result of parsing a resource's spec. */
public sealed interface ParsedSpec {
    /** A spec that may still be refused by Postgres. */
    record Valid(ClusterSpec spec) implements ParsedSpec {}

    /** A spec with problems that the user must fix. */
    record Invalid(List<Problem> problems) implements ParsedSpec {}
}
