package io.hugepg.core.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StartupLogTest {
    private static final String NO_PAGES =
            "2026-01-01 00:00:00 UTC [40] FATAL:  could not map anonymous shared memory:" + " Cannot allocate memory\n";
    private static final String STARTING = "2026-01-01 00:00:02 UTC [44] LOG:  starting PostgreSQL 17.6\n";

    @Test
    void namesMissingPages() {
        assertThat(StartupLog.failure(NO_PAGES)).map(Server.Failing::fault).contains(Server.Fault.PAGES_UNAVAILABLE);
    }

    @Test
    void forgetsMissingPagesOnceTheSegmentIsMapped() {
        assertThat(StartupLog.failure(NO_PAGES + STARTING)).isEmpty();
    }

    @Test
    void quotesNoLineThatMayHoldAUsersData() {
        assertThat(StartupLog.failure("FATAL:  password authentication failed for user \"hunter2\"\n"))
                .isEmpty();
    }
}
