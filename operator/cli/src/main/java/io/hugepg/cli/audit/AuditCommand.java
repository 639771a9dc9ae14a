package io.hugepg.cli.audit;

import io.hugepg.cli.command.Exit;
import io.hugepg.cli.command.Output;
import io.hugepg.cli.command.Subcommand;
import io.hugepg.cli.command.Terminal;
import io.hugepg.cli.command.Timeout;
import io.hugepg.core.kernel.KernelVersion;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Judges every Postgres that it can find. */
@Command(name = "audit", description = "Checks the huge pages of any Postgres, with no operator installed.")
public final class AuditCommand extends Subcommand {
    @Mixin
    private final Output output = new Output();

    @Option(
            names = {"-A", "--all-namespaces"},
            description = "Looks in every namespace.")
    private boolean allNamespaces;

    @Option(
            names = {"-l", "--selector"},
            paramLabel = "LABELS",
            description = "Looks only at the pods with these labels.")
    private @Nullable String selector;

    @Option(
            names = "--target-kernel",
            paramLabel = "VERSION",
            converter = Version.class,
            description = "Judges exposure to the regression as if the nodes ran this Linux, such as 7.0.")
    private @Nullable KernelVersion target;

    @Option(names = "--no-exec", description = "Runs nothing in any pod, and judges from specs.")
    private boolean noExec;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            defaultValue = "2m",
            converter = Timeout.class,
            description = "How long to look into containers, such as 30s. The default is ${DEFAULT-VALUE}.")
    private Duration timeout = Duration.ZERO;

    @Override
    public Integer call() throws InterruptedException {
        Optional<String> namespace = allNamespaces ? Optional.empty() : Optional.of(kube().namespace());
        Reader reader = new Reader(kube().client());
        List<Candidate> candidates = reader.candidates(namespace, selector);
        List<Inspector.Look> looks = noExec
                ? Collections.nCopies(candidates.size(), new Inspector.Look.Missed("--no-exec"))
                : new Inspector(kube().client()).inspect(candidates, timeout);

        Survey survey = new Survey(reader, Optional.ofNullable(target));
        for (int i = 0; i < candidates.size(); i++) {
            survey.add(candidates.get(i), looks.get(i));
        }
        AuditReport report = survey.report();
        output.print(out(), report, () -> {
            if (report.instances().isEmpty()) {
                err().println("No Postgres found"
                        + namespace
                                .map(name -> " in namespace " + name + ". -A looks in all.")
                                .orElse("."));
            } else {
                ReportText.print(report, allNamespaces, out());
            }
            report.warnings().forEach(warning -> err().println("warning: " + Terminal.plain(warning)));
        });
        return report.needingChange() > 0 ? Exit.FINDINGS : Exit.OK;
    }

    static final class Version implements ITypeConverter<KernelVersion> {
        @Override
        public KernelVersion convert(String text) {
            return KernelVersion.parse(text.matches("\\d+") ? text + ".0" : text)
                    .orElseThrow(() -> new TypeConversionException(
                            text + " is no Linux version. Write major.minor, such as 7.0."));
        }
    }
}
