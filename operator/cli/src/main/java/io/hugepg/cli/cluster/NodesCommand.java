package io.hugepg.cli.cluster;

import io.hugepg.api.HugePageNode;
import io.hugepg.api.HugePageNodeStatus;
import io.hugepg.cli.command.Exit;
import io.hugepg.cli.command.Output;
import io.hugepg.cli.command.Subcommand;
import io.hugepg.cli.command.Table;
import io.hugepg.cli.command.Terminal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The HugePageNodes, with like nodes on one line. */
@Command(name = "nodes", description = "Shows the node pools, their kernels, and their free pages.")
public final class NodesCommand extends Subcommand {
    private static final int MOST_WARNINGS = 10;

    @Mixin
    private final Output output = new Output();

    /** The JSON for the nodes of one pool and kernel. */
    record Group(String pool, String kernel, String preemption, List<String> nodes, List<Pages> hugePages) {}

    /** Free pages are those that a new instance can get. */
    record Pages(String size, long advertised, long requested, long free, long mostFreeOnOneNode) {}

    record Warning(String node, String reason, String message) {}

    @Override
    public Integer call() {
        List<HugePageNode> nodes = kube().client().resources(HugePageNode.class).list().getItems().stream()
                .filter(node -> node.getStatus() != null && node.getStatus().kernel() != null)
                .toList();
        List<Group> groups = nodes.stream()
                .collect(Collectors.groupingBy(
                        node -> String.join(
                                " ",
                                node.getStatus().pool(),
                                node.getStatus().kernel().release(),
                                node.getStatus().kernel().preemption().mode()),
                        TreeMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(NodesCommand::group)
                .toList();
        List<Warning> warnings = nodes.stream()
                .flatMap(node -> node.getStatus().warnings().stream()
                        .map(warning -> new Warning(node.getMetadata().getName(), warning.reason(), warning.message())))
                .toList();
        output.print(out(), Map.of("pools", groups, "warnings", warnings), () -> print(groups, warnings));
        return warnings.isEmpty() ? Exit.OK : Exit.FINDINGS;
    }

    private static Group group(List<HugePageNode> nodes) {
        HugePageNodeStatus first = nodes.get(0).getStatus();
        List<Pages> pages = nodes.stream()
                .flatMap(node -> node.getStatus().hugePages().stream())
                .collect(Collectors.groupingBy(HugePageNodeStatus.Pages::size, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(size -> new Pages(
                        size.getKey(),
                        size.getValue().stream()
                                .mapToLong(HugePageNodeStatus.Pages::advertised)
                                .sum(),
                        size.getValue().stream()
                                .mapToLong(HugePageNodeStatus.Pages::requested)
                                .sum(),
                        size.getValue().stream().mapToLong(NodesCommand::free).sum(),
                        size.getValue().stream()
                                .mapToLong(NodesCommand::free)
                                .max()
                                .orElseThrow()))
                .toList();
        return new Group(
                first.pool(),
                first.kernel().release(),
                first.kernel().preemption().mode(),
                nodes.stream().map(node -> node.getMetadata().getName()).toList(),
                pages);
    }

    private static long free(HugePageNodeStatus.Pages pages) {
        return pages.excluded() ? 0 : Math.max(0, pages.advertised() - pages.requested());
    }

    private void print(List<Group> groups, List<Warning> warnings) {
        Table table = new Table(
                "POOL",
                "NODES",
                "KERNEL",
                "PREEMPTION",
                "PAGE SIZE",
                "ADVERTISED",
                "REQUESTED",
                "FREE",
                "MOST ON ONE NODE");
        for (Group group : groups) {
            (group.hugePages().isEmpty() ? List.of(new Pages("", 0, 0, 0, 0)) : group.hugePages())
                    .forEach(pages -> table.row(
                            group.pool(),
                            group.nodes().size(),
                            group.kernel(),
                            group.preemption(),
                            pages.size(),
                            pages.advertised(),
                            pages.requested(),
                            pages.free(),
                            pages.mostFreeOnOneNode()));
        }
        table.print(out());
        warnings.stream()
                .limit(MOST_WARNINGS)
                .forEach(warning -> out().println(
                                "\n" + Terminal.bad(warning.node() + ":") + " " + Terminal.plain(warning.message())));
        if (warnings.size() > MOST_WARNINGS) {
            out().println("\nkubectl get hpn has " + (warnings.size() - MOST_WARNINGS) + " more.");
        }
    }
}
