package io.hugepg.cli.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.dsl.FieldValidateable;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.hugepg.api.HugePageBenchmark;
import io.hugepg.api.HugePageBenchmarkSpec;
import io.hugepg.api.HugePageBenchmarkStatus;
import io.hugepg.cli.command.Deadline;
import io.hugepg.cli.command.Exit;
import io.hugepg.cli.command.Output;
import io.hugepg.cli.command.Refusal;
import io.hugepg.cli.command.Subcommand;
import io.hugepg.cli.command.Table;
import io.hugepg.cli.command.Terminal;
import io.hugepg.cli.command.Waiting;
import io.hugepg.core.benchmark.campaign.BenchmarkProgress;
import io.hugepg.core.status.StatusCondition;
import io.hugepg.kube.Conditions;
import io.hugepg.kube.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Starts a HugePageBenchmark, and follows it. */
@Command(name = "bench", description = "Measures base pages against huge pages on each node pool.")
public final class BenchCommand extends Subcommand {
    @Mixin
    private final Waiting waiting = new Waiting();

    @Mixin
    private final Output output = new Output();

    @CommandLine.Parameters(
            arity = "0..1",
            paramLabel = "NAME",
            description = "A benchmark to follow, or the name for a new one.")
    private @Nullable String name;

    @Option(names = "--profile", paramLabel = "PROFILE", description = "quick, the default, standard or published.")
    private HugePageBenchmarkSpec.@Nullable Profile profile;

    @Option(names = "--pool", split = ",", paramLabel = "POOL", description = "The default is all.")
    private @Nullable List<String> pools;

    @Option(names = "--set", paramLabel = "FIELD=VALUE", description = "Another field of the spec, such as rounds=3.")
    private Map<String, String> fields = new LinkedHashMap<>();

    @Override
    public Integer call() {
        Deadline patience = waiting.patience();
        HugePageBenchmark benchmark = findOrCreate();
        String title = benchmark.getMetadata().getName();
        ProgressBar bar = new ProgressBar(err(), Terminal.isOutput());
        while (!waiting.skipped && !Conditions.holds(benchmark.getStatus().conditions(), StatusCondition.READY)) {
            bar.show(benchmark.getStatus());
            patience.pause("kubectl hugepg bench " + title + " follows it again.");
            benchmark = kube().client().resource(benchmark).require();
        }
        bar.end();
        HugePageBenchmarkStatus status = benchmark.getStatus();
        output.print(out(), benchmark, () -> print(title, status));
        return waiting.skipped || Conditions.holds(status.conditions(), BenchmarkProgress.PASSED)
                ? Exit.OK
                : Exit.FINDINGS;
    }

    private HugePageBenchmark findOrCreate() {
        var benchmarks = kube().client().resources(HugePageBenchmark.class).inNamespace(kube().namespace());
        Map<String, Object> spec = new LinkedHashMap<>();
        fields.forEach((field, value) -> spec.put(
                field,
                Json.read(value, JsonNode.class)
                        .filter(typed -> value.matches("[\\d.]+|true|false|[{\\[].*"))
                        .<Object>map(typed -> typed)
                        .orElse(value)));
        Optional.ofNullable(profile).ifPresent(given -> spec.put("profile", given));
        Optional.ofNullable(pools).ifPresent(given -> spec.put("pools", given));
        HugePageBenchmark existing =
                name == null ? null : benchmarks.withName(name).get();
        if (existing != null && !spec.isEmpty()) {
            throw new Refusal("The benchmark " + name
                    + " exists, and cannot change. Follow it with no flags, or choose another name.");
        }
        if (existing != null) {
            return existing;
        }
        GenericKubernetesResource wanted = new GenericKubernetesResource();
        wanted.setApiVersion(HasMetadata.getApiVersion(HugePageBenchmark.class));
        wanted.setKind(HasMetadata.getKind(HugePageBenchmark.class));
        wanted.setMetadata(new ObjectMetaBuilder()
                .withName(name)
                .withGenerateName(name == null ? "bench-" : null)
                .build());
        wanted.setAdditionalProperty("spec", spec);
        String created = kube().client()
                .genericKubernetesResources(ResourceDefinitionContext.fromResourceType(HugePageBenchmark.class))
                .inNamespace(kube().namespace())
                .resource(wanted)
                .fieldValidation(FieldValidateable.Validation.STRICT)
                .create()
                .getMetadata()
                .getName();
        err().println("hugepagebenchmark.hugepg.io/" + created + " created");
        return benchmarks.withName(created).require();
    }

    private void print(String title, HugePageBenchmarkStatus status) {
        List<HugePageBenchmarkStatus.Pool> measured = Objects.requireNonNullElse(status.pools(), List.of());
        if (waiting.skipped) {
            out().println("kubectl hugepg bench " + title + " follows it.");
            return;
        }
        Table table = new Table("POOL", "PAGES", "TPS", "GAIN", "FAULTS/TX");
        measured.forEach(pool -> Stream.ofNullable(pool.arms())
                .flatMap(List::stream)
                .forEach(arm -> table.row(
                        pool.name(),
                        arm.pageSize(),
                        arm.tps(),
                        Optional.ofNullable(arm.gain())
                                .map(gain -> String.format(
                                        Locale.ROOT, "%.2f× (%.2f–%.2f)", gain.value(), gain.low(), gain.high()))
                                .orElse(null),
                        arm.faultsPerTransaction())));
        table.print(out());
        out().println();
        measured.forEach(
                pool -> out().println(Terminal.plain(pool.name() + ": " + pool.verdict() + ". " + pool.message())));
        Conditions.find(status.conditions(), BenchmarkProgress.PASSED)
                .ifPresent(passed -> out().println((passed.status().equals("True")
                                ? Terminal.good("Passed. ")
                                : Terminal.bad("Not passed. "))
                        + Terminal.plain(passed.message())));
        if (status.report() != null) {
            out().println("kubectl hugepg report " + title + " saves the report.");
        }
    }
}
