package io.hugepg.core.benchmark.verdict;

import io.hugepg.core.benchmark.Arm;
import io.hugepg.core.benchmark.Machine;
import io.hugepg.core.benchmark.Measurement;
import io.hugepg.core.benchmark.Method;
import io.hugepg.core.benchmark.PoolResult;
import io.hugepg.core.benchmark.Profile;
import io.hugepg.core.benchmark.Run;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.PageSize;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Builds a synthetic pool result. Its first arm is on base pages. */
final class Pool {
    private static final List<PageSize> SIZES = List.of(PageSize.KI_4, PageSize.MI_2, PageSize.GI_1);

    private final String name;
    private final List<Arm> arms = new ArrayList<>();
    String instanceType = "m8g.24xlarge";
    String cpu = "Neoverse-V2";
    String kernel = "6.12.0";
    String preemption = "none";
    String thp = "never";
    String postgres = "17.6";
    int cores = 96;
    int memoryGi = 384;
    int clients = 1024;
    int buffersGi = 96;

    Pool(String name) {
        this.name = name;
    }

    /** Seven runs within 1% of {@code tps}. */
    static double[] steady(double tps) {
        return DoubleStream.of(1, 1.01, 0.99, 1, 1.01, 0.99, 1)
                .map(factor -> factor * tps)
                .toArray();
    }

    Pool on(String release, String mode) {
        kernel = release;
        preemption = mode;
        return this;
    }

    Pool arm(double... tps) {
        return spinning(1000, 0, tps);
    }

    /** The samples are those of each run. */
    Pool spinning(long active, long spin, double... tps) {
        return add(IntStream.range(0, tps.length)
                .mapToObj(i -> run(i, tps[i], active, spin))
                .toList());
    }

    Pool add(List<Run> runs) {
        arms.add(new Arm(SIZES.get(arms.size()), !arms.isEmpty(), runs, null));
        return this;
    }

    Pool voided(String why) {
        arms.add(new Arm(SIZES.get(arms.size()), !arms.isEmpty(), List.of(), why));
        return this;
    }

    static Run run(int round, double tps, long active, long spin) {
        return run(round, tps, active, spin, 0.01);
    }

    static Run run(int round, double tps, long active, long spin, double otherCpu) {
        return new Run(
                round,
                tps,
                List.of(tps / 2, tps),
                new Run.Latency(1, 2, tps),
                3,
                Bytes.mebi(57),
                4,
                5,
                active,
                spin,
                otherCpu);
    }

    PoolResult result() {
        return new PoolResult.Measured(
                name,
                new Measurement(
                        new Machine(
                                "node",
                                instanceType,
                                kernel,
                                preemption,
                                thp,
                                cpu,
                                cores,
                                Bytes.gibi(memoryGi),
                                postgres),
                        new Method(
                                Profile.Published,
                                "simple-update",
                                Bytes.gibi(buffersGi * memoryGi / 384),
                                8470,
                                clients,
                                96,
                                1200,
                                7,
                                List.of(),
                                Map.of(),
                                null),
                        arms));
    }

    Judgement judge() {
        return Judgement.of(result());
    }
}
