package io.hugepg.controller.cluster;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.observed.ServerState;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ServerTimeoutsTest {
    private static final ServerState SILENT =
            new ServerState.Unreachable("the read timed out", ServerState.Symptom.BUSY);
    private static final ServerState BACK = new ServerState.Starting("it is back", ServerState.Stage.WORKING);

    private final ServerTimeouts patience = new ServerTimeouts(Duration.ofDays(1), Duration.ofMillis(1));

    @Test
    void aServerThatWasSilentIsNotWaitedForAndIsAskedOnceAtATime() {
        patience.await("a", () -> completedFuture(SILENT)).join();

        assertThat(patience.await("a", CompletableFuture::new).join()).isEqualTo(SILENT);
        assertThat(patience.await("a", () -> completedFuture(BACK)).join()).isEqualTo(SILENT);
        assertThat(patience.await("b", () -> completedFuture(BACK)).join()).isEqualTo(BACK);
    }

    @Test
    void aLateAnswerEarnsTheUsualWaitAgain() {
        patience.await("a", () -> completedFuture(SILENT)).join();
        CompletableFuture<ServerState> late = new CompletableFuture<>();
        patience.await("a", () -> late).join();
        late.complete(BACK);

        CompletableFuture<ServerState> slow = new CompletableFuture<>();
        CompletableFuture<ServerState> answer = patience.await("a", () -> slow);
        // Outlasts a glance that would have begun before it.
        new ServerTimeouts(Duration.ofMillis(50), Duration.ZERO)
                .await("b", CompletableFuture::new)
                .join();
        slow.complete(BACK);

        assertThat(answer.join()).isEqualTo(BACK);
    }

    @Test
    void aServerThatNeverAnswersIsUnreachable() {
        ServerTimeouts brief = new ServerTimeouts(Duration.ofMillis(1), Duration.ZERO);

        assertThat(brief.await("a", CompletableFuture::new).join())
                .isEqualTo(new ServerState.Unreachable("it timed out", ServerState.Symptom.BUSY));
    }
}
