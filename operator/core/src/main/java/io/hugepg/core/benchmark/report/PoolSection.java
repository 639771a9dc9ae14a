package io.hugepg.core.benchmark.report;

import static java.util.stream.Collectors.joining;

import io.hugepg.core.benchmark.Machine;
import io.hugepg.core.benchmark.Measurement;
import io.hugepg.core.benchmark.Method;
import io.hugepg.core.benchmark.OwnWork;
import io.hugepg.core.benchmark.verdict.ArmSummary;
import io.hugepg.core.benchmark.verdict.ConfidenceInterval;
import io.hugepg.core.benchmark.verdict.Judgement;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleFunction;

/** The charts, figures, machine and settings of a pool that was measured. */
final class PoolSection {
    private static final int FACT_BYTES = 80;
    private static final int SETTINGS_BYTES = 700;

    private PoolSection() {}

    static Html of(int anchor, Judgement judgement, Measurement measurement, Palette palette) {
        Charts charts = new Charts(judgement.arms(), palette);
        return new Html()
                .add("<section id=p{}><h2>{} {}</h2>", anchor, judgement.pool(), Style.badge(judgement.verdict()))
                .add(
                        "<div class=charts>{}{}{}{}</div>",
                        charts.throughput(),
                        charts.warmUp(measurement.method().seconds()),
                        charts.faults(),
                        charts.pageTables())
                .add(
                        "{}{}{}</section>\n",
                        table(judgement.arms()),
                        machine(measurement.machine()),
                        method(measurement.method()));
    }

    private static Html table(List<ArmSummary> arms) {
        Html table = new Html()
                .add("<div class=scroll><table class=figures><tr>")
                .addAll(
                        "<th>{}",
                        List.of(
                                "Pages",
                                "tps (95%)",
                                "Gain (95%)",
                                "p50 ms",
                                "p95 ms",
                                "p99 ms",
                                "User CPU s",
                                "System CPU s",
                                "SpinDelay",
                                "Other CPU"));
        for (ArmSummary arm : arms) {
            table.add("<tr><th>{}", arm.pageSize())
                    .addAll(
                            "<td>{}",
                            List.of(
                                    range(arm.tps(), Figures::number),
                                    arm.gain()
                                            .map(gain -> range(gain, Figures::ratio))
                                            .orElse("–"),
                                    Figures.number(arm.latency().p50()),
                                    Figures.number(arm.latency().p95()),
                                    Figures.number(arm.latency().p99()),
                                    Figures.number(arm.userCpuSeconds()),
                                    Figures.number(arm.systemCpuSeconds()),
                                    Figures.percent(arm.spinShare()) + " of " + arm.activeSamples(),
                                    arm.otherCpuShare().map(Figures::percent).orElse("–")));
        }
        return table.add("</table></div>");
    }

    private static String range(ConfidenceInterval estimate, DoubleFunction<String> format) {
        return format.apply(estimate.value()) + " (" + Figures.number(estimate.low()) + "–"
                + Figures.number(estimate.high()) + ")";
    }

    private static Html machine(Machine machine) {
        return new Html()
                .add(
                        "<dl>{}{}{}{}{}{}{}{}{}</dl>",
                        fact("Node", machine.node()),
                        fact("Instance type", machine.instanceType()),
                        fact("CPU", machine.cpuModel()),
                        fact("Cores", Integer.toString(machine.cores())),
                        fact("Memory", Figures.size(machine.memory())),
                        fact("Kernel", machine.kernel()),
                        fact("Preemption", machine.preemption()),
                        fact("Shared THP", machine.sharedMemoryThp()),
                        fact("PostgreSQL", machine.postgres()));
    }

    private static Html fact(String name, String value) {
        return new Html()
                .add("<div><dt>{}<dd>{}</div>", name, Html.text(value.isBlank() ? "unknown" : value, FACT_BYTES));
    }

    private static Html method(Method method) {
        Optional<OwnWork> own = Optional.ofNullable(method.own());
        String settings = new TreeMap<>(method.settings())
                .entrySet().stream()
                        .map(setting -> " " + setting.getKey() + "=" + setting.getValue())
                        .collect(joining());
        return new Html()
                .add(
                        "<p class=note>{} profile, {} rounds {}: <code>pgbench {} {} -c {} -j {} -T {}</code> on <code>shared_buffers={}{}</code>{}",
                        method.profile(),
                        method.rounds(),
                        method.restored().isPresent() ? "on a restored backup" : "at scale " + method.scale(),
                        own.filter(work -> !work.scripts().isEmpty()).isPresent() ? "-f" : "-b",
                        Html.text(method.workload(), FACT_BYTES),
                        method.clients(),
                        method.threads(),
                        method.seconds(),
                        method.sharedBuffers(),
                        Html.text(settings, SETTINGS_BYTES),
                        own.map(OwnWork::cluster)
                                .map(cluster -> ", over the parameters of " + cluster)
                                .orElse(""));
    }
}
