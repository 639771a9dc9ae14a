package io.hugepg.core.spec;

import io.hugepg.core.backup.Repository;
import org.jspecify.annotations.Nullable;

/** What {@code spec.standby} asks for. It has a repository, a Secret to stream with, or both. {@code processes} read the repository. */
public record StandbySource(
        @Nullable Repository repository, @Nullable String secret, int processes) {}
