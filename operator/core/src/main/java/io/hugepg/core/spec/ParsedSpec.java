package io.hugepg.core.spec;

import io.hugepg.core.status.Problem;
import java.util.List;

/** What the user's resource says. */
public sealed interface ParsedSpec {
    /** A spec that may still be refused by Postgres. */
    record Valid(ClusterSpec spec) implements ParsedSpec {}

    /** A spec that only a change can mend. */
    record Invalid(List<Problem> problems) implements ParsedSpec {}
}
