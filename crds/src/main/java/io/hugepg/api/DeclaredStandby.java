package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Size;
import org.jspecify.annotations.Nullable;

/** The cluster that a standby follows. */
public record DeclaredStandby(
        @JsonPropertyDescription("The source's spec.backup.repository, with its path. It is only read.") @Nullable
        BackupRepository repository,

        @Size(min = 1, max = 253)
        @JsonPropertyDescription(
                "A Secret with host, port, username and password of a replication role, and optionally ca.crt and sslmode.")
        @Nullable
        String sourceSecret) {}
