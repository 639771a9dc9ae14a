package io.hugepg.core.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.settings.Problem;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputTest {
    private static final Repository VOLUME = new Repository(null, "claim", "/", null);

    private final List<Problem> problems = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-01-02T15:04:00Z",
                " 2026-01-02 15:04 utc",
                "2026-01-02t15:04:00.0z",
                "2026-01-02 16:04:00+01",
                "2026-01-02 20:34:00 +0530",
                "2026-01-02T10:04-05:00"
            })
    void aTimeMeansTheSameHoweverItIsTyped(String typed) {
        assertThat(Source.read(VOLUME, null, null, typed, problems::add).time())
                .isEqualTo("2026-01-02 15:04:00.000000+00");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-01-02 15:04:05",
                "2026-01-02",
                "yesterday",
                "2026-02-30T00:00:00Z",
                "2026-01-02 15:04 CST",
                "2026-01-02T15:04+25:00"
            })
    void anAmbiguousTimeGetsTheForm(String typed) {
        Source.read(VOLUME, null, null, typed, problems::add);

        assertThat(problems).singleElement().asString().contains("spec.restore.time", "2026-01-02T15:04:05Z");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "@Weekly | 2026-01-04T00:00:00Z",
                "0  2 * * SUN | 2026-01-04T02:00:00Z",
                "0 2 ? * 7 | 2026-01-04T02:00:00Z",
                "*/15 * * * * | 2026-01-01T00:15:00Z",
                "0 0 29 feb * | 2028-02-29T00:00:00Z"
            })
    void aScheduleGivesItsNextTime(String typed, Instant next) {
        assertThat(Schedule.after(Schedule.read("field", typed, problems::add), Instant.parse("2026-01-01T00:00:00Z")))
                .contains(next);
        assertThat(problems).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "daily", "0 0 2 * * *", "61 * * * *", "0 0 30 2 *", "*/0 * * * *", "TZ=CET 0 2 * * *"})
    void aBadScheduleIsRefused(String typed) {
        Schedule.read("field", typed, problems::add);

        assertThat(problems).hasSize(1);
    }

    @Test
    void aLocationIsTheSameHoweverItIsTypedAndCannotLeaveItsVolume() {
        assertThat(bucket("s3://backups/", "HTTPS://Store:443/")).isEqualTo(bucket("backups", "store"));
        assertThat(Repository.readPath("path", "a//b/", problems::add)).isEqualTo("/a/b");
        assertThat(problems).isEmpty();

        bucket("backups/folder", "http://store");
        Repository.readPath("path", "../../pgdata", problems::add);
        Repository.readPath("path", "a\nb=c", problems::add);
        assertThat(problems).extracting(Problem::field).containsExactly("s3.bucket", "s3.endpoint", "path", "path");
    }

    @Test
    void anErrorNeverRepeatsARequestsHeaders() {
        Trouble trouble = Trouble.of(
                "P00  ERROR: [039]: HTTP request failed with 403 (Forbidden):\n*** Request Headers ***:\nauthorization: key");

        assertThat(trouble)
                .isEqualTo(new Trouble(Trouble.Cause.CREDENTIALS, "HTTP request failed with 403 (Forbidden)"));
    }

    private Repository.Bucket bucket(String name, String endpoint) {
        return Repository.Bucket.read(
                "s3",
                new Repository.Bucket(name, endpoint, "", true, Repository.Keys.SECRET, "keys", null),
                problems::add);
    }
}
