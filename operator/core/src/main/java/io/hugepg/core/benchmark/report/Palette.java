package io.hugepg.core.benchmark.report;

import io.hugepg.core.benchmark.verdict.ArmSummary;
import io.hugepg.core.benchmark.verdict.Judgement;
import io.hugepg.core.memory.PageSize;
import java.util.List;

/** Gives a page size the same colour and dashes throughout a report. */
record Palette(List<PageSize> hugeSizes) {
    private static final int HUGE_COLOURS = 4;

    static Palette of(List<Judgement> judgements) {
        return new Palette(judgements.stream()
                .flatMap(judgement -> judgement.arms().stream())
                .filter(ArmSummary::huge)
                .map(ArmSummary::pageSize)
                .distinct()
                .sorted()
                .toList());
    }

    String cssClass(ArmSummary arm) {
        return "a" + (arm.huge() ? 1 + hugeSizes.indexOf(arm.pageSize()) % HUGE_COLOURS : 0);
    }
}
