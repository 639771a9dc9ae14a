package io.hugepg.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The two hangs that the pod's own guard must end, which a random run may not happen to try. */
@Tag("faults")
class HangsIT {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void aFrozenPatroniIsFencedBeforeItsLockExpiresAndAFrozenPostmasterIsEnded() {
        Cluster async = sandbox.cluster("async", "instances: 2\ndurability: Asynchronous\nstorage: {size: 1Gi}");
        Cluster single = sandbox.cluster("single", "storage: {size: 1Gi}");
        List<Cluster> both = List.of(async.awaitReady(), single.awaitReady());
        Clients clients = Clients.start(sandbox, both);
        clients.awaitProgress(both);
        LabInstance frozen = async.primary();

        List.of(
                        ProcessFaults.freezePatroni(new Victim(async, true, 0, new Random(0))),
                        ProcessFaults.freezePostmaster(new Victim(single, true, 0, new Random(0))))
                .forEach(Fault.Cure::run);

        both.forEach(FaultRun::settle);
        clients.awaitProgress(both);
        assertThat(lastWords(frozen)).contains("Patroni has stood still");
        assertThat(lastWords(single.primary())).contains("has not answered a new connection");
        assertThat(new Commits(clients.commits().get("async")).overlapping()).isEmpty();
    }

    private String lastWords(LabInstance instance) {
        return sandbox.kubectl("logs", "--previous", "--tail=5", instance.podName())
                .ok();
    }
}
