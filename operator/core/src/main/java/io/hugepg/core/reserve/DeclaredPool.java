package io.hugepg.core.reserve;

import io.hugepg.core.status.Problem;
import io.hugepg.core.text.Digest;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A HugePagePool as it was applied.
 *
 * @param token the value of its annotation {@link ActionAnnotations#RESTART}
 * @param spec empty if there are problems
 */
public record DeclaredPool(
        String name, Instant created, long generation, String token, Optional<PoolSpec> spec, List<Problem> problems) {
    /** Changes when the user asks for another try. */
    String attempt() {
        return Digest.of(name + " " + created + " " + generation + " " + token);
    }
}
