package io.hugepg.core.backup;

import io.hugepg.core.status.Problem;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where backups and WAL are kept: in a bucket, or on a claim. It names Secrets, and holds no secret. */
public record Repository(
        @Nullable Bucket bucket,
        @Nullable String claim,
        String path,
        @Nullable String encryptionSecret) {

    /** A bucket in S3. */
    public record Bucket(
            String name,
            String endpoint,
            String region,
            boolean pathStyle,
            Keys keys,
            @Nullable String credentialsSecret,
            @Nullable String caSecret) {

        /** Normalizes the fields as the user typed them. The result must not be used if a problem was reported. */
        public static Bucket read(String field, Bucket typed, Consumer<Problem> problems) {
            String name = typed.name.strip().replaceFirst("(?i)^s3://", "").replaceFirst("/+$", "");
            if (!name.matches("[A-Za-z0-9][-A-Za-z0-9._]*")) {
                problems.accept(
                        new Problem(field + ".bucket", "Give the bucket's name alone. A folder goes into path."));
            }
            String region = typed.region.isBlank() ? "us-east-1" : typed.region.strip();
            if (!region.matches("[-A-Za-z0-9_]+")) {
                problems.accept(new Problem(field + ".region", "Give a region's name, such as eu-west-1."));
            }
            String endpoint = typed.endpoint
                    .strip()
                    .toLowerCase(Locale.ROOT)
                    .replaceFirst("^https://", "")
                    .replaceFirst("/+$", "")
                    .replaceFirst(":443$", "");
            if (endpoint.startsWith("http://")) {
                problems.accept(new Problem(
                        field + ".endpoint",
                        "pgBackRest speaks only HTTPS. Turn on TLS in the store, and name its authority in caSecret."));
            } else if (!endpoint.matches("|([-a-z0-9._]+|\\[[0-9a-f:]+])(:\\d{1,5})?")) {
                problems.accept(new Problem(
                        field + ".endpoint", "Give a host and, if need be, a port, as in s3.example.com:9000."));
            }
            return new Bucket(
                    name,
                    endpoint.isEmpty() ? "s3." + region + ".amazonaws.com" : endpoint,
                    region,
                    typed.pathStyle,
                    typed.keys,
                    typed.credentialsSecret,
                    typed.caSecret);
        }
    }

    /** Where the credentials for a bucket come from. */
    public enum Keys {
        SECRET,
        WEB_IDENTITY,
        INSTANCE_PROFILE
    }

    /** An absolute path with no slash at its end, however it was typed. */
    public static String readPath(String field, String typed, Consumer<Problem> problems) {
        List<String> parts = Arrays.stream(typed.strip().split("/", -1))
                .filter(part -> !part.isEmpty())
                .toList();
        if (parts.stream().anyMatch(part -> part.matches("\\.\\.?") || !part.matches("[-\\p{L}\\p{N}._=@+]+"))) {
            problems.accept(
                    new Problem(field, "Use folders of letters, digits and -._=@+, with neither . nor .. among them."));
        }
        return "/" + String.join("/", parts);
    }

    /** Identifies where the files are, regardless of the credentials. */
    public String location() {
        return (bucket == null ? "volume " + claim : bucket.endpoint() + "/" + bucket.name())
                + path
                + (encryptionSecret == null ? "" : ", encrypted");
    }

    public boolean webIdentity() {
        return bucket != null && bucket.keys() == Keys.WEB_IDENTITY;
    }
}
