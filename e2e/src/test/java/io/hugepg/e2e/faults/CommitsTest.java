package io.hugepg.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The checks of the fault run can fail. */
class CommitsTest {
    private final Commits failover = commits("db 10 11 old", "db 20 21 old", "db 30 31 new", "db 40 41 new");

    @Test
    void aCommitSentToTheOldPrimaryAfterTheNewOneAnsweredIsAnOverlap() {
        assertThat(failover.overlapping()).isEmpty();
        assertThat(commits("db 10 11 old", "db 30 31 new", "db 35 36 old").overlapping())
                .hasSize(2);
    }

    @Test
    void anAnswerThatWasOnlySlowToArriveIsNoOverlap() {
        assertThat(commits("db 10 11 old", "db 20 45 old", "db 30 31 new", "db 40 41 new")
                        .overlapping())
                .isEmpty();
    }

    @Test
    void onlyTheEndOfATermThatWasTakenOverIsLostToAFailover() {
        assertThat(failover.lost(Set.of(10L, 30L, 40L)))
                .extracting(Commit::sent)
                .containsExactly(20L);
        assertThat(failover.lostOutsideFailovers(Set.of(10L, 30L, 40L))).isEmpty();
        assertThat(failover.lostOutsideFailovers(Set.of(20L, 30L)))
                .extracting(Commit::sent)
                .containsExactly(10L, 40L);
    }

    private static Commits commits(String... lines) {
        return new Commits(Stream.of(lines).map(Commit::parse).toList());
    }
}
