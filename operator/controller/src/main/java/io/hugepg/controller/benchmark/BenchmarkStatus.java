package io.hugepg.controller.benchmark;

import io.hugepg.api.HugePageBenchmark;
import io.hugepg.api.HugePageBenchmarkSpec;
import io.hugepg.api.HugePageBenchmarkStatus;
import io.hugepg.core.benchmark.Machine;
import io.hugepg.core.benchmark.campaign.BenchmarkProgress;
import io.hugepg.core.benchmark.verdict.ArmSummary;
import io.hugepg.core.benchmark.verdict.ConfidenceInterval;
import io.hugepg.core.benchmark.verdict.KernelEffect;
import io.hugepg.core.status.StatusCondition;
import io.hugepg.kube.Conditions;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Renders a benchmark's standing as its status. */
final class BenchmarkStatus {
    private static final MathContext SHOWN = new MathContext(3);

    private BenchmarkStatus() {}

    static HugePageBenchmarkStatus of(
            HugePageBenchmark benchmark, BenchmarkProgress standing, @Nullable String report) {
        Optional<HugePageBenchmarkSpec.Threshold> threshold =
                Optional.ofNullable(benchmark.getSpec().threshold());
        List<StatusCondition> findings = standing.findings(
                given(threshold.map(HugePageBenchmarkSpec.Threshold::minKernelRatio)),
                given(threshold.map(HugePageBenchmarkSpec.Threshold::minBasePageRatio)));
        long generation = benchmark.getMetadata().getGeneration();
        return new HugePageBenchmarkStatus(
                generation,
                standing.progress(),
                standing.summary(),
                report,
                standing.lines().stream().map(BenchmarkStatus::pool).toList(),
                standing.effects().stream().map(BenchmarkStatus::comparison).toList(),
                Conditions.of(findings, benchmark.getStatus().conditions(), generation));
    }

    /** The status as it is, with other conditions and their message as its summary. */
    static HugePageBenchmarkStatus interrupted(HugePageBenchmark benchmark, List<StatusCondition> findings) {
        HugePageBenchmarkStatus old = benchmark.getStatus();
        long generation = benchmark.getMetadata().getGeneration();
        return new HugePageBenchmarkStatus(
                generation,
                old.progress(),
                findings.get(0).message(),
                old.report(),
                old.pools(),
                old.comparisons(),
                Conditions.of(findings, old.conditions(), generation));
    }

    private static OptionalDouble given(Optional<Double> value) {
        return value.map(OptionalDouble::of).orElse(OptionalDouble.empty());
    }

    private static HugePageBenchmarkStatus.Pool pool(BenchmarkProgress.Line line) {
        return new HugePageBenchmarkStatus.Pool(
                line.pool(),
                line.phase(),
                line.judgement().map(judgement -> judgement.verdict().name()).orElse(null),
                line.message(),
                line.percentDone().orElse(null),
                line.machine().map(BenchmarkStatus::machine).orElse(null),
                line.judgement()
                        .map(judgement -> judgement.arms().stream()
                                .map(BenchmarkStatus::arm)
                                .toList())
                        .orElse(null));
    }

    private static HugePageBenchmarkStatus.Machine machine(Machine machine) {
        return new HugePageBenchmarkStatus.Machine(
                machine.node(),
                machine.kernel(),
                machine.preemption(),
                machine.sharedMemoryThp(),
                machine.cpuModel(),
                machine.cores(),
                machine.postgres());
    }

    private static HugePageBenchmarkStatus.Arm arm(ArmSummary arm) {
        return new HugePageBenchmarkStatus.Arm(
                arm.pageSize().toString(),
                Math.round(arm.tps().value()),
                Math.round(arm.tps().low()),
                Math.round(arm.tps().high()),
                arm.gain().map(BenchmarkStatus::ratio).orElse(null),
                shown(arm.latency().p50()),
                shown(arm.latency().p95()),
                shown(arm.latency().p99()),
                shown(arm.faultsPerTransaction()),
                arm.pageTables().value(),
                shown(arm.userCpuSeconds()),
                shown(arm.systemCpuSeconds()),
                shown(arm.spinShare()),
                arm.spinSamples(),
                arm.activeSamples(),
                arm.otherCpuShare().map(BenchmarkStatus::shown).orElse(null));
    }

    private static HugePageBenchmarkStatus.Comparison comparison(KernelEffect effect) {
        return new HugePageBenchmarkStatus.Comparison(
                effect.pool(),
                effect.baseline(),
                ratio(effect.onBasePages()),
                effect.onHugePages().map(BenchmarkStatus::ratio).orElse(null),
                effect.preemptionRegression(),
                effect.explanation());
    }

    private static HugePageBenchmarkStatus.Ratio ratio(ConfidenceInterval estimate) {
        return new HugePageBenchmarkStatus.Ratio(
                shown(estimate.value()), shown(estimate.low()), shown(estimate.high()));
    }

    private static double shown(double value) {
        return BigDecimal.valueOf(Math.min(value, Float.MAX_VALUE)).round(SHOWN).doubleValue();
    }
}
