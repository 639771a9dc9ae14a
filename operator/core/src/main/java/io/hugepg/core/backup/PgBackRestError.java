package io.hugepg.core.backup;

import io.hugepg.core.status.Reason;
import java.util.Arrays;
import java.util.regex.Pattern;

/** An error that pgBackRest printed, put in the user's terms. */
public record PgBackRestError(Cause cause, String words) {
    private static final int LONGEST = 300;

    /**
     * Only the start is read: it names the error, some patterns take quadratic time, and the user's image controls the
     * text.
     */
    private static final int MOST_READ = 8192;

    private static final Pattern NOISE =
            Pattern.compile("(?s)^[^\\n]*?ERROR: \\[\\d+]: |(\\*\\*\\*|HINT:|\\[RETRY|\\n\\s*\\[\\w+] on ).*");

    /** What went wrong. The first cause whose pattern matches the text is used. */
    public enum Cause {
        TOO_OLD(
                Reason.RepositoryError,
                "expected protocol 'https'|'auto' is not allowed for",
                "The image's pgBackRest is too old: plain HTTP and Azure's managed identities need 2.58. Use an image with a later one."),
        CREDENTIALS(
                Reason.CredentialsRejected,
                "failed with 40[13]|InvalidAccessKeyId|SignatureDoesNotMatch|AWS_ROLE_ARN|role to retrieve temporary|unable to get authentication token|Unable to generate access token|unable to read PEM",
                "The store rejected the credentials. Correct the keys in credentialsSecret, or the rights of the pod's identity."),
        CERTIFICATE(
                Reason.CertificateUntrusted,
                "unable to verify certificate|unable to find hostname|CA certificate",
                "The store's certificate is not trusted. Name its authority in caSecret, and use an endpoint that it lists."),
        NO_BUCKET(
                Reason.BucketNotFound,
                "NoSuchBucket|failed with (404|301)",
                "The store has no such bucket or container. Create it, or correct its name and its region or account."),
        UNREACHABLE(
                Reason.RepositoryUnreachable,
                "HostConnectError|\\[049]|unable to (connect|get address)|timeout (after|connecting)|failed with 5\\d\\d|TLS (syscall )?error|unexpected eof while reading line",
                "The store does not answer. Check it, the endpoint, and the pods' way out."),
        FULL(Reason.NoSpace, "No space left|quota exceeded", "A volume is full. Grow it."),
        PASSPHRASE(
                Reason.WrongPassphrase,
                "(?s)unable to load info file.*(CryptoError|FormatError)|cipher header invalid",
                "The repository's index cannot be read: the passphrase is wrong or missing, or the index is damaged. Check encryptionSecret."),
        DAMAGED(
                Reason.BackupDamaged,
                "\\[0(26|29|55|95)]|checksum|zst error|missing file|FileMissingError",
                "The backup is damaged: a file in the repository is missing or altered."),
        OTHER(Reason.RepositoryError, "", "pgBackRest failed.");

        private final Reason reason;
        private final String signs;
        private final String meaning;

        Cause(Reason reason, String signs, String meaning) {
            this.reason = reason;
            this.signs = signs;
            this.meaning = meaning;
        }
    }

    /** Parses the output. Anything after a line of stars is dropped, because it repeats a request's headers. */
    public static PgBackRestError of(String printed) {
        String output = printed.substring(0, Math.min(printed.length(), MOST_READ));
        Cause cause = Arrays.stream(Cause.values())
                .filter(it -> Pattern.compile(it.signs).matcher(output).find())
                .findFirst()
                .orElseThrow();
        String detail = NOISE.matcher(output)
                .replaceAll("")
                .strip()
                .replaceAll("\\s+", " ")
                .replaceFirst(":$", "");
        return new PgBackRestError(cause, detail.substring(0, Math.min(detail.length(), LONGEST)));
    }

    public Reason reason() {
        return cause.reason;
    }

    public String message() {
        return cause.meaning + " pgBackRest says: " + words;
    }
}
