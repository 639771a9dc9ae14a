package io.hugepg.controller.reserve;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.memory.PageSize;
import io.hugepg.core.reserve.AgentOrder;
import io.hugepg.core.reserve.AgentReport;
import io.hugepg.core.reserve.NodeChange;
import io.hugepg.core.reserve.PoolLedger;
import io.hugepg.core.status.Reason;
import io.hugepg.kube.Json;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PoolLedgerFormatTest {
    @Test
    void aLedgerInTheMiddleOfAChangeIsReadBack() {
        var report = new AgentReport(AgentReport.Result.INSPECTED, 10, 2, 4, 0, 0, 1L << 30, "kubelet", false);
        var entry = new PoolLedger.Entry(
                "db-1",
                PageSize.MI_2,
                "db",
                "boot",
                6,
                new PoolLedger.Idle(1, 2),
                new PoolLedger.Setback(Reason.PartialGrant, "few", "try", 1, 9));
        var ledger = new PoolLedger(
                Map.of("db-1/2Mi", entry),
                new NodeChange(
                        "db-1",
                        PageSize.MI_2,
                        "boot",
                        NodeChange.Phase.Fencing,
                        5,
                        1,
                        2,
                        report,
                        new AgentOrder.Resize(10, 20, 11, 4, 10)),
                new PoolLedger.Halt("db-2", PageSize.GI_1, "down", true, Map.of("db", "")));

        assertThat(Json.readStrictly(Json.tree(ledger), PoolLedger.class)).contains(ledger);
    }
}
