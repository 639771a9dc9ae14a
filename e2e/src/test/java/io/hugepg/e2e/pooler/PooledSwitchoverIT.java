package io.hugepg.e2e.pooler;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.LabPooler;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.SteadyWriter;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The shortest proof of the pause. */
@Tag("ci")
@Tag("pooler")
class PooledSwitchoverIT {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void aClientThatNeverRetriesWritesThroughASwitchover() {
        Cluster shop = sandbox.example("pooler.yaml", "shop").awaitReady();
        SteadyWriter writer =
                SteadyWriter.start(new LabPooler(shop).client(), "prepared", "--protocol prepared --define rest=10");

        shop.switchOverTo(shop.replicas().get(0));

        writer.finish();
    }
}
