package io.hugepg.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.PodReport;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.RunAs;
import io.hugepg.core.spec.VolumeSettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VolumeGrowthTest extends PlacedByHand {
    private static final long GI = 1L << 30;

    @BeforeEach
    void start() {
        spec.volumes = new VolumeSettings(Bytes.gibi(20), null, null);
        runTwo();
    }

    @ParameterizedTest
    @CsvSource({"10, 8, 0", "10, 9, 15", "10, 12, 18", "10, 15, 20", "500, 400, 0"})
    void everyVolumeGrowsWhenOneFillsUpToTheCeilingUnlessItsFileSystemIsShared(long size, long needed, long grown) {
        fill(size, needed);

        assertThat(growth())
                .isEqualTo(
                        grown == 0
                                ? List.of()
                                : List.of(
                                        new Step.GrowClaim("db-1", Bytes.gibi(grown)),
                                        new Step.GrowClaim("db-2", Bytes.gibi(grown))));
    }

    @Test
    void anOldReportAsksForNoSecondStepAndANewVolumeStartsAtTheGrownSize() {
        spec.storage = new ClusterSpec.Storage(Bytes.gibi(15), "");
        start("db-2", "b", REPLICA);
        spec.storage = new ClusterSpec.Storage(Bytes.gibi(10), "");
        fill(10, 9);

        assertThat(growth()).containsExactly(new Step.GrowClaim("db-1", Bytes.gibi(15)));
        assertThat(ledger.orElseThrow().storage().size()).isEqualTo(Bytes.gibi(15));
    }

    @Test
    void aVolumeThatIsStillGrowingAsksForNoFurtherStep() {
        fill(10, 13);
        Instance instance = instances.get("db-2");
        Instance.Claim old = instance.claim().orElseThrow();
        var growing = new Instance.Claim(
                old.uid(),
                new ClusterSpec.Storage(Bytes.gibi(15), ""),
                old.capacity(),
                old.volume(),
                false,
                old.reach(),
                old.mirror());
        instances.put("db-2", new Instance("db-2", Optional.of(growing), instance.template(), instance.pod()));

        assertThat(growth()).containsExactly(new Step.GrowClaim("db-1", Bytes.gibi(15)));
    }

    @Test
    void aRefusedSpecDoesNotStopTheGrowth() {
        spec.parameters.put("work_mem", "much");
        fill(10, 9);

        assertThat(growth()).hasSize(2);
    }

    @Test
    void dataStaysWithItsUserWhereThePlatformWouldAssignAnother() {
        assertThat(ledger.orElseThrow().usualIds(RunAs.ASSIGNED)).isEqualTo(RunAs.POSTGRES);
        assertThat(Ledger.open("new", false, ActionAnnotations.NONE).usualIds(RunAs.ASSIGNED))
                .isEqualTo(RunAs.ASSIGNED);
    }

    private void fill(long size, long needed) {
        report(
                "db-2",
                SampleReport.saying(it -> it.filling = Map.of("data", new PodReport.Filling(size * GI, needed * GI))));
    }

    private List<Step> growth() {
        return pass().steps().stream().filter(Step.GrowClaim.class::isInstance).toList();
    }
}
