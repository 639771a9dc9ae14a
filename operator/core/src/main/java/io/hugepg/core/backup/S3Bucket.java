package io.hugepg.core.backup;

import io.hugepg.core.status.Problem;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A bucket in S3. Its endpoint starts with {@code http://} if it has no TLS. */
public record S3Bucket(
        String name,
        String endpoint,
        String region,
        boolean pathStyle,
        Keys keys,
        @Nullable String credentialsSecret,
        @Nullable String caSecret)
        implements ObjectStore {
    private static final Pattern AMAZON =
            Pattern.compile("(?:(.+)\\.)?(s3[.-]([a-z]{2}(?:-[a-z]+)+-\\d)\\.amazonaws\\.com)");

    /** Where the credentials come from. */
    public enum Keys {
        SECRET,
        WEB_IDENTITY,
        INSTANCE_PROFILE
    }

    /** Normalizes the fields as the user typed them. The result must not be used if a problem was reported. */
    public static S3Bucket read(String field, S3Bucket typed, Consumer<Problem> problems) {
        String name = typed.name.strip().replaceFirst("(?i)^s3://", "").replaceFirst("/+$", "");
        if (!name.matches("[A-Za-z0-9][-A-Za-z0-9._]*")) {
            problems.accept(new Problem(field + ".bucket", "Give the bucket's name alone. A folder goes into path."));
        }
        Optional<StoreUrl> url = StoreUrl.parse(typed.endpoint)
                .filter(found -> found.folders().isEmpty() || found.folders().equals(List.of(name)));
        if (url.isEmpty() && !typed.endpoint.isBlank()) {
            problems.accept(
                    new Problem(
                            field + ".endpoint",
                            "Give a host and, if need be, a port, as in s3.example.com:9000; or the URL of the store or the bucket. A folder goes into path."));
        }
        Matcher amazon = AMAZON.matcher(url.map(StoreUrl::authority).orElse(""));
        String region =
                !typed.region.isBlank() ? typed.region.strip() : amazon.matches() ? amazon.group(3) : "us-east-1";
        if (!region.matches("[-A-Za-z0-9_]+")) {
            problems.accept(new Problem(field + ".region", "Give a region's name, such as eu-west-1."));
        }
        boolean inHost = amazon.matches() && name.equals(amazon.group(1));
        return new S3Bucket(
                name,
                url.map(found -> found.endpoint(inHost ? amazon.group(2) : found.authority()))
                        .orElse("s3." + region + ".amazonaws.com"),
                region,
                typed.pathStyle && !inHost,
                typed.keys,
                typed.credentialsSecret,
                typed.caSecret);
    }

    @Override
    public String location() {
        return endpoint + "/" + name;
    }

    @Override
    public boolean usesIdentity() {
        return keys != Keys.SECRET;
    }

    @Override
    public Optional<Requirement> requirement() {
        return Optional.of(Requirement.HTTP).filter(any -> endpoint.startsWith("http://"));
    }
}
