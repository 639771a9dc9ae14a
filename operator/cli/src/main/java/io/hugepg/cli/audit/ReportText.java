package io.hugepg.cli.audit;

import io.hugepg.cli.command.Table;
import io.hugepg.cli.command.Terminal;
import io.hugepg.core.audit.Change;
import io.hugepg.core.audit.Upgrade;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The report for people: a table, then each piece of advice once, however many pods share it. */
final class ReportText {
    private ReportText() {}

    static void print(AuditReport report, boolean namespaces, PrintWriter out) {
        Table table =
                new Table("POD", "PRODUCT", "NODE", "PAGES", "REQUESTED", "NEEDED", "IDLE", "REGRESSION", "VERDICT");
        Map<List<String>, List<String>> podsByAdvice = new LinkedHashMap<>();
        for (AuditReport.Instance instance : report.instances()) {
            String name = (namespaces ? instance.namespace() + "/" : "") + instance.pod();
            String about = instance.evidence().equals(AuditReport.Instance.PROCESS) ? "" : "~";
            table.row(
                    name,
                    instance.product(),
                    instance.node(),
                    about + instance.pageSize(),
                    pages(instance.requested()),
                    about + pages(List.of(instance.needed())),
                    pages(instance.idle()),
                    instance.exposure().state(),
                    instance.findings().isEmpty()
                            ? Terminal.good(instance.verdict())
                            : Terminal.bad(instance.verdict()));
            List<String> advice = advice(instance);
            if (!advice.isEmpty()) {
                podsByAdvice.computeIfAbsent(advice, key -> new ArrayList<>()).add(name);
            }
        }
        table.print(out);
        podsByAdvice.forEach((advice, pods) -> {
            out.println();
            out.println(String.join(", ", pods));
            advice.forEach(line -> out.println("  " + Terminal.plain(line)));
        });
        out.println();
        out.println(report.needingChange() + " of " + report.instances().size() + " need a change.");
        if (report.targetKernel() != null) {
            out.println(upgrade(report));
        }
    }

    private static List<String> advice(AuditReport.Instance instance) {
        List<String> lines = new ArrayList<>();
        instance.findings().forEach(finding -> lines.add(finding.kind() + ": " + finding.message()));
        String object = "";
        for (Change change : instance.changes()) {
            if (!change.object().equals(object)) {
                object = change.object();
                lines.add("In " + object + ":");
            }
            lines.add(
                    switch (change.action()) {
                        case set -> "  " + change.field() + ": " + scalar(change);
                        case add -> "  add to " + change.field() + ": " + change.value();
                        case remove -> "  remove " + change.field();
                    });
        }
        instance.notes().forEach(note -> lines.add("Note: " + note));
        return lines;
    }

    /** YAML reads a bare on or off as a boolean. */
    private static String scalar(Change change) {
        return change.value().matches("on|off") ? "\"" + change.value() + "\"" : change.value();
    }

    private static String upgrade(AuditReport report) {
        Map<String, Long> states = report.instances().stream()
                .collect(Collectors.groupingBy(instance -> instance.exposure().state(), Collectors.counting()));
        long fromSpecs = report.instances().stream()
                .filter(instance -> !instance.evidence().equals(AuditReport.Instance.PROCESS))
                .count();
        Upgrade upgrade = Upgrade.judge(
                states.getOrDefault("exposed", 0L),
                states.getOrDefault("unknown", 0L),
                fromSpecs,
                report.warnings().isEmpty());
        String answer = switch (upgrade.answer()) {
            case YES -> Terminal.good("yes");
            case NOT_PROVEN -> Terminal.doubtful("not proven");
            case NOT_YET -> Terminal.bad("not yet");
        };
        return "Upgrade to Linux " + report.targetKernel() + ": " + answer + ". " + upgrade.reason();
    }

    private static String pages(List<AuditReport.Pages> pages) {
        return pages.stream().map(each -> each.pages() + "×" + each.size()).collect(Collectors.joining(","));
    }
}
