package io.hugepg.core.benchmark.report;

import io.hugepg.core.benchmark.verdict.ConfidenceInterval;
import java.util.List;

/** Ratios with their intervals against a line at 1×, on a logarithmic scale that the rows of a table share. */
record RatioPlot(double least, double most) {
    private static final int LEFT = 44;
    private static final int RIGHT = 196;
    private static final int ROW = 19;

    record Row(String label, String cssClass, ConfidenceInterval ratio) {}

    static RatioPlot spanning(List<ConfidenceInterval> ratios) {
        double least = 0.9;
        double most = 1.1;
        for (ConfidenceInterval ratio : ratios) {
            least = Math.min(least, Math.max(ratio.low(), ratio.value() / 2));
            most = Math.max(most, Math.min(ratio.high(), ratio.value() * 2));
        }
        return new RatioPlot(least / 1.05, most * 1.05);
    }

    Html draw(List<Row> rows) {
        Html svg = new Html();
        if (rows.isEmpty()) {
            return svg;
        }
        int height = ROW * rows.size() + 2;
        svg.add("<svg width=250 height={} role=img aria-label='", height);
        rows.forEach(
                row -> svg.add("{} {} ", row.label(), Figures.ratio(row.ratio().value())));
        svg.add("'><path class=one d='M{} 0V{}'/>", x(1), height);
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            ConfidenceInterval ratio = row.ratio();
            int y = 10 + ROW * i;
            svg.add("<text class=start y={}>{}</text>", y + 4, row.label());
            svg.add(
                    "<g class={}><path class=span d='M{} {}H{}'/><circle cx={} cy={} r=4.5 /></g>",
                    row.cssClass(),
                    x(ratio.low()),
                    y,
                    x(ratio.high()),
                    x(ratio.value()),
                    y);
            svg.add("<text class='v end' x=249 y={}>{}</text>", y + 4, Figures.ratio(ratio.value()));
        }
        return svg.add("</svg>");
    }

    private double x(double ratio) {
        double place = Math.log(ratio / least) / Math.log(most / least);
        return LEFT + (RIGHT - LEFT) * Math.max(0, Math.min(1, place));
    }
}
