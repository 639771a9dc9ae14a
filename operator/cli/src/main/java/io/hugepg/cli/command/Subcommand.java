package io.hugepg.cli.command;

import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** What every command has. Results go to {@link #out}, and all else to {@link #err}. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public abstract class Subcommand implements Callable<Integer> {
    @CommandLine.ParentCommand
    private Parent parent;

    @CommandLine.Spec
    private CommandSpec spec;

    protected final Kube kube() {
        return parent.kube();
    }

    /** The top command, which holds the connection flags. */
    public interface Parent {
        Kube kube();
    }

    protected final PrintWriter out() {
        return spec.commandLine().getOut();
    }

    protected final PrintWriter err() {
        return spec.commandLine().getErr();
    }
}
