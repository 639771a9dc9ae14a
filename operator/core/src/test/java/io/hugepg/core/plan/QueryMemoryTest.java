package io.hugepg.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.memory.Resources;
import io.hugepg.core.placement.SiteBuilder;
import io.hugepg.core.plan.step.Plan;
import io.hugepg.core.settings.Derived;
import io.hugepg.core.settings.QueryMemory;
import io.hugepg.core.settings.Settings;
import io.hugepg.core.settings.SizedDefaults;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the pods get for their queries, and from their size. */
class QueryMemoryTest extends PlacedByHand {
    @Test
    void theRoundingOfALargePageGoesToParallelQueriesAndCostsNoPage() {
        site = SiteBuilder.site("ns").node("a").pages(PageSize.GI_1, 4).build();

        PodShape shape = shape();

        assertThat(shape.pages()).isEqualTo(new HugePages(PageSize.GI_1, 1));
        assertThat(shape.pages().total().minus(shape.segment())).isBetween(Bytes.mebi(16), Bytes.mebi(17));
        assertThat(QueryMemory.parallel(shape.settings()).orElseThrow()).isGreaterThan(Bytes.mebi(600));
    }

    @Test
    void aLargeWorkMemGetsMorePagesOnlyIfEveryInstanceCanHaveThem() {
        long needed = shape().pages().count();
        spec.parameters.put("work_mem", "64MB");
        spec.instances = 2;

        site = SiteBuilder.site("ns")
                .node("a")
                .pages(PageSize.MI_2, 2 * needed + 32)
                .build();
        assertThat(sized().ledger().members().values())
                .extracting(member -> member.shape().pages().count())
                .containsExactly(needed, needed);

        site = SiteBuilder.site("ns")
                .node("a")
                .pages(PageSize.MI_2, 2 * needed + 64)
                .build();
        Plan plan = pass();
        assertThat(plan.ledger().members().values()).hasSize(2).allSatisfy(member -> {
            assertThat(member.shape().settings()).containsEntry(QueryMemory.PARALLEL, "64MB");
            assertThat(member.shape().pages())
                    .isEqualTo(new HugePages(PageSize.MI_2, needed + 32))
                    .isEqualTo(plan.goal().orElseThrow().shape().pages());
        });
    }

    @Test
    void raisingWorkMemReplacesNoPod() {
        sized();
        PodShape before = run().ledger().member("db-1").shape();
        spec.parameters.put("work_mem", "64MB");

        Plan plan = sized();

        assertThat(plan.ledger().member("db-1").shape()).isEqualTo(before);
        assertThat(plan.ledger().config().reloadable()).containsEntry("work_mem", "64MB");
    }

    @ParameterizedTest
    @CsvSource({"AUTO, 2048, true, 432", "AUTO, 1024, false, 0", "ENABLED, 1024, true, 432", "DISABLED, 2048, false, 0"
    })
    void transparentPagesComeWithRoomForTheirRounding(QueryMemory.Mode mode, long limit, boolean on, long added) {
        spec.queryMemory = mode;
        spec.memoryLimit = Optional.of(Bytes.mebi(limit));

        PodShape shape = shape();

        assertThat(shape.settings().containsKey(QueryMemory.TRANSPARENT)).isEqualTo(on);
        assertThat(shape.footprint().request("memory"))
                .isEqualTo(Bytes.mebi(limit + added).value());
        assertThat(shape.footprint().limits())
                .containsEntry(
                        "memory",
                        Bytes.mebi(limit + added).plus(shape.pages().total()).value());
    }

    @Test
    void theUsersOwnValuesWin() {
        site = SiteBuilder.site("ns").node("a").pages(PageSize.GI_1, 4).build();
        spec.memoryLimit = Optional.of(Bytes.gibi(16));
        spec.parameters.putAll(
                Map.of(QueryMemory.PARALLEL, "0", "maintenance_work_mem", "10MB", "wal_compression", "off"));

        assertThat(QueryMemory.parallel(shape().settings())).isEmpty();
        assertThat(pass().ledger().config().reloadable())
                .containsEntry("maintenance_work_mem", "10MB")
                .containsEntry("wal_compression", "off")
                .containsEntry("effective_cache_size", "8448MB");
    }

    @Test
    void maintenanceMemoryRisesOnlyOnceEveryPodHasTheMemory() {
        spec.memoryLimit = Optional.of(Bytes.gibi(2));
        sized();
        run();
        spec.memoryLimit = Optional.of(Bytes.gibi(32));

        assertThat(sized().ledger().config().reloadable()).containsEntry("maintenance_work_mem", "128MB");
        assertThat(run().ledger().config().reloadable()).containsEntry("maintenance_work_mem", "2GB");
    }

    @Test
    void noDefaultRisksTheMemoryLimitOrTheVolume() {
        Random random = new Random(1);
        for (int i = 0; i < 500; i++) {
            Bytes memory = Bytes.mebi(128L + random.nextInt(1 << (7 + random.nextInt(13))));
            Bytes volume = Bytes.mebi(512L + random.nextInt(1 << (9 + random.nextInt(15))));
            int workers = 1 + random.nextInt(20);
            Map<String, String> typed = new HashMap<>(Map.of("autovacuum_max_workers", "" + workers));
            if (random.nextBoolean()) {
                typed.put("max_wal_size", 1 + random.nextInt(500) + "GB");
            }
            Settings settings = Settings.read(typed, List.of(), Optional.of(memory), 1, problem -> {})
                    .onVolumeOf(volume);
            Resources resources =
                    new Resources(Map.of(), Map.of("memory", memory.value(), "cpu", 100L + random.nextInt(100_000)));
            for (Derived derived : SizedDefaults.of(settings, resources, volume, Optional.empty())) {
                long number = Long.parseLong("0" + derived.value().replaceAll("\\D", ""));
                long bytes = number << (derived.value().endsWith("GB") ? 30 : 20);
                switch (derived.name()) {
                    case "maintenance_work_mem" -> assertThat(bytes * workers).isLessThanOrEqualTo(memory.value() / 4);
                    case "min_wal_size", "max_wal_size" ->
                        assertThat(bytes).isPositive().isLessThanOrEqualTo(volume.value() / 4);
                    case "max_parallel_workers" -> assertThat(number).isBetween(1L, 8L);
                    default -> assertThat(typed).doesNotContainKey(derived.name());
                }
            }
        }
    }

    private PodShape shape() {
        return sized().ledger().member("db-1").shape();
    }
}
