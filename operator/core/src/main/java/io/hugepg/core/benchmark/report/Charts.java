package io.hugepg.core.benchmark.report;

import io.hugepg.core.benchmark.verdict.ArmSummary;
import io.hugepg.core.benchmark.verdict.ConfidenceInterval;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** The charts of one pool. Each starts at zero and labels its arms, so none relies on colour. */
record Charts(List<ArmSummary> arms, Palette palette) {
    private static final int WIDTH = 250;
    private static final int TOP = 20;
    private static final int FLOOR = 140;
    private static final int AXIS = 38;

    Html throughput() {
        return columns(
                "Throughput",
                "tps, with 95% intervals",
                ArmSummary::tps,
                arm -> Figures.number(arm.tps().value()));
    }

    Html faults() {
        return columns(
                "Minor faults",
                "per transaction",
                exact(ArmSummary::faultsPerTransaction),
                arm -> Figures.number(arm.faultsPerTransaction()));
    }

    Html pageTables() {
        return columns(
                "Page tables",
                "of the server’s processes",
                exact(arm -> (double) arm.pageTables().value()),
                arm -> Figures.size(arm.pageTables()));
    }

    Html warmUp(int seconds) {
        double peak = max(arms.stream().flatMap(arm -> arm.warmUp().stream()).mapToDouble(tps -> tps));
        double step = roundStep(peak / 4);
        int lines = (int) Math.ceil(peak / step);
        Html plot = new Html();
        for (int line = 0; line <= lines; line++) {
            double y = y(line, lines);
            plot.add("<path class=grid d='M{} {}H{}'/>", AXIS, y, WIDTH);
            plot.add("<text class=end x={} y={}>{}</text>", AXIS - 5, y + 4, Figures.tick(line * step));
        }
        plot.add("<text x={} y=157>0</text><text class=end x={} y=157>{} s</text>", AXIS, WIDTH, seconds);
        double slot = (WIDTH - AXIS) / (double) arms.size();
        for (int i = 0; i < arms.size(); i++) {
            ArmSummary arm = arms.get(i);
            double x = AXIS + i * slot;
            plot.add(
                    "<path class='line {}' d='M{} 6h17{}'/><text class=start x={} y=10>{}</text>",
                    palette.cssClass(arm),
                    x,
                    curve(arm.warmUp(), lines * step),
                    x + 21,
                    arm.pageSize());
        }
        return figure("Warm-up", "tps from a cold start", plot);
    }

    /** Each point stands in the middle of the time that it covers. */
    private static Html curve(List<Double> steps, double top) {
        Html path = new Html();
        for (int i = 0; i < steps.size(); i++) {
            double x = AXIS + (WIDTH - AXIS) * (i + 0.5) / steps.size();
            path.add(i == 0 ? "M{} {}" : " {} {}", x, Math.round(y(steps.get(i), top)));
        }
        return steps.size() == 1 ? path.add("h1") : path;
    }

    private Html columns(
            String title,
            String unit,
            Function<ArmSummary, ConfidenceInterval> figure,
            Function<ArmSummary, String> label) {
        // An interval from two rounds can be vast; it is cut off rather than left to flatten the columns.
        double top = max(arms.stream().map(figure).mapToDouble(each -> Math.min(each.high(), 2 * each.value())));
        double slot = WIDTH / (double) arms.size();
        long half = Math.round(Math.min(24, slot * 0.32));
        Html plot = new Html().add("<path class=grid d='M0 {}H{}'/>", FLOOR, WIDTH);
        for (int i = 0; i < arms.size(); i++) {
            ArmSummary arm = arms.get(i);
            ConfidenceInterval estimate = figure.apply(arm);
            long x = Math.round((i + 0.5) * slot);
            double high = Math.min(FLOOR - 1, y(estimate.high(), top));
            plot.add(
                    "<path class={} d='M{} {}V{}h{}V{}'/>",
                    palette.cssClass(arm),
                    x - half,
                    FLOOR,
                    Math.min(FLOOR - 1, y(estimate.value(), top)),
                    2 * half,
                    FLOOR);
            if (estimate.low() < estimate.high()) {
                plot.add(
                        estimate.high() > top
                                ? "<path class=ci d='M{} {}h10h-5V{}'/>"
                                : "<path class=ci d='M{} {}h10h-5V{}h-5h10'/>",
                        x - 5,
                        y(estimate.low(), top),
                        high);
            }
            plot.add("<text class=v x={} y={}>{}</text>", x, Math.round(high - 6), label.apply(arm));
            plot.add("<text x={} y=157>{}</text>", x, arm.pageSize());
        }
        return figure(title, unit, plot);
    }

    private static Html figure(String title, String unit, Html plot) {
        return new Html()
                .add(
                        "<figure><figcaption><b>{}</b> {}</figcaption><svg viewBox='0 0 {} 162' role=img aria-label='{}'>{}</svg></figure>",
                        title,
                        unit,
                        WIDTH,
                        title,
                        plot);
    }

    private static Function<ArmSummary, ConfidenceInterval> exact(ToDoubleFunction<ArmSummary> figure) {
        return arm -> {
            double value = figure.applyAsDouble(arm);
            return new ConfidenceInterval(value, value, value);
        };
    }

    private static double y(double value, double top) {
        return FLOOR - (FLOOR - TOP) * (value > 0 ? Math.min(1, value / top) : 0);
    }

    private static double max(DoubleStream values) {
        return values.filter(value -> value > 1e-9 && value < 1e18).max().orElse(1);
    }

    private static double roundStep(double least) {
        double power = Math.pow(10, Math.floor(Math.log10(least)));
        return DoubleStream.of(1, 2, 5)
                .map(factor -> factor * power)
                .filter(step -> step >= least)
                .findFirst()
                .orElse(10 * power);
    }
}
