package io.hugepg.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.observed.Instance;
import io.hugepg.core.placement.NodeSelector;
import io.hugepg.core.spec.VolumeSettings;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A replica whose WAL volume is gone. */
class LostWalVolumeTest extends PlacedByHand {
    @ParameterizedTest
    @CsvSource({"PRESENT, false, true", "PRESENT, true, true", "NONE, false, true", "NONE, true, false"})
    void itIsRebuiltUnlessItsOldWalClaimIsOnlyTheLastOfARebuildToGo(
            Instance.Volume data, boolean walDeleting, boolean rebuilt) {
        spec.volumes = new VolumeSettings(null, spec.storage, null);
        runTwo();
        Instance replica = instances.get("db-2");

        instances.put(
                "db-2",
                new Instance(
                        "db-2",
                        Optional.of(claim(data, false)),
                        replica.template(),
                        Optional.empty(),
                        Optional.of(claim(Instance.Volume.DELETED, walDeleting))));

        assertThat(pass().ledger().operations().discards("db-2", "claim")).isEqualTo(rebuilt);
    }

    private Instance.Claim claim(Instance.Volume volume, boolean deleting) {
        return new Instance.Claim(
                "claim",
                spec.storage,
                spec.storage.size(),
                volume,
                deleting,
                NodeSelector.named("b"),
                Optional.empty());
    }
}
