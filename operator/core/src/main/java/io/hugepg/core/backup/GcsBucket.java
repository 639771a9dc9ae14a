package io.hugepg.core.backup;

import io.hugepg.core.status.Problem;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A bucket in Google Cloud Storage. With no {@code credentialsSecret}, pods use their workload identity. */
public record GcsBucket(String name, @Nullable String credentialsSecret) implements ObjectStore {
    /** Normalizes the name as the user typed it. The result must not be used if a problem was reported. */
    public static GcsBucket read(
            String field, String typed, @Nullable String credentialsSecret, Consumer<Problem> problems) {
        String name = typed.strip()
                .replaceFirst("(?i)^(gs://|https://storage\\.(googleapis|cloud\\.google)\\.com/)", "")
                .replaceFirst("/+$", "");
        if (!name.matches("[a-z0-9][-a-z0-9._]*")) {
            problems.accept(new Problem(
                    field + ".bucket", "Give the bucket's name alone, in lower case. A folder goes into path."));
        }
        return new GcsBucket(name, credentialsSecret);
    }

    @Override
    public String location() {
        return "gs://" + name;
    }

    @Override
    public boolean usesIdentity() {
        return credentialsSecret == null;
    }

    @Override
    public Optional<Requirement> requirement() {
        return Optional.empty();
    }
}
