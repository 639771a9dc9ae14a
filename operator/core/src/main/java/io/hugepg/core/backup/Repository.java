package io.hugepg.core.backup;

import io.hugepg.core.status.Problem;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where backups and WAL are kept: in one object store, or on a claim. It names Secrets, and holds no secret. */
public record Repository(
        @Nullable S3Bucket bucket,
        @Nullable String claim,
        String path,
        @Nullable String encryptionSecret,
        @Nullable AzureContainer azure,
        @Nullable GcsBucket gcs) {
    /** Empty for a claim. */
    public Optional<ObjectStore> store() {
        return Stream.<ObjectStore>of(bucket, azure, gcs)
                .filter(Objects::nonNull)
                .findFirst();
    }

    /** An absolute path with no slash at its end, however it was typed. */
    public static String readPath(String field, String typed, Consumer<Problem> problems) {
        List<String> parts = Arrays.stream(typed.strip().split("/", -1))
                .filter(part -> !part.isEmpty())
                .toList();
        if (parts.stream().anyMatch(part -> part.matches("\\.\\.?") || !part.matches("[-\\p{L}\\p{N}._=@+]+"))) {
            problems.accept(
                    new Problem(
                            field,
                            "Use folders of letters, digits and -._=@+, with neither . nor .. among them. Leave out any scheme and bucket."));
        }
        return "/" + String.join("/", parts);
    }

    /** Identifies where the files are, regardless of the credentials. */
    public String location() {
        return store().map(ObjectStore::location).orElse("volume " + claim)
                + path
                + (encryptionSecret == null ? "" : ", encrypted");
    }

    public Repository under(String folder) {
        return new Repository(bucket, claim, path.replaceFirst("/?$", "/" + folder), encryptionSecret, azure, gcs);
    }

    public boolean webIdentity() {
        return bucket != null && bucket.keys() == S3Bucket.Keys.WEB_IDENTITY;
    }
}
