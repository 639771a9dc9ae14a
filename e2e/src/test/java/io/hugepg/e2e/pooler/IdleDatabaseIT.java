package io.hugepg.e2e.pooler;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.LabPooler;
import io.hugepg.e2e.support.Sandbox;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** PgBouncer takes a database for idle if its first client signs in slowly, and would drop it with that client. */
@Tag("pooler")
class IdleDatabaseIT {
    /** It stalls between the request for its password and its answer. */
    private static final String SLOW_CLIENT = """
            python3 - <<'PYTHON'
            import select, time, psycopg2, psycopg2.extensions as polling
            session = psycopg2.connect(open("pooler-uri").read(), dbname="postgres", async_=True)
            def finish(pause):
                while (state := session.poll()) != polling.POLL_OK:
                    select.select(*(([session], []) if state == polling.POLL_READ else ([], [session])), [])
                    time.sleep(pause)
            finish(0.5)
            cursor = session.cursor()
            for _ in range(40):
                time.sleep(5)
                cursor.execute("select 'still here'")
                finish(0)
            print(cursor.fetchone()[0])
            PYTHON
            """;

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void aLoneClientOutlastsTheTimeAfterWhichAnIdleDatabaseIsDropped() {
        LabPooler pooler = new LabPooler(sandbox.cluster("shop", "storage: {size: 1Gi}\npooler: {instances: 1}")
                .awaitReady());
        assertThat(pooler.setting("autodb_idle_timeout")).containsExactly("180");

        assertThat(pooler.client().shell(SLOW_CLIENT).ok()).isEqualTo("still here");
    }
}
