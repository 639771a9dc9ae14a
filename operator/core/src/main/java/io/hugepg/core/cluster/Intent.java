package io.hugepg.core.cluster;

import io.hugepg.core.settings.Problem;
import java.util.List;

/** What the user's resource says. */
public sealed interface Intent {
    /** A spec that may still be refused by Postgres. */
    record Valid(Spec spec) implements Intent {}

    /** A spec that only a change can mend. */
    record Invalid(List<Problem> problems) implements Intent {}
}
