package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import org.jspecify.annotations.Nullable;

/** Where backups and WAL are kept. */
public record BackupRepository(
        @JsonPropertyDescription("A bucket in S3, or in a store that speaks its protocol.") @Nullable
        S3 s3,

        @JsonPropertyDescription("A container in Azure Blob Storage.") @Nullable
        Azure azure,

        @JsonPropertyDescription("A bucket in Google Cloud Storage.") @Nullable
        Gcs gcs,

        @JsonPropertyDescription("A volume that every instance mounts.") @Nullable
        Volume volume,

        @Size(max = 512)
        @JsonPropertyDescription("The folder in the bucket or volume. The default is /NAMESPACE/NAME of this cluster.")
        @Nullable
        String path,

        @Size(min = 1, max = 253)
        @JsonPropertyDescription(
                "A Secret whose key passphrase encrypts all that is stored. Nothing can be restored without it, and it cannot be changed for the same path.")
        @Nullable
        String encryptionSecret) {

    /** A bucket. */
    public record S3(
            @Required @Size(max = 255) @JsonPropertyDescription("The bucket's name. It must exist.")
            String bucket,

            @Size(max = 255)
            @JsonPropertyDescription(
                    "The store's host and port, or its URL. It is HTTPS unless it says http://. The default is Amazon S3 in the region.")
            @Nullable
            String endpoint,

            @Size(max = 64) @JsonPropertyDescription("The bucket's region. The default is us-east-1.") @Nullable
            String region,

            @JsonPropertyDescription(
                    "Whether the bucket goes into the Host name or the Path. The default is Path with an endpoint, else Host.")
            @Nullable
            UriStyle uriStyle,

            @Size(min = 1, max = 253)
            @JsonPropertyDescription(
                    "A Secret with the keys AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and optionally AWS_SESSION_TOKEN.")
            @Nullable
            String credentialsSecret,

            @JsonPropertyDescription(
                    "The pod's own identity, in place of keys. WebIdentity: the role that spec.serviceAccountAnnotations names. InstanceProfile: the node's role.")
            @Nullable
            Identity identity,

            @Size(min = 1, max = 253)
            @JsonPropertyDescription(
                    "A Secret whose key ca.crt is the store's certificate authority. The default is the public ones.")
            @Nullable
            String caSecret) {}

    /** A container. */
    public record Azure(
            @Required @Size(max = 63) @JsonPropertyDescription("The container's name. It must exist.")
            String container,

            @Size(max = 63) @JsonPropertyDescription("The storage account, unless the endpoint names it.") @Nullable
            String account,

            @Size(max = 255)
            @JsonPropertyDescription("The account's or the container's URL. The default is Azure's public cloud.")
            @Nullable
            String endpoint,

            @Size(min = 1, max = 253)
            @JsonPropertyDescription("A Secret with either AZURE_STORAGE_KEY or AZURE_STORAGE_SAS_TOKEN.")
            @Nullable
            String credentialsSecret,

            @JsonPropertyDescription("In place of a key: the managed identity that the metadata service gives the pod.")
            @Nullable
            AzureIdentity identity,

            @Size(min = 1, max = 253)
            @JsonPropertyDescription(
                    "A Secret whose key ca.crt is the store's certificate authority. The default is the public ones.")
            @Nullable
            String caSecret) {}

    /** Where a pod's own credentials for Azure come from. */
    public enum AzureIdentity {
        ManagedIdentity
    }

    /** A bucket. */
    public record Gcs(
            @Required @Size(max = 255) @JsonPropertyDescription("The bucket's name or URL. It must exist.")
            String bucket,

            @Size(min = 1, max = 253)
            @JsonPropertyDescription("A Secret whose key key.json is a service account's key.")
            @Nullable
            String credentialsSecret,

            @JsonPropertyDescription("In place of a key: the identity of the instances' ServiceAccount, NAME-postgres.")
            @Nullable
            GcsIdentity identity) {}

    /** Where a pod's own credentials for Google Cloud come from. */
    public enum GcsIdentity {
        WorkloadIdentity
    }

    /** How a request names the bucket. */
    public enum UriStyle {
        Host,
        Path
    }

    /** Where a pod's own credentials come from. */
    public enum Identity {
        WebIdentity,
        InstanceProfile
    }

    /** A shared volume. */
    public record Volume(
            @Required
            @Size(min = 1, max = 253)
            @JsonPropertyDescription("A ReadWriteMany claim in this namespace. The operator never deletes it.")
            String claimName) {}
}
