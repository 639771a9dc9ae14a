package io.hugepg.kube.cluster;

import io.hugepg.api.BackupRepository;
import io.hugepg.core.backup.AzureContainer;
import io.hugepg.core.backup.GcsBucket;
import io.hugepg.core.backup.Repository;
import io.hugepg.core.backup.S3Bucket;
import io.hugepg.core.status.Problem;
import io.hugepg.kube.Names;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Parses a repository of a spec. */
record RepositoryReader(Names names, Consumer<Problem> problems) {
    static Repository read(Names names, String field, BackupRepository given, Consumer<Problem> problems) {
        RepositoryReader reader = new RepositoryReader(names, problems);
        return new Repository(
                Optional.ofNullable(given.s3())
                        .map(s3 -> S3Bucket.read(field + ".s3", reader.bucket(field + ".s3", s3), problems))
                        .orElse(null),
                Optional.ofNullable(given.volume())
                        .map(BackupRepository.Volume::claimName)
                        .orElse(null),
                Repository.readPath(
                        field + ".path",
                        Optional.ofNullable(given.path())
                                .filter(path -> !path.isBlank())
                                .orElse(names.namespace() + "/" + names.cluster()),
                        problems),
                reader.foreign(field + ".encryptionSecret", given.encryptionSecret()),
                Optional.ofNullable(given.azure())
                        .map(azure -> AzureContainer.read(
                                field + ".azure", reader.container(field + ".azure", azure), problems))
                        .orElse(null),
                Optional.ofNullable(given.gcs())
                        .map(gcs -> GcsBucket.read(
                                field + ".gcs",
                                gcs.bucket(),
                                reader.foreign(field + ".gcs.credentialsSecret", gcs.credentialsSecret()),
                                problems))
                        .orElse(null));
    }

    private S3Bucket bucket(String field, BackupRepository.S3 s3) {
        String endpoint = Objects.requireNonNullElse(s3.endpoint(), "");
        S3Bucket.Keys keys = s3.identity() == null
                ? S3Bucket.Keys.SECRET
                : switch (s3.identity()) {
                    case WebIdentity -> S3Bucket.Keys.WEB_IDENTITY;
                    case InstanceProfile -> S3Bucket.Keys.INSTANCE_PROFILE;
                };
        return new S3Bucket(
                s3.bucket(),
                endpoint,
                Objects.requireNonNullElse(s3.region(), ""),
                s3.uriStyle() == null ? !endpoint.isBlank() : s3.uriStyle() == BackupRepository.UriStyle.Path,
                keys,
                foreign(field + ".credentialsSecret", s3.credentialsSecret()),
                foreign(field + ".caSecret", s3.caSecret()));
    }

    private AzureContainer container(String field, BackupRepository.Azure azure) {
        return new AzureContainer(
                Objects.requireNonNullElse(azure.account(), ""),
                azure.container(),
                Objects.requireNonNullElse(azure.endpoint(), ""),
                false,
                foreign(field + ".credentialsSecret", azure.credentialsSecret()),
                foreign(field + ".caSecret", azure.caSecret()));
    }

    private @Nullable String foreign(String field, @Nullable String secret) {
        return ForeignSecrets.check(names, field, secret, problems);
    }
}
