package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What to measure. Every field is optional. */
@ValidationRule(
        value = "self == oldSelf",
        message = "a benchmark runs once, so its spec cannot change: delete it, or create one with another name")
public record HugePageBenchmarkSpec(
        @Default("Quick")
        @JsonPropertyDescription("Quick: about two minutes a pool. Standard: the published shape, scaled to the node."
                + " Published: the published settings and load, which need a very large node.")
        Profile profile,

        @Size(max = 50) @JsonPropertyDescription("The pools to measure, up to 50. The default is all.") @Nullable
        List<String> pools,

        @Size(min = 1, max = 317)
        @JsonPropertyDescription("The node label that names a pool. The default gives the pools of kubectl get hpn.")
        @Nullable
        String poolLabel,

        @Default("false")
        @JsonPropertyDescription("Lets a Job share a node with a database, if its pool has no other. It slows both.")
        Boolean allowDatabaseNodes,

        @Default("1") @Min(1) @Max(10) @JsonPropertyDescription("How many pools are measured at once, up to 10.")
        Integer parallelism,

        @Pattern("^(select-only|simple-update|tpcb-like|custom)$")
        @JsonPropertyDescription(
                "Overrides pgbench's script: select-only, simple-update, tpcb-like, or custom for spec.scripts.")
        @Nullable
        String workload,

        @JsonPropertyDescription("Your own pgbench scripts. They imply workload: custom.") @Nullable
        OwnScripts scripts,

        @Size(min = 1, max = 63)
        @JsonPropertyDescription("A PostgresCluster of this namespace, whose image and parameters are used.")
        @Nullable
        String cluster,

        @JsonPropertyDescription("Generated, the default, or Backup: a copy of that cluster's latest backup.") @Nullable
        Data data,

        @Size(max = 32) @JsonPropertyDescription("Overrides shared_buffers, as a size such as 8GB.") @Nullable
        String sharedBuffers,

        @Min(1)
        @Max(100_000)
        @JsonPropertyDescription("Overrides pgbench's scale, up to 100000. One is about 15 MiB.")
        @Nullable
        Integer scale,

        @Min(1) @Max(4096) @JsonPropertyDescription("Overrides the number of clients, up to 4096.") @Nullable
        Integer clients,

        @Min(1) @Max(512) @JsonPropertyDescription("Overrides the number of pgbench threads, up to 512.") @Nullable
        Integer threads,

        @Min(2) @Max(3600) @JsonPropertyDescription("Overrides the length of each run, from 2 to 3600.") @Nullable
        Integer seconds,

        @Min(2) @Max(30) @JsonPropertyDescription("Overrides how many times each arm runs, from 2 to 30.") @Nullable
        Integer rounds,

        @JsonPropertyDescription("A volume for the data, deleted with the Job. The default is the node's own disk.")
        @Nullable
        Storage storage,

        @Size(min = 1, max = 512)
        @Pattern("^\\S+$")
        @JsonPropertyDescription("The PostgreSQL image. The default comes from the chart.")
        @Nullable
        String image,

        @Size(max = 16)
        @JsonPropertyDescription("Secrets for pulling the image. The default comes from the chart.")
        @Nullable
        List<LocalObjectReference> imagePullSecrets,

        @JsonPropertyDescription("What the Passed condition demands, beyond that no pool fails.") @Nullable
        Threshold threshold,

        @JsonPropertyDescription("Labels and annotations for its Jobs, pods, claims and ConfigMaps.") @Nullable
        AddedMetadata metadata) {

    /** A family of settings. */
    public enum Profile {
        Quick,
        Standard,
        Published
    }

    /** What the scripts run on. */
    public enum Data {
        Generated,
        Backup
    }

    /** Where the scripts are. */
    public record OwnScripts(
            @Required
            @Size(min = 1, max = 253)
            @JsonPropertyDescription("A ConfigMap. Its init.sql is run once, and each other *.sql is a pgbench script.")
            String configMap,

            @Size(min = 1, max = 63)
            @JsonPropertyDescription("The database that they run in. The default is app.")
            @Nullable
            String database) {}

    /** A volume for the data. */
    public record Storage(
            @Required
            @JsonPropertyDescription("Its size, such as 200Gi.")
            @JsonDeserialize(using = Lenient.Amount.class)
            Quantity size,

            @Size(max = 253)
            @Pattern("^([a-z0-9][-a-z0-9.]*)?$")
            @JsonPropertyDescription("Its StorageClass. The default is the Kubernetes cluster's own.")
            @Nullable
            String storageClassName) {}

    /** What Passed demands. */
    public record Threshold(
            @Min(0)
            @Max(2)
            @JsonPropertyDescription("The least throughput of a newer kernel, as a fraction of an older one's on like"
                    + " hardware, such as 0.9. It is held on base pages and on huge pages.")
            @Nullable
            Double minKernelRatio,

            @Min(0)
            @Max(2)
            @JsonPropertyDescription(
                    "The least throughput on base pages, as a fraction of the best on huge pages, such as 0.8.")
            @Nullable
            Double minBasePageRatio) {}
}
