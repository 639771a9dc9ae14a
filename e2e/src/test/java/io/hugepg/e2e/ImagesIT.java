package io.hugepg.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Lab;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code operator/images/publish} pushes, as pulled back from a registry. arm64 runs under QEMU. */
@Tag("images")
class ImagesIT {
    @BeforeAll
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    static void publish() {
        Lab.host(Duration.ofHours(1), "e2e/lab", "publish").ok();
    }

    @ParameterizedTest
    @CsvSource({"amd64, x86_64", "arm64, aarch64"})
    void postgresServesWithItsExtensionsAndItsOtherProgramsStart(String architecture, String machine) {
        String out = run("postgres-" + architecture, """
            cd /tmp
            initdb -D data -U postgres --no-sync --locale en_US.UTF-8 --set huge_pages=off >/dev/null
            pg_ctl -D data -w -l log start -o '-c listen_addresses= -k /tmp -c shared_preload_libraries=pgaudit,pg_cron' >/dev/null
            psql -h /tmp -U postgres -XqAt -v ON_ERROR_STOP=1 -c 'create extension vector; create extension pg_cron; create extension pgaudit' \\
              -c "select version(), '[0,0]'::vector <-> '[3,4]'"
            pg_ctl -D data -w stop >/dev/null
            rm -r data log
            patroni --version; pgbackrest version; prometheus-postgres-exporter --version 2>&1; tini --version
            """);

        assertThat(out)
                .containsPattern("PostgreSQL 17.* on " + machine + "-.*\\|5\n")
                .contains("patroni 4.", "pgBackRest 2.", "linux/" + architecture, "tini version");
    }

    @ParameterizedTest
    @CsvSource({"amd64, amd64", "arm64, aarch64"})
    void theOperatorStartsAndAsksForItsConfiguration(String architecture, String javaName) {
        String out = run(
                "operator-" + architecture,
                "! java -Xshare:on -XshowSettings:properties -jar /opt/hugepg/quarkus-run.jar 2>&1");

        assertThat(out).contains("os.arch = " + javaName, "hugepg.postgres-image");
    }

    private static String run(String image, String script) {
        return Lab.feed(script, List.of("published", image)).ok();
    }
}
