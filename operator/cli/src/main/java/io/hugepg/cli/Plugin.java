package io.hugepg.cli;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hugepg.cli.audit.AuditCommand;
import io.hugepg.cli.benchmark.BenchCommand;
import io.hugepg.cli.benchmark.ReportCommand;
import io.hugepg.cli.cluster.BackupCommand;
import io.hugepg.cli.cluster.DrillCommand;
import io.hugepg.cli.cluster.NodesCommand;
import io.hugepg.cli.cluster.PsqlCommand;
import io.hugepg.cli.cluster.RestartCommand;
import io.hugepg.cli.cluster.StatusCommand;
import io.hugepg.cli.cluster.SwitchoverCommand;
import io.hugepg.cli.command.Exit;
import io.hugepg.cli.command.Kube;
import io.hugepg.cli.command.Refusal;
import io.hugepg.cli.command.Subcommand;
import io.hugepg.cli.command.Terminal;
import io.hugepg.cli.migrate.MigrateCommand;
import io.hugepg.cli.plan.PlanCommand;
import io.hugepg.cli.plan.PoolConfigCommand;
import io.hugepg.kube.cluster.UnreadableLedger;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** {@code kubectl hugepg}. */
@Command(
        name = "kubectl hugepg",
        description = "PostgreSQL on huge pages.",
        synopsisSubcommandLabel = "COMMAND",
        footer = "%nExit codes: 0 all is well; 1 an error; 2 wrong usage; 3 the answer is bad news.",
        subcommands = {
            AuditCommand.class,
            PlanCommand.class,
            PoolConfigCommand.class,
            MigrateCommand.class,
            StatusCommand.class,
            NodesCommand.class,
            BenchCommand.class,
            ReportCommand.class,
            PsqlCommand.class,
            SwitchoverCommand.class,
            RestartCommand.class,
            BackupCommand.class,
            DrillCommand.class
        })
public final class Plugin implements Subcommand.Parent {
    private static final int UNAUTHORIZED = 401;
    private static final int NOT_FOUND = 404;

    @Mixin
    private final Kube kube = new Kube();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Shows the version.")
    boolean version;

    @Override
    public Kube kube() {
        return kube;
    }

    public static void main(String[] arguments) {
        System.exit(run(
                new PrintWriter(System.out, true, StandardCharsets.UTF_8),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                arguments));
    }

    /** Returns the exit code. */
    public static int run(PrintWriter out, PrintWriter err, String... arguments) {
        Plugin plugin = new Plugin();
        CommandLine line = new CommandLine(plugin)
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .setUsageHelpWidth(110)
                .setColorScheme(CommandLine.Help.defaultColorScheme(
                        Terminal.colours() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF))
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    err.println("error: " + explain(failure));
                    return Exit.ERROR;
                });
        // What psql's own flags look like is for psql to say.
        Objects.requireNonNull(line.getSubcommands().get("psql")).setUnmatchedOptionsArePositionalParams(true);
        line.getCommandSpec().version("hugepg " + Plugin.class.getPackage().getImplementationVersion());
        try (Kube kube = plugin.kube) {
            if (arguments.length > 0 && arguments[0].equals(Completion.COMMAND)) {
                Completion.print(line, kube, List.of(arguments).subList(1, arguments.length), out);
                return Exit.OK;
            }
            if (arguments.length > 0 && arguments[0].equals("help")) {
                return line.execute(Stream.concat(Stream.of(arguments).skip(1), Stream.of("--help"))
                        .toArray(String[]::new));
            }
            return line.execute(arguments);
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static String explain(Exception failure) {
        if (!(failure instanceof KubernetesClientException refusal)) {
            return failure instanceof Refusal || failure instanceof UnreadableLedger
                    ? Objects.toString(failure.getMessage())
                    : failure.toString();
        }
        if (refusal.getCode() == UNAUTHORIZED) {
            return "The API server did not accept your credentials. Log in again.";
        }
        if (refusal.getCode() == NOT_FOUND
                && "hugepg.io".equals(refusal.getGroup())
                && (refusal.getStatus() == null
                        || refusal.getStatus().getDetails() == null
                        || refusal.getStatus().getDetails().getName() == null)) {
            return "The operator is not installed here. audit, plan, pool-config and migrate work without it.";
        }
        if (refusal.getStatus() != null) {
            return Terminal.plain(Objects.toString(refusal.getStatus().getMessage()));
        }
        Throwable cause = refusal;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        return "The API server cannot be reached (" + cause + "). Check the kubeconfig and --context.";
    }
}
