package io.hugepg.controller.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.apps.StatefulSetSpec;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hugepg.api.PostgresClusterSpec;
import io.hugepg.core.ledger.InstanceRecord;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.PatroniView;
import io.hugepg.core.observed.PodReport;
import io.hugepg.core.observed.PoolerView;
import io.hugepg.core.observed.ReferencedObjects;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.placement.NodeSelector;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.placement.Site;
import io.hugepg.core.plan.Planner;
import io.hugepg.core.plan.goal.SizingRequests;
import io.hugepg.core.plan.step.Plan;
import io.hugepg.core.settings.ConfigFile;
import io.hugepg.core.sizing.Sizing;
import io.hugepg.core.sizing.SizingOutcome;
import io.hugepg.core.sizing.SizingRequest;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.DeletionPolicy;
import io.hugepg.core.spec.ExtraMetadata;
import io.hugepg.core.spec.ParsedSpec;
import io.hugepg.core.spec.RunAs;
import io.hugepg.core.spec.RunMode;
import io.hugepg.kube.Json;
import io.hugepg.kube.Names;
import io.hugepg.kube.cluster.LedgerFormat;
import io.hugepg.kube.cluster.SpecReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Pins what a pod is made from, for each folder of {@code src/test/resources/revisions}. To accept a
 * change, run {@link #UPDATE}. That rewrites {@code revision.txt}, and never a ledger: users have those.
 */
class RevisionTest {
    private static final String UPDATE = "mvn test -pl operator/controller -am -Dtest=RevisionTest -Drevisions.update";
    private static final boolean UPDATING = Boolean.getBoolean("revisions.update");
    private static final KubernetesSerialization YAML = new KubernetesSerialization();
    private static final Names NAMES = new Names("ns", "shop", "uid");

    /** What the API server adds to a spec. */
    private static final String DEFAULTS = """
            instances: 1
            durability: Synchronous
            deletionPolicy: Retain
            hugePages: {policy: Required, size: Auto, addToMemoryLimit: true}
            """;

    private static final Set<String> NEED_A_RESTART = Set.of(
            "archive_mode", "dynamic_shared_memory_type", "shared_buffers", "shared_preload_libraries", "wal_buffers");

    private static final Site SITE = Site.of(
            "ns",
            List.of(new NodeView(
                    "node",
                    Map.of(
                            "hugepg.io/kernel-code",
                            "6012",
                            "hugepg.io/preemption",
                            "none",
                            "hugepg.io/pages-in-memory-limit",
                            "false",
                            "db",
                            "true",
                            "zone",
                            "a"),
                    List.of(),
                    false,
                    true,
                    Map.of(
                            "cpu", 96_000L,
                            "pods", 110L,
                            "memory", 1L << 40,
                            "ephemeral-storage", 1L << 40,
                            "hugepages-2Mi", 1L << 38,
                            "hugepages-1Gi", 1L << 38),
                    List.of())),
            List.of(),
            List.of(),
            List.of());

    static List<Path> cases() throws IOException {
        try (Stream<Path> folders = Files.list(Path.of("src/test/resources/revisions"))) {
            return folders.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aSpecKeepsItsRevision(Path folder) throws IOException {
        String revision = revision(fresh(folder));
        if (UPDATING) {
            Files.writeString(folder.resolve("revision.txt"), revision);
        }

        assertThat(folder.resolve("revision.txt")).as("""
                An upgrade to this operator would disturb every cluster with such a spec. A change under [pod] or \
                [cluster-wide] restarts its instances and switches over; under [objects], it orphans what they use, or \
                is refused by the API server; under [reloaded], it changes running servers' settings. Keep the old \
                result for existing clusters. If the change is meant, say so in the release's notes, and run: %s""", UPDATE).hasContent(revision);
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aStoredLedgerOpensToTheSameRevisionUnderAnotherDefaultImage(Path folder) throws IOException {
        Path file = folder.resolve("ledger-1.json");
        Ledger stored =
                LedgerFormat.decode("shop-ledger", Map.of("format", "1", "ledger.json", Files.readString(file)));
        ClusterSpec spec = spec(folder, "postgres:18");
        List<Instance> running = stored.members().entrySet().stream()
                .map(member -> running(member.getKey(), member.getValue().shape(), spec))
                .toList();
        Ledger serving = stored.withIdentity(new Ledger.Identity(NAMES.uid(), false, "shop-1"))
                .withDatabase(stored.database().learnSystemId("42"));
        for (Instance instance : running) {
            InstanceRecord member = serving.member(instance.name());
            serving = serving.withMember(instance.name(), member.withProven(member.shape()));
        }

        Plan plan = plan(spec, Optional.of(serving), running);

        PodShape wanted = plan.goal().orElseThrow().shape();
        assertThat(stored.members().values())
                .as(
                        "An upgrade would replace every pod that an earlier operator made from such a spec, with %s",
                        wanted)
                .isNotEmpty()
                .allMatch(member -> member.shape().runsAs(wanted));
        assertThat(revision(plan.ledger()).replaceFirst("(?s)\\[reloaded].*", ""))
                .isEqualTo(revision(stored).replaceFirst("(?s)\\[reloaded].*", ""));
        assertThat(plan.ledger().config().reloadable().keySet())
                .containsAll(stored.config().reloadable().keySet());
        assertThat(plan.ledger().config().clusterWide())
                .isEqualTo(stored.config().clusterWide());
    }

    private static Instance running(String name, PodShape shape, ClusterSpec spec) {
        var claim = new Instance.Claim(
                name,
                spec.storage(),
                spec.storage().size(),
                Instance.Volume.PRESENT,
                false,
                NodeSelector.ANY,
                Optional.empty());
        var pod = new Instance.Pod(
                name,
                shape,
                Duration.ZERO,
                Optional.of("node"),
                Optional.empty(),
                false,
                true,
                ServerState.Starting.IDLE,
                PodReport.NOTHING);
        return new Instance(name, Optional.of(claim), Optional.of(shape), Optional.of(pod));
    }

    private static String revision(Ledger ledger) {
        InstanceRecord member = ledger.member("shop-1");
        PodShape shape = member.shape();
        StatefulSetSpec set = InstanceManifests.statefulSet(
                        NAMES, "shop-1", member, Optional.empty(), ExtraMetadata.NONE, false)
                .getSpec();
        Map<String, Object> objects = Map.of(
                "claim",
                        InstanceManifests.claim(NAMES, "shop-1", ledger.storage())
                                .getMetadata()
                                .getName(),
                "settings",
                        InstanceManifests.settings(NAMES, shape).getMetadata().getName(),
                "selector", set.getSelector(),
                "serviceName", set.getServiceName(),
                "podManagementPolicy", set.getPodManagementPolicy(),
                "updateStrategy", set.getUpdateStrategy());
        return "[pod]\n" + fields(shape)
                + "\n[cluster-wide]\n"
                + ConfigFile.render(ledger.config().clusterWide().parameters())
                + "\n[objects]\n" + fields(objects)
                + "\n[reloaded]\n" + ConfigFile.render(ledger.config().reloadable());
    }

    private static String fields(Object value) {
        Map<String, String> fields = new TreeMap<>();
        Json.tree(value)
                .properties()
                .forEach(field -> fields.put(field.getKey(), field.getValue().toString()));
        return fields.entrySet().stream()
                .map(field -> field.getKey() + ": " + field.getValue() + "\n")
                .collect(Collectors.joining());
    }

    private static Ledger fresh(Path folder) throws IOException {
        return plan(spec(folder, "postgres:17"), Optional.empty(), List.of()).ledger();
    }

    /** Postgres, if it is asked, finds a segment 20Mi larger than its buffers. */
    private static Plan plan(ClusterSpec spec, Optional<Ledger> ledger, List<Instance> instances) {
        Sizing answer =
                new Sizing(17, spec.settings().sharedBuffers().plus(Bytes.mebi(20)), NEED_A_RESTART, Map.of(), null);
        Map<String, SizingOutcome> jobs = SizingRequests.of(spec, ledger).stream()
                .collect(Collectors.toMap(SizingRequest::key, any -> new SizingOutcome.Sized(answer)));
        return Planner.plan(new Snapshot(
                NAMES.cluster(),
                NAMES.uid(),
                new ParsedSpec.Valid(spec),
                RunMode.RUNNING,
                DeletionPolicy.RETAIN,
                ActionAnnotations.NONE,
                ledger,
                instances,
                new PatroniView(
                        Optional.empty(),
                        Optional.empty(),
                        Optional.empty(),
                        Set.of(),
                        false,
                        Set.of(),
                        PatroniView.Records.WHOLE),
                jobs,
                SITE,
                ReferencedObjects.SOUND,
                Instant.parse("2026-01-01T00:00:00Z"),
                PoolerView.NONE));
    }

    private static ClusterSpec spec(Path folder, String defaultImage) throws IOException {
        ObjectNode spec = YAML.unmarshal(DEFAULTS, ObjectNode.class);
        spec.setAll(YAML.unmarshal(Files.readString(folder.resolve("spec.yaml")), ObjectNode.class));
        ParsedSpec intent = SpecReader.read(
                NAMES, YAML.convertValue(spec, PostgresClusterSpec.class), defaultImage, List.of(), RunAs.POSTGRES);
        assertThat(intent).as("A spec that was valid would stall.").isInstanceOf(ParsedSpec.Valid.class);
        return ((ParsedSpec.Valid) intent).spec();
    }
}
