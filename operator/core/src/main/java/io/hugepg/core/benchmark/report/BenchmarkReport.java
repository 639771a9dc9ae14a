package io.hugepg.core.benchmark.report;

import io.hugepg.core.benchmark.PoolResult;
import io.hugepg.core.benchmark.verdict.ConfidenceInterval;
import io.hugepg.core.benchmark.verdict.Judgement;
import io.hugepg.core.benchmark.verdict.KernelEffect;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One page with no script and no outside resource, small enough for a ConfigMap. */
public final class BenchmarkReport {
    private static final int TITLE_BYTES = 400;
    private static final int EXPLANATION_BYTES = 900;
    private static final int SHORT_NAME = 40;

    private BenchmarkReport() {}

    public static String html(String title, String finishedAt, List<PoolResult> results) {
        List<Judgement> judgements = results.stream().map(Judgement::of).toList();
        Palette palette = Palette.of(judgements);
        Html name = Html.text(title, TITLE_BYTES);
        Html page = new Html()
                .add("<!doctype html>\n<html lang=en><head><meta charset=utf-8>")
                .add("<meta http-equiv=Content-Security-Policy content=\"" + Style.policy() + "\">")
                .add(
                        "<meta name=viewport content='width=device-width,initial-scale=1'><title>{} · hugepg</title>",
                        name)
                .add("<style>" + Style.CSS + "</style></head><body>")
                .add(
                        "<header><h1>{}</h1><p>PostgreSQL on base pages and on huge pages, by node pool · finished {}</header><main>\n",
                        name,
                        finishedAt)
                .add("{}", verdicts(judgements, palette));
        for (int i = 0; i < results.size(); i++) {
            if (results.get(i) instanceof PoolResult.Measured measured
                    && !judgements.get(i).arms().isEmpty()) {
                page.add("{}", PoolSection.of(i, judgements.get(i), measured.measurement(), palette));
            }
        }
        return page.add("{}{}</main></body></html>\n", kernels(KernelEffect.between(results)), method())
                .toString();
    }

    private static Html verdicts(List<Judgement> judgements, Palette palette) {
        Html html = new Html().add("<section><h2>Verdicts</h2>");
        if (judgements.isEmpty()) {
            return html.add("<p>No node pool was found.</section>\n");
        }
        RatioPlot plot = RatioPlot.spanning(judgements.stream()
                .flatMap(judgement -> judgement.arms().stream())
                .flatMap(arm -> arm.gain().stream())
                .toList());
        html.add(
                "<div class=scroll><table class=findings><tr><th>Pool<th>Verdict<th>Gain over base pages (dashed: 1×)<th>Why");
        for (int i = 0; i < judgements.size(); i++) {
            Judgement judgement = judgements.get(i);
            List<RatioPlot.Row> rows = judgement.arms().stream()
                    .flatMap(arm -> arm.gain().stream()
                            .map(gain -> new RatioPlot.Row(arm.pageSize().toString(), palette.cssClass(arm), gain)))
                    .toList();
            if (judgement.arms().isEmpty()) {
                html.add("<tr><th>{}", name(judgement.pool()));
            } else {
                html.add("<tr><th><a href=#p{}>{}</a>", i, name(judgement.pool()));
            }
            html.add(
                    "<td>{}<td>{}<td>{}",
                    Style.badge(judgement.verdict()),
                    plot.draw(rows),
                    Html.text(judgement.explanation(), EXPLANATION_BYTES));
        }
        return html.add("</table></div></section>\n");
    }

    private static Html name(String pool) {
        return new Html().add("<span class='{}'>{}</span>", pool.length() <= SHORT_NAME ? "name short" : "name", pool);
    }

    private static Html kernels(List<KernelEffect> effects) {
        Html html = new Html().add("<section><h2>Kernel comparisons</h2>");
        if (effects.isEmpty()) {
            return html.add(
                    "<p>None. It takes two pools with like hardware, settings and PostgreSQL, but different kernels.</section>\n");
        }
        List<ConfidenceInterval> ratios = effects.stream()
                .flatMap(effect -> Stream.concat(Stream.of(effect.onBasePages()), effect.onHugePages().stream()))
                .toList();
        RatioPlot plot = RatioPlot.spanning(ratios);
        html.add(
                "<div class=scroll><table class=findings><tr><th>Pool<th>Baseline<th>Throughput over baseline (dashed: 1×)<th>Finding");
        for (KernelEffect effect : effects) {
            List<RatioPlot.Row> rows = new ArrayList<>(List.of(new RatioPlot.Row("base", "a0", effect.onBasePages())));
            effect.onHugePages().ifPresent(ratio -> rows.add(new RatioPlot.Row("huge", "a1", ratio)));
            html.add("<tr><th>{}<td>{}<td>{}<td>", name(effect.pool()), name(effect.baseline()), plot.draw(rows))
                    .add(effect.preemptionRegression() ? "<span class='badge bad'>Regression</span> " : "")
                    .add("{}", Html.text(effect.explanation(), EXPLANATION_BYTES));
        }
        return html.add("</table></div></section>\n");
    }

    private static Html method() {
        return new Html()
                .add(
                        """
                <section><h2>Method</h2><ul>
                <li>Each pool ran PostgreSQL and pgbench on one node, with an arm for base pages and one for each huge
                page size that the node could supply. Every run started with a cold buffer pool. The arms took turns in
                rotating order, and an arm is void if the kernel showed another page size.
                <li>Throughput is the geometric mean of the rounds, with a 95% Student’s t interval. Gains compare runs
                of the same round; a pool’s gain intervals hold together at 95%. Kernels are compared with Welch’s interval.
                <li>Latency, faults, page tables, CPU time and each step of the warm-up are medians of the rounds. Faults,
                page tables and CPU time are those of the server’s own processes. Other CPU is the share of the node’s CPU
                time that was stolen or went to other work, in the most disturbed run.
                <li>A penalty is a gain of at least {} whose interval lies above 1×. NoPenalty needs every interval to
                lie below {}. A collapse is a penalty with at least {} of active backends in SpinDelay on base pages,
                overall and in most rounds, and far fewer on huge pages.
                </ul></section>
                <section><h2>Limits</h2><ul>
                <li><b>Few cores show the page-fault penalty, but not the spinlock collapse.</b> That needs many cores, far
                more clients than cores, and a very large, cold buffer pool. The published run had 96 vCPUs and 1,024 clients.
                <li>A gap between page sizes on one node is no proof of a preemption effect. Only a comparison of kernels
                in different preemption modes on like hardware can show one.
                <li>One node stands for each pool, and the intervals cover the noise between its runs, not the differences
                between nodes. Runs start cold, so a server that has long been warm may gain less.
                </ul></section>
                """,
                        Figures.ratio(Judgement.GAP_THAT_MATTERS),
                        Figures.ratio(Judgement.GAP_THAT_MATTERS),
                        Math.round(100 * Judgement.COLLAPSE_SPIN_SHARE) + "%");
    }
}
