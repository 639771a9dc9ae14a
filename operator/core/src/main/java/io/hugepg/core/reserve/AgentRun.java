package io.hugepg.core.reserve;

import java.time.Duration;

/** The agent's pod. There is at most one, as it always has the same name. */
public sealed interface AgentRun {
    /** That of its {@link AgentOrder}. */
    String id();

    record Running(String id, Duration age) implements AgentRun {}

    record Reported(String id, AgentReport report) implements AgentRun {}

    record Failed(String id, String cause) implements AgentRun {}
}
