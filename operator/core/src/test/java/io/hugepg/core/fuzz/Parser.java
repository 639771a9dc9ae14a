package io.hugepg.core.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.access.Access;
import io.hugepg.core.access.Database;
import io.hugepg.core.access.Role;
import io.hugepg.core.audit.Inspection;
import io.hugepg.core.backup.PgBackRestError;
import io.hugepg.core.backup.Repository;
import io.hugepg.core.backup.RestoreSource;
import io.hugepg.core.backup.S3Bucket;
import io.hugepg.core.backup.Schedule;
import io.hugepg.core.benchmark.Method;
import io.hugepg.core.benchmark.PoolResult;
import io.hugepg.core.benchmark.Profile;
import io.hugepg.core.benchmark.method.Choice;
import io.hugepg.core.benchmark.method.JobOutput;
import io.hugepg.core.benchmark.method.Methods;
import io.hugepg.core.benchmark.method.Overrides;
import io.hugepg.core.benchmark.report.BenchmarkReport;
import io.hugepg.core.kernel.KernelPolicy;
import io.hugepg.core.kernel.KernelVersion;
import io.hugepg.core.kernel.Preemption;
import io.hugepg.core.kernel.SliceExtension;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.Mapping;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.node.ProbeReport;
import io.hugepg.core.node.ProbeScope;
import io.hugepg.core.observed.RestoreReport;
import io.hugepg.core.observed.StartupLog;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.pooler.PoolerHba;
import io.hugepg.core.pooler.PoolerParameters;
import io.hugepg.core.settings.Settings;
import io.hugepg.core.sizing.SegmentEstimate;
import io.hugepg.core.sizing.SizingOutcome;
import io.hugepg.core.sizing.SizingReport;
import io.hugepg.core.sizing.SizingRequest;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.status.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One of core's parsers, and good input for it.
 *
 * @param longest the most that can reach it: the schema's {@code maxLength}, or else a megabyte
 * @param read checks the value, if there is one, and returns each refusal
 */
record Parser(String name, int longest, String sample, Function<String, List<String>> read) {
    private static final int ANY = 1 << 20;

    /** For a parser that answers with an empty Optional, and leaves the words to its caller. */
    private static final List<String> NOTHING = List.of("It has no value.");

    private static final Repository VOLUME = new Repository(null, "claim", "/shop", null, null, null);
    private static final SizingRequest QUESTION = new SizingRequest("pg:17", settings(Map.of(), List.of(), any -> {}));
    private static final NodeView NODE = new NodeView(
            "node3",
            Map.of(),
            List.of(),
            false,
            true,
            Map.of(
                    "cpu", 1900L,
                    "memory", 20L << 30,
                    "ephemeral-storage", 250L << 30,
                    "hugepages-2Mi", 1536L << 20,
                    "hugepages-1Gi", 2L << 30),
            List.of());
    private static final Method METHOD = ((Choice.Feasible) Methods.choose(
                    Profile.Quick,
                    Overrides.read("tpcb-like", "128MB", 5, null, null, 2, 2, any -> {}),
                    NODE,
                    Optional.empty()))
            .method();

    static final List<Parser> ALL = List.of(
            parameter("shared_buffers", "1.5 GB"),
            parameter("temp_file_limit", "-1"),
            parameter("statement_timeout", "1h30min"),
            parameter("max_connections", "500"),
            parameter("random_page_cost", "1.1"),
            parameter("jit", "off"),
            parameter("search_path", "'\"$user\", public'"),
            parameter("shared_preload_libraries", "pg_stat_statements, $libdir/auto_explain"),
            field("a parameter's name", ANY, "Work-Mem", (text, to) -> settings(Map.of(text, "4MB"), List.of(), to)),
            field("hba", ANY, "hostssl app \"a b\" 10.0.0.0/8 scram-sha-256 # office", Parser::hba),
            field("hba at a pooler", 1024, "host a,\"/^b\" +c fd00::1/64 reject", Parser::poolerHba),
            poolerParameter("query_timeout", "1.5min"),
            poolerParameter("default_pool_size", "20"),
            poolerParameter("track_extra_parameters", "a, b.c"),
            poolerParameter("server_reset_query", "discard all"),
            field("a role's name", ANY, "report_reader", Parser::role),
            field("a zoned cron", 128, "CRON_TZ=Europe/Oslo 0 3 * * *", (text, to) -> Schedule.read("f", text, to)),
            field("cron", 128, "*/15 2-4 1,15 jan-jun 0", (text, to) -> Schedule.read("f", text, to)),
            field(
                    "a restore's time",
                    64,
                    "2026-01-02 16:04:05.25+01:00",
                    (text, to) -> RestoreSource.read(VOLUME, null, null, text, to)),
            field(
                    "a backup's label",
                    64,
                    "20260102-020000F_20260103-020000I",
                    (text, to) -> RestoreSource.read(VOLUME, text, text, null, to)),
            field("a repository's path", 512, "/team/shop/", Parser::path),
            field("a store's endpoint", 255, "https://s3.example.com:9000/", Parser::endpoint),
            field(
                    "a kernel bound",
                    32,
                    "6.12",
                    (text, to) -> KernelPolicy.read(text, "7.0", List.of(), to).rules()),
            field(
                    "a preemption mode",
                    ANY,
                    "PREEMPT_LAZY",
                    (text, to) ->
                            KernelPolicy.read(null, null, List.of(text), to).rules()),
            field(
                    "a benchmark's buffers",
                    32,
                    "8GB",
                    (text, to) -> Overrides.read(null, text, null, null, null, null, null, to)),
            throwing("another server's size", ANY, "0.5GB", Parser::estimate),
            throwing("the probes' selector", 4096, "example.com/db=true, zone=a", text -> ProbeScope.of(true, text)),
            throwing("probe.sh", ANY, fixture("fuzz/probe.txt"), Parser::probe),
            optional(
                    "a page size",
                    "2048 kB",
                    PageSize::parse,
                    size -> assertThat(Long.bitCount(size.bytes())).isOne()),
            optional(
                    "a kernel release",
                    "5.14.0-427.el9.x86_64",
                    KernelVersion::parse,
                    version ->
                            assertThat(KernelVersion.parse(version.toString())).contains(version)),
            optional(
                    "smaps",
                    fixture("fuzz/smaps.txt"),
                    Mapping::ofSegment,
                    mapping -> assertThat(mapping.pageSize()).isGreaterThanOrEqualTo(PageSize.KI_4)),
            optional(
                    "audit.sh",
                    fixture("fuzz/probe.txt") + fixture("fuzz/audit.txt"),
                    Inspection::parse,
                    Parser::audited),
            optional(
                    "a server's log",
                    "[40] FATAL:  could not map anonymous shared memory: Cannot allocate memory\n",
                    StartupLog::failure,
                    failing -> assertThat(failing.cause()).hasSizeBetween(1, 300)),
            optional(
                    "an annotation's instance",
                    "Shop-2-0@again",
                    text -> Optional.of(ActionAnnotations.instanceIn(text, "shop")),
                    name -> assertThat(name).doesNotContain("@")),
            optional(
                    "pgBackRest's error",
                    "P00  ERROR: [039]: HTTP request failed with 403 (Forbidden):\n*** Path ***:\n/",
                    text -> Optional.of(PgBackRestError.of(text)),
                    trouble -> assertThat(trouble.words()).hasSizeLessThanOrEqualTo(300)),
            optional(
                    "restore.py's last commit",
                    "2026-01-02 15:04:05.123456+00",
                    text -> Optional.of(new RestoreReport("gap", "file", List.of(), List.of(), text).explain()),
                    failing -> assertThat(failing.cause()).hasSizeBetween(1, 300)),
            new Parser("size.sh", ANY, fixture("fuzz/size.txt"), Parser::sizing),
            new Parser("benchmark.sh", 2 * ANY, fixture("benchmark/two-rounds.txt"), Parser::benchmark));

    @Override
    public String toString() {
        return name;
    }

    private static Parser parameter(String name, String sample) {
        return field(name, ANY, sample, (text, problems) -> {
            List<Problem> found = new ArrayList<>();
            Settings settings = settings(Map.of(name, text), List.of(), found::add);
            found.forEach(problems);
            if (found.isEmpty()) {
                assertThat(settings.sharedBuffers().value()).isPositive();
                assertThat(new SizingRequest("pg:17", settings).configuration().lines())
                        .as("no value adds a line to postgresql.conf")
                        .allMatch(line -> line.matches("[a-z_]+ = '.*'"));
            }
        });
    }

    private static Parser field(String name, int longest, String sample, BiConsumer<String, Consumer<Problem>> read) {
        return new Parser(name, longest, sample, text -> {
            List<String> refusals = new ArrayList<>();
            read.accept(text, problem -> refusals.add(problem.toString()));
            return refusals;
        });
    }

    /** A subclass, such as NumberFormatException, is a library's complaint and not one of ours. */
    private static Parser throwing(String name, int longest, String sample, Consumer<String> read) {
        return new Parser(name, longest, sample, text -> {
            try {
                read.accept(text);
                return List.of();
            } catch (IllegalArgumentException refusal) {
                assertThat(refusal).isExactlyInstanceOf(IllegalArgumentException.class);
                return List.of(refusal.getMessage());
            }
        });
    }

    private static <T> Parser optional(
            String name, String sample, Function<String, Optional<T>> read, Consumer<T> check) {
        return new Parser(name, ANY, sample, text -> {
            Optional<T> value = read.apply(text);
            value.ifPresent(check);
            return value.isPresent() ? List.of() : NOTHING;
        });
    }

    private static Settings settings(Map<String, String> parameters, List<String> hba, Consumer<Problem> problems) {
        return Settings.read(parameters, hba, Optional.empty(), 1, problems);
    }

    private static void hba(String text, Consumer<Problem> problems) {
        assertThat(settings(Map.of(), List.of(text), problems).hba()).noneMatch(line -> line.contains("\n"));
    }

    private static void poolerHba(String text, Consumer<Problem> problems) {
        assertThat(PoolerHba.of(settings(Map.of(), List.of(text), problems).hba())
                        .text()
                        .lines())
                .allMatch(line -> line.matches("host(ssl)? .* (reject|scram-sha-256)"));
    }

    private static Parser poolerParameter(String name, String sample) {
        return field(
                "the pooler's " + name,
                ANY,
                sample,
                (text, problems) -> assertThat(PoolerParameters.read(Map.of(name, text), problems)
                                .values())
                        .noneMatch(value -> value.contains("\n")));
    }

    private static void role(String text, Consumer<Problem> problems) {
        Role member = new Role("member", null, List.of(text), null);
        Access.read("shop", List.of(member), List.of(new Database("db", null, List.of(text))), problems);
    }

    private static void path(String text, Consumer<Problem> problems) {
        List<Problem> found = new ArrayList<>();
        String path = Repository.readPath("f", text, found::add);
        found.forEach(problems);
        if (found.isEmpty()) {
            assertThat(path + "/").doesNotContain("/../", "\n");
        }
    }

    private static void endpoint(String text, Consumer<Problem> problems) {
        S3Bucket.read("f", new S3Bucket("b", text, "", true, S3Bucket.Keys.SECRET, "s", null), problems);
    }

    private static void estimate(String text) {
        assertThat(SegmentEstimate.of(Map.of("shared_buffers", text, "shared_preload_libraries", text), 17)
                        .segment()
                        .value())
                .isPositive();
    }

    private static void probe(String text) {
        ProbeReport report = ProbeReport.parse(text);
        KernelVersion version = new KernelVersion(7, 0);
        assertThat(Preemption.infer(version, "amd64", report.kernel()).source()).isNotBlank();
        if (SliceExtension.infer(version, report.kernel()) == SliceExtension.ENABLED) {
            assertThat(text).contains("RSEQ_SLICE_EXTENSION");
        }
        assertThat(report.pools().values()).allMatch(pool -> pool.total() >= 0 && pool.free() >= 0);
    }

    private static void audited(Inspection inspection) {
        assertThat(inspection.servers())
                .allSatisfy(server ->
                        assertThat(server.parameters().keySet()).allMatch(name -> name.matches("[a-z0-9_.]+")));
    }

    private static List<String> sizing(String text) {
        SizingOutcome outcome = SizingReport.read(QUESTION, text);
        if (outcome instanceof SizingOutcome.Sized sized) {
            assertThat(sized.sizing().segment().value()).isPositive();
            assertThat(HugePages.covering(sized.sizing().segment(), PageSize.GI_1)
                            .total())
                    .isGreaterThan(sized.sizing().segment());
            return List.of();
        }
        return outcome instanceof SizingOutcome.Refused refused
                ? refused.problems().stream().map(Problem::toString).toList()
                : List.of(((SizingOutcome.Retry) outcome).why());
    }

    private static List<String> benchmark(String text) {
        JobOutput.Reading reading = JobOutput.read(METHOD, NODE, text);
        assertThat(JobOutput.runsDone(text)).isBetween(0, 9999);
        if (reading instanceof JobOutput.Complete complete) {
            assertThat(BenchmarkReport.html("b", "now", List.of(new PoolResult.Measured("p", complete.measurement()))))
                    .contains("</html>");
            return List.of();
        }
        return List.of(((JobOutput.Broken) reading).cause());
    }

    private static String fixture(String name) {
        try (InputStream in = Parser.class.getResourceAsStream("/" + name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
