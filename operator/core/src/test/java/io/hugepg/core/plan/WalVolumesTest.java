package io.hugepg.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.PodReport;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.plan.volume.WalVolumes;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.PodExtras;
import io.hugepg.core.spec.RunAs;
import io.hugepg.core.spec.VolumeSettings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A single instance that is given a WAL volume. */
class WalVolumesTest extends PlacedByHand {
    @BeforeEach
    void start() {
        spec.parameters.put("max_wal_size", "1GB");
        sized();
        run();
        spec.parameters.put("max_wal_size", "20GB");
        spec.volumes = new VolumeSettings(null, new ClusterSpec.Storage(Bytes.gibi(100), ""), null);
        spec.pod = new PodExtras("{}", List.of(), RunAs.POSTGRES, true);
        sized();
        start("db-1", REPLICA);
    }

    @Test
    void theLimitsOfTheNewVolumeWaitUntilTheWalIsOnIt() {
        assertThat(ledger.orElseThrow().config().reloadable()).containsEntry("max_wal_size", "1GB");
        assertThat(run().ledger().config().reloadable()).containsEntry("max_wal_size", "20GB");
    }

    @Test
    void aVolumeThatNeverAttachedIsLeftOutOfThePodThatIsPutBack() {
        Ledger putBack = failAs(new ServerState.Starting("waiting", ServerState.Stage.NO_CONTAINER));

        assertThat(WalVolumes.mounted(putBack, "db-1")).isFalse();
    }

    @Test
    void aVolumeThatMayHoldTheWalStaysInThePodThatIsPutBackAndANewSizeTriesAgain() {
        Ledger putBack = failAs(new ServerState.Failing(ServerState.Fault.OTHER, "it ended"));

        assertThat(WalVolumes.mounted(putBack, "db-1")).isTrue();
        spec.volumes = spec.volumes.withWal(new ClusterSpec.Storage(Bytes.gibi(200), ""));
        assertThat(pass().ledger().changes().halt()).isNull();
    }

    private Ledger failAs(ServerState server) {
        Instance instance = instances.get("db-1");
        var pod = new Instance.Pod(
                "new",
                instance.template().orElseThrow(),
                Duration.ofHours(1),
                Optional.of("a"),
                Optional.empty(),
                false,
                false,
                server,
                PodReport.NOTHING);
        instances.put(
                "db-1",
                new Instance("db-1", instance.claim(), instance.template(), Optional.of(pod), instance.claim()));
        Ledger next = pass().ledger();
        assertThat(next.changes().halt()).isNotNull();
        assertThat(next.member("db-1").shape().extrasOrNone().walVolume()).isFalse();
        return next;
    }
}
