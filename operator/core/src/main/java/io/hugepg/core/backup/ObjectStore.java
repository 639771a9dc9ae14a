package io.hugepg.core.backup;

import io.hugepg.core.status.Problem;
import java.util.Optional;

/** A bucket or a container. It names Secrets, and holds no secret. */
public sealed interface ObjectStore permits S3Bucket, AzureContainer, GcsBucket {
    /** The first pgBackRest with plain HTTP and Azure's managed identities, as in {@link Requirement}. */
    int HTTP_AND_MANAGED_IDENTITY = 258;

    /** Identifies where the files are, regardless of the credentials. */
    String location();

    /** Whether pods sign in as themselves, and so with the instances' ServiceAccount. */
    boolean usesIdentity();

    /** What an old pgBackRest cannot do for it. */
    Optional<Requirement> requirement();

    /** A feature, the first version of pgBackRest that has it as major × 100 + minor, and how to do without. */
    record Requirement(String feature, int version, String otherwise) {
        static final Requirement HTTP =
                new Requirement("Plain HTTP", HTTP_AND_MANAGED_IDENTITY, "turn on TLS in the store");

        public Optional<Problem> refusal(String field, String image, int present) {
            return Optional.of(new Problem(
                            field,
                            "%s needs pgBackRest %s, and the image %s has %s. Use an image with a later one, or %s."
                                    .formatted(feature, inWords(version), image, inWords(present), otherwise)))
                    .filter(any -> present < version);
        }

        private static String inWords(int version) {
            return version / 100 + "." + version % 100;
        }
    }
}
