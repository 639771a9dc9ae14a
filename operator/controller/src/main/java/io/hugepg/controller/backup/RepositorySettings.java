package io.hugepg.controller.backup;

import com.fasterxml.jackson.databind.JsonNode;
import io.hugepg.controller.kubernetes.Secrets;
import io.hugepg.controller.kubernetes.Unusable;
import io.hugepg.core.backup.AzureContainer;
import io.hugepg.core.backup.GcsBucket;
import io.hugepg.core.backup.ObjectStore;
import io.hugepg.core.backup.Repository;
import io.hugepg.core.backup.S3Bucket;
import io.hugepg.kube.Json;
import io.hugepg.kube.PodPaths;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How pgBackRest reaches one repository.
 *
 * @param config the start of its configuration file
 * @param authority the store's, or empty
 * @param serviceKey Google's, or empty
 */
record RepositorySettings(String config, String authority, String serviceKey) {
    static final RepositorySettings NONE = new RepositorySettings("", "", "");

    private static final String COMMON = """
        [global]
        log-level-file=off
        lock-path=/tmp/pgbackrest
        spool-path=/tmp/pgbackrest
        process-max=%d
        io-timeout=30
        """;

    /** The names of the files that the configuration refers to start with the prefix. */
    static RepositorySettings of(Secrets secrets, Repository repository, String prefix, int processes) throws Unusable {
        Map<String, String> options = new LinkedHashMap<>();
        String caSecret = null;
        String serviceKey = "";
        ObjectStore store = repository.store().orElse(null);
        if (store instanceof S3Bucket bucket) {
            options.put("type", "s3");
            options.put("path", repository.path());
            options.putAll(s3(secrets, bucket));
            caSecret = bucket.caSecret();
        } else if (store instanceof AzureContainer container) {
            options.putAll(azure(secrets, container));
            options.put("path", repository.path());
            caSecret = container.caSecret();
        } else if (store instanceof GcsBucket bucket) {
            serviceKey = serviceKey(secrets, bucket.credentialsSecret());
            options.putAll(new TreeMap<>(Map.of(
                    "type",
                    "gcs",
                    "path",
                    repository.path(),
                    "gcs-bucket",
                    bucket.name(),
                    "gcs-key-type",
                    bucket.usesIdentity() ? "auto" : "service")));
            if (!bucket.usesIdentity()) {
                options.put("gcs-key", PodPaths.BACKUP + "/" + prefix + PodPaths.SERVICE_KEY);
            }
        } else {
            options.put(
                    "path",
                    (PodPaths.repository(Objects.requireNonNull(repository.claim())) + repository.path())
                            .replaceFirst("/$", ""));
        }
        if (caSecret != null) {
            options.put("storage-ca-file", PodPaths.BACKUP + "/" + prefix + PodPaths.STORE_AUTHORITY);
        }
        String encryption = repository.encryptionSecret();
        if (encryption != null) {
            options.put("cipher-type", "aes-256-cbc");
            options.put("cipher-pass", line(secrets, encryption, "passphrase"));
        }
        return new RepositorySettings(
                options.entrySet().stream()
                        .map(option -> "repo1-" + option.getKey() + "=" + option.getValue() + "\n")
                        .collect(Collectors.joining("", COMMON.formatted(processes), "")),
                caSecret == null ? "" : secrets.required(caSecret, "ca.crt"),
                serviceKey);
    }

    /** These files, with the ones that the configuration refers to. An empty one is to be removed. */
    Map<String, String> beside(String prefix, Map<String, String> others) {
        Map<String, String> files = new HashMap<>(others);
        files.putAll(Map.of(prefix + PodPaths.STORE_AUTHORITY, authority, prefix + PodPaths.SERVICE_KEY, serviceKey));
        return files;
    }

    @Override
    public String toString() {
        return "RepositorySettings";
    }

    private static Map<String, String> s3(Secrets secrets, S3Bucket bucket) throws Unusable {
        Map<String, String> options = new LinkedHashMap<>();
        options.put("s3-bucket", bucket.name());
        options.put("s3-endpoint", bucket.endpoint());
        options.put("s3-region", bucket.region());
        options.put("s3-uri-style", bucket.pathStyle() ? "path" : "host");
        if (bucket.usesIdentity()) {
            options.put("s3-key-type", bucket.keys() == S3Bucket.Keys.WEB_IDENTITY ? "web-id" : "auto");
            return options;
        }
        String secret = Objects.requireNonNull(bucket.credentialsSecret());
        options.put("s3-key", line(secrets, secret, "AWS_ACCESS_KEY_ID"));
        options.put("s3-key-secret", line(secrets, secret, "AWS_SECRET_ACCESS_KEY"));
        if (secrets.optional(secret, "AWS_SESSION_TOKEN").isPresent()) {
            options.put("s3-token", line(secrets, secret, "AWS_SESSION_TOKEN"));
        }
        return options;
    }

    private static Map<String, String> azure(Secrets secrets, AzureContainer container) throws Unusable {
        Map<String, String> options = new TreeMap<>(Map.of(
                "type",
                "azure",
                "azure-account",
                container.account(),
                "azure-container",
                container.name(),
                "azure-endpoint",
                container.endpoint(),
                "azure-uri-style",
                container.pathStyle() ? "path" : "host",
                "azure-key-type",
                "auto"));
        String secret = container.credentialsSecret();
        if (secret != null) {
            boolean shared = secrets.optional(secret, "AZURE_STORAGE_KEY").isPresent();
            if (shared == secrets.optional(secret, "AZURE_STORAGE_SAS_TOKEN").isPresent()) {
                throw new Unusable("Secret " + secret
                        + " needs either the key AZURE_STORAGE_KEY or AZURE_STORAGE_SAS_TOKEN, and not both.");
            }
            // The portal offers the token alone, with a question mark, and at the end of a URL.
            String key = shared
                    ? line(secrets, secret, "AZURE_STORAGE_KEY")
                    : line(secrets, secret, "AZURE_STORAGE_SAS_TOKEN").replaceFirst("^[^?]*\\?", "");
            // pgBackRest would quote a token that it cannot parse.
            if (!key.matches(shared ? "[A-Za-z0-9+/]+=*" : "(?=.*\\bsig=)\\w+=[^&=\\s]+(&\\w+=[^&=\\s]+){0,50}")) {
                throw new Unusable("Secret " + secret + " has no " + (shared ? "access key" : "SAS token")
                        + " as Azure shows it. Give that alone, and no connection string.");
            }
            options.putAll(Map.of("azure-key-type", shared ? "shared" : "sas", "azure-key", key));
        }
        return options;
    }

    private static String serviceKey(Secrets secrets, @Nullable String secret) throws Unusable {
        if (secret == null) {
            return "";
        }
        return Json.read(secrets.required(secret, "key.json").replace("\ufeff", ""), JsonNode.class)
                .filter(key -> Stream.of("client_email", "private_key", "token_uri")
                        .allMatch(name -> key.path(name).isTextual()))
                .map(Json::write)
                .orElseThrow(() -> new Unusable("key.json in Secret " + secret
                        + " is no service account's key. Store the JSON file that Google Cloud gave you."));
    }

    private static String line(Secrets secrets, String secret, String key) throws Unusable {
        String value = secrets.required(secret, key).strip();
        if (!value.matches("[^\\p{Cc}\\x{FFFD}]+")) {
            throw new Unusable(key + " in Secret " + secret + " must be one line of text.");
        }
        return value;
    }
}
