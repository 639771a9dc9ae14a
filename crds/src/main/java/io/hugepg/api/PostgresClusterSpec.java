package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeer;
import io.fabric8.kubernetes.model.annotation.SpecReplicas;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the user asks of a cluster. */
public record PostgresClusterSpec(
        @SpecReplicas
        @Default("1")
        @Min(1)
        @Max(9)
        @JsonPropertyDescription("How many instances to run, from 1 to 9: one primary, and streaming replicas.")
        int instances,

        @Size(min = 1, max = 512)
        @Pattern("^\\S+$")
        @JsonPropertyDescription("An image with PostgreSQL 17 or later and Patroni 4. The default is the chart's"
                + " image at the time of creation; a later change of the chart does not move it.")
        @Nullable
        String image,

        @Size(max = 16)
        @JsonPropertyDescription("Secrets for pulling the image. The default comes from the chart.")
        @Nullable
        List<LocalObjectReference> imagePullSecrets,

        @JsonPropertyDescription("Annotations for the instances' ServiceAccount, such as a cloud identity.") @Nullable
        Map<String, String> serviceAccountAnnotations,

        @Required @JsonPropertyDescription("Each instance's volume.")
        Storage storage,

        @JsonPropertyDescription("Each instance's CPU, and its memory outside the shared segment. The operator adds"
                + " the segment and the huge pages.")
        @Nullable
        Resources resources,

        @JsonPropertyDescription("PostgreSQL's own configuration.") @Nullable
        Postgres postgres,

        @Default("{}") @JsonPropertyDescription("Whether to use huge pages, and which.")
        HugePages hugePages,

        @JsonPropertyDescription("Which kernels may run an instance. With a policy, a node that has not been"
                + " inspected is not eligible.")
        @Nullable
        Kernel kernel,

        @Default("Synchronous")
        @JsonPropertyDescription("When a commit is acknowledged. Synchronous: once a replica has it, or at once while"
                + " there is no replica. StrictSynchronous: only once a replica has it. Asynchronous: at once.")
        Durability durability,

        @JsonPropertyDescription("Where instances may run, beside the rules that the operator adds.") @Nullable
        Scheduling scheduling,

        @Size(max = 100)
        @JsonPropertyDescription("Up to 100 roles, beside app. Removing an entry drops nothing.")
        @Nullable
        List<DeclaredRole> roles,

        @Size(max = 50)
        @JsonPropertyDescription("Up to 50 databases, beside app. Removing an entry drops nothing.")
        @Nullable
        List<DeclaredDatabase> databases,

        @JsonPropertyDescription("The server's certificate. The default is one from the cluster's own authority.")
        @Nullable
        Tls tls,

        @JsonPropertyDescription(
                "If given, even as {}, a NetworkPolicy admits only the operator, the instances and these clients.")
        @Nullable
        NetworkPolicy networkPolicy,

        @JsonPropertyDescription("Continuous WAL archiving and scheduled backups.") @Nullable
        Backups backup,

        @JsonPropertyDescription("The backup that a new cluster starts from. It never overwrites data.") @Nullable
        Restore restore,

        @Default("Retain")
        @JsonPropertyDescription(
                "What deleting this resource does to its volumes and credentials. Retain: they stay, and applying it again adopts them. Delete: they go. Backups always stay.")
        DeletionPolicy deletionPolicy,

        @JsonPropertyDescription("Stops every instance, which frees the pages and keeps the data.") @Nullable
        Boolean hibernate,

        @JsonPropertyDescription("Stops the operator from changing anything. Status and failover carry on.") @Nullable
        Boolean suspend,

        @JsonPropertyDescription("Labels and annotations for all that the cluster owns. A change restarts nothing.")
        @Nullable
        AddedMetadata metadata,

        @JsonPropertyDescription("Additions to the instances' pods.") @Nullable
        DeclaredPod pod,

        @JsonPropertyDescription("How the Services are exposed.") @Nullable
        DeclaredServices services,

        @JsonPropertyDescription("False removes the PodDisruptionBudgets, so a drain does not wait for a switchover.")
        @Nullable
        Boolean disruptionBudgets,

        @JsonPropertyDescription("A volume of its own for each instance's WAL. It can be added, and cannot be removed.")
        @Nullable
        Storage walStorage,

        @JsonPropertyDescription("More metrics from each instance.") @Nullable
        Monitoring monitoring,

        @JsonPropertyDescription("If given, even as {}, PgBouncer serves the primary as NAME-pooler.") @Nullable
        DeclaredPooler pooler,

        @JsonPropertyDescription("How replicas follow the primary's hot blocks.") @Nullable
        Warming warming,

        @JsonProperty("import")
        @JsonPropertyDescription(
                "Another PostgreSQL server that a new cluster takes its databases from. Removing it before the cutover abandons the import.")
        @Nullable
        DeclaredImport imported,

        @JsonPropertyDescription("Upgrades the data to the major version of a new spec.image.") @Nullable
        DeclaredUpgrade upgrade,

        @JsonPropertyDescription(
                "Follows another cluster, and serves reads. Removing it promotes this one. Adding it to a primary stops its writes.")
        @Nullable
        DeclaredStandby standby) {

    /** How replicas follow the primary's hot blocks. */
    public record Warming(
            @JsonPropertyDescription("False warms a replica only before a switchover, so a failover may find it cold.")
            @Nullable
            Boolean continuous,

            @JsonPropertyDescription(
                    "The most that a replica reads each second, such as 100Mi. The default reads all of shared_buffers in two minutes, and is at least 32Mi.")
            @JsonDeserialize(using = Lenient.Amount.class)
            @Nullable
            Quantity readRate) {}

    /** More metrics from each instance. */
    public record Monitoring(
            @Size(max = 20) @JsonPropertyDescription("Files of queries, in postgres_exporter's format.") @Nullable
            List<Queries> queries) {}

    /** A key of a ConfigMap. */
    public record Queries(
            @Required @Size(min = 1, max = 253) @JsonPropertyDescription("The ConfigMap.")
            String configMap,

            @Required @Size(min = 1, max = 253) @JsonPropertyDescription("Its key.")
            String key) {}

    /** When a commit is acknowledged. */
    public enum Durability {
        Synchronous,
        StrictSynchronous,
        Asynchronous
    }

    /** What deleting the resource does to its data. */
    public enum DeletionPolicy {
        Retain,
        Delete
    }

    /** The server's certificate. */
    public record Tls(
            @Size(min = 1, max = 253)
            @JsonPropertyDescription(
                    "A Secret with tls.crt, tls.key and, unless the authority is a public one, ca.crt. It is followed when it changes.")
            @Nullable
            String secretName,

            @Size(max = 50)
            @JsonPropertyDescription("More host names or IP addresses for the cluster's own certificate.")
            @Nullable
            List<String> extraNames) {}

    /** Who may connect. */
    public record NetworkPolicy(
            @Size(max = 50)
            @JsonPropertyDescription(
                    "The clients, as in a NetworkPolicy's ingress. The default is every pod in this namespace; an empty list admits none.")
            @Nullable
            List<NetworkPolicyPeer> from) {}

    /** Each instance's volume. */
    public record Storage(
            @Required
            @JsonPropertyDescription("The volume's size, such as 100Gi. It can grow, and cannot shrink.")
            @JsonDeserialize(using = Lenient.Amount.class)
            Quantity size,

            @Size(max = 253)
            @Pattern("^([a-z0-9][-a-z0-9.]*)?$")
            @JsonPropertyDescription("The StorageClass of new volumes. The default is the Kubernetes cluster's own.")
            @Nullable
            String storageClassName,

            @JsonPropertyDescription("If given, a volume grows before it fills, up to this size.")
            @JsonDeserialize(using = Lenient.Amount.class)
            @Nullable
            Quantity growTo) {}

    /** CPU, and memory outside the shared segment. */
    public record Resources(
            @Size(max = 8)
            @JsonPropertyDescription(
                    "Reserved cpu, memory and ephemeral-storage. Memory defaults to its limit, else" + " to 256Mi.")
            @JsonDeserialize(contentUsing = Lenient.Amount.class)
            @Nullable
            Map<String, Quantity> requests,

            @Size(max = 8)
            @JsonPropertyDescription("The most cpu, memory and ephemeral-storage that an instance may use.")
            @JsonDeserialize(contentUsing = Lenient.Amount.class)
            @Nullable
            Map<String, Quantity> limits) {}

    /** PostgreSQL's own configuration. */
    public record Postgres(
            @Size(max = 200)
            @JsonPropertyDescription("Up to 200 postgresql.conf parameters, as strings, numbers or booleans."
                    + " shared_buffers defaults to a quarter of the memory limit, else to 128MB.")
            @JsonDeserialize(contentUsing = Lenient.Scalar.class)
            @Nullable
            Map<String, JsonNode> parameters,

            @Size(max = 100)
            @JsonPropertyDescription("Up to 100 pg_hba.conf lines. They follow the operator's own rules and precede"
                    + " the default, which admits any role but postgres by password over TLS.")
            @Nullable
            List<String> hba,

            @Size(max = 100)
            @JsonPropertyDescription("Up to 100 pg_ident.conf lines, for the maps that hba names.")
            @Nullable
            List<String> ident) {}

    /** Whether to use huge pages, and which. */
    public record HugePages(
            @Default("Required")
            @JsonPropertyDescription("Required: an instance runs only on huge pages. Preferred: it falls back to base"
                    + " pages where none are free. Disabled: base pages.")
            Policy policy,

            @Default("Auto")
            @Size(max = 16)
            @JsonPropertyDescription("Auto, or a size that nodes advertise, such as 2Mi or 1Gi. Auto is settled when"
                    + " the first pod gets a node.")
            String size,

            @Default("true")
            @JsonPropertyDescription("Adds the huge pages to the memory limit, as some nodes charge them to it. False"
                    + " allows Guaranteed QoS, and keeps instances off those nodes.")
            Boolean addToMemoryLimit,

            @JsonPropertyDescription(
                    "Huge pages for sorts, hash tables and parallel queries too. Auto, the default: where that is safe. Enabled: also under a small memory limit or the Disabled policy. Disabled: never.")
            @Nullable
            QueryMemory queryMemory) {

        /** Whether queries get huge pages. */
        public enum QueryMemory {
            Auto,
            Enabled,
            Disabled
        }

        /** Whether to use huge pages. */
        public enum Policy {
            Required,
            Preferred,
            Disabled
        }
    }

    /** Which kernels may run an instance. */
    public record Kernel(
            @Size(max = 32)
            @JsonPropertyDescription("The oldest kernel allowed, as a quoted major.minor such as \"6.1\".")
            @Nullable
            String minVersion,

            @Size(max = 32)
            @JsonPropertyDescription("The newest kernel allowed, as a quoted major.minor such as \"6.18\".")
            @Nullable
            String maxVersion,

            @Size(max = 5)
            @JsonPropertyDescription("Preemption modes to keep off: none, voluntary, full, lazy or rt. Nodes whose"
                    + " mode is unknown are then not eligible either.")
            @Nullable
            List<String> excludePreemption) {}
}
