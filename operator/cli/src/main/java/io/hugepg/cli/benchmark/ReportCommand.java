package io.hugepg.cli.benchmark;

import io.hugepg.api.HugePageBenchmark;
import io.hugepg.cli.command.Clusters;
import io.hugepg.cli.command.Exit;
import io.hugepg.cli.command.Refusal;
import io.hugepg.cli.command.Subcommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Saves a benchmark's report. */
@Command(name = "report", description = "Saves a finished benchmark's HTML report.")
public final class ReportCommand extends Subcommand {
    @CommandLine.Parameters(index = "0", paramLabel = "BENCHMARK", description = "The HugePageBenchmark.")
    private String name = "";

    @CommandLine.Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "FILE",
            description = "The default is BENCHMARK.html; - is standard output.")
    private @Nullable String file;

    @Override
    public Integer call() {
        HugePageBenchmark benchmark = kube().client()
                .resources(HugePageBenchmark.class)
                .inNamespace(kube().namespace())
                .withName(name.substring(name.lastIndexOf('/') + 1))
                .get();
        if (benchmark == null) {
            throw new Refusal("There is no benchmark " + name + " in the namespace " + kube().namespace()
                    + ". kubectl get hpb -A lists all.");
        }
        String html = Optional.ofNullable(benchmark.getStatus().report())
                .map(map -> kube().client()
                        .configMaps()
                        .inNamespace(kube().namespace())
                        .withName(map)
                        .get())
                .map(map -> map.getData().get("report.html"))
                .orElseThrow(() -> new Refusal(name + " has no report. "
                        + Clusters.standing(benchmark.getStatus().conditions())));
        String target = Objects.requireNonNullElse(file, benchmark.getMetadata().getName() + ".html");
        if (target.equals("-")) {
            out().print(html);
            return Exit.OK;
        }
        try {
            Files.writeString(Path.of(target), html);
        } catch (IOException e) {
            throw new Refusal("Cannot write " + target + ". Give another file.");
        }
        out().println("Saved " + target + ".");
        return Exit.OK;
    }
}
