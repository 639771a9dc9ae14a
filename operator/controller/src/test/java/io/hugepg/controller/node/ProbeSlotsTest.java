package io.hugepg.controller.node;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ProbeSlotsTest {
    @Test
    void nodesBeyondTheLimitWaitAndUrgentOnesGoFirst() {
        Wakeups wakeups = new Wakeups();
        ProbeSlots slots = new ProbeSlots(1, wakeups);
        assertThat(slots.acquire("a", false)).isTrue();
        assertThat(slots.acquire("routine", false)).isFalse();
        assertThat(slots.acquire("urgent", true)).isFalse();
        slots.callNext();
        assertThat(wakeups.drain()).isEmpty();

        slots.release("a");
        slots.callNext();
        assertThat(wakeups.drain()).containsExactly("urgent");

        // It never took its turn, which must not strand the rest.
        slots.callNext();
        assertThat(wakeups.drain()).containsExactly("routine");
    }
}
