package io.hugepg.core.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.status.Problem;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputTest {
    private static final Repository VOLUME = new Repository(null, "claim", "/", null, null, null);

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
        assertThat(RestoreSource.read(VOLUME, null, null, typed, problems::add).time())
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
        RestoreSource.read(VOLUME, null, null, typed, problems::add);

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
    @ValueSource(
            strings = {
                "",
                "daily",
                "0 0 2 * * *",
                "61 * * * *",
                "0 0 30 2 *",
                "*/0 * * * *",
                "TZ=CET",
                "TZ=CET TZ=CET 0 2 * * *"
            })
    void aBadScheduleIsRefused(String typed) {
        Schedule.read("field", typed, problems::add);

        assertThat(problems).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0  2 ? * SUN                   | 0 2 * * sun
            @Daily                         | 0 0 * * *
            cron_tz=europe/oslo  0 3 * * * | CRON_TZ=Europe/Oslo 0 3 * * *
            TZ="Asia/Calcutta" @daily      | CRON_TZ=Asia/Calcutta 0 0 * * *
            TZ=utc 0 3 * * *               | 0 3 * * *
            TZ=CET Never                   | never
            """)
    void aScheduleHasOneForm(String typed, String form) {
        assertThat(Schedule.read("field", typed, problems::add)).isEqualTo(form);
        assertThat(Schedule.read("field", form, problems::add)).isEqualTo(form);
        assertThat(problems).isEmpty();
    }

    /** In 2026, Oslo's clocks skip 02:00 to 03:00 on 29 March, and repeat that hour on 25 October. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 3 * * *  | 2026-01-01T00:00:00Z | 2026-01-01T02:00:00Z
            0 3 * * *  | 2026-07-01T00:00:00Z | 2026-07-01T01:00:00Z
            0 0 * * 1  | 2026-07-01T00:00:00Z | 2026-07-05T22:00:00Z
            30 2 * * * | 2026-03-28T01:30:00Z | 2026-03-29T01:00:00Z
            30 2 * * * | 2026-03-29T01:00:00Z | 2026-03-30T00:30:00Z
            30 2 * * * | 2026-10-24T00:30:00Z | 2026-10-25T00:30:00Z
            30 2 * * * | 2026-10-25T00:30:00Z | 2026-10-26T01:30:00Z
            30 2 * * * | 2026-10-25T01:10:00Z | 2026-10-26T01:30:00Z
            """)
    void aZonedScheduleRunsOnceADayAcrossSummerTime(String fields, Instant last, Instant next) {
        assertThat(Schedule.after("CRON_TZ=Europe/Oslo " + fields, last)).contains(next);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 3 * * *               | write "0 3 * * *"
            TZ=CET 0 30 3 ? * sun     | write "CRON_TZ=CET 30 3 * * sun"
            0 3 * * * 2026            | Give five cron fields
            TZ=Europe/Olso 0 3 * * *  | "Europe/Olso" is not a known time zone
            CRON_TZ=UTC+2 0 3 * * *   | not a known time zone
            """)
    void aRefusedScheduleSaysWhatToWrite(String typed, String words) {
        Schedule.read("field", typed, problems::add);

        assertThat(problems).singleElement().asString().contains(words);
    }

    @Test
    void aLocationIsTheSameHoweverItIsTypedAndCannotLeaveItsVolume() {
        assertThat(bucket("s3://backups/", "HTTPS://Store:443/")).isEqualTo(bucket("backups", "store"));
        assertThat(Repository.readPath("path", "a//b/", problems::add)).isEqualTo("/a/b");
        assertThat(problems).isEmpty();

        bucket("backups/folder", "https://key:secret@store");
        Repository.readPath("path", "../../pgdata", problems::add);
        Repository.readPath("path", "a\nb=c", problems::add);
        assertThat(problems).extracting(Problem::field).containsExactly("s3.bucket", "s3.endpoint", "path", "path");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "unable to get authentication token: [invalid_grant]",
                "unable to load info file: JsonFormatError: invalid type at: Unable to generate access token",
                "unable to load info file: CryptoError: unable to read PEM"
            })
    void googlesRefusalsAreNoWrongPassphrase(String printed) {
        assertThat(PgBackRestError.of(printed).cause()).isEqualTo(PgBackRestError.Cause.CREDENTIALS);
    }

    @Test
    void anErrorNeverRepeatsARequestsHeaders() {
        PgBackRestError trouble = PgBackRestError.of(
                "P00  ERROR: [039]: HTTP request failed with 403 (Forbidden):\n*** Request Headers ***:\nauthorization: key");

        assertThat(trouble)
                .isEqualTo(new PgBackRestError(
                        PgBackRestError.Cause.CREDENTIALS, "HTTP request failed with 403 (Forbidden)"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        HTTP://minio.store:80/backups/              | http://minio.store         | us-east-1 | true
        backups.example.com                         | backups.example.com        | us-east-1 | true
        https://s3.eu-west-1.amazonaws.com/backups  | s3.eu-west-1.amazonaws.com | eu-west-1 | true
        https://backups.s3.eu-west-1.amazonaws.com/ | s3.eu-west-1.amazonaws.com | eu-west-1 | false
        """)
    void aBucketsUrlIsItsEndpoint(String typed, String endpoint, String region, boolean pathStyle) {
        assertThat(bucket("backups", typed))
                .isEqualTo(new S3Bucket("backups", endpoint, region, pathStyle, S3Bucket.Keys.SECRET, "keys", null));
        assertThat(problems).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Shop | ''                                             | blob.core.windows.net             | false
        ''   | https://shop.blob.core.windows.net/            | blob.core.windows.net             | false
        shop | https://shop.blob.core.windows.net/backups     | blob.core.windows.net             | false
        shop | blob.core.usgovcloudapi.net                    | blob.core.usgovcloudapi.net       | false
        ''   | https://shop.privatelink.blob.core.windows.net | privatelink.blob.core.windows.net | false
        ''   | http://azurite:10000/shop/backups              | http://azurite:10000              | true
        """)
    void aContainersUrlIsItsEndpoint(String account, String typed, String endpoint, boolean pathStyle) {
        assertThat(container(account, typed))
                .isEqualTo(new AzureContainer("shop", "backups", endpoint, pathStyle, "keys", null));
        assertThat(problems).isEmpty();
    }

    @Test
    void aUrlThatSaysMoreOrOtherIsRefusedAndNeverRepeated() {
        container("", "https://shop.blob.core.windows.net/backups?sig=hidden");
        container("other", "https://shop.blob.core.windows.net");
        container("", "");
        bucket("backups", "https://store/backups/folder");
        GcsBucket.read("gcs", "gs://backups/folder", null, problems::add);

        assertThat(problems)
                .extracting(Problem::field)
                .containsExactly("azure.endpoint", "azure.endpoint", "azure.account", "s3.endpoint", "gcs.bucket");
        assertThat(problems.toString()).doesNotContain("hidden");
        assertThat(GcsBucket.read("gcs", " gs://backups/", null, problems::add).name())
                .isEqualTo("backups");
    }

    private AzureContainer container(String account, String endpoint) {
        return AzureContainer.read(
                "azure", new AzureContainer(account, "backups", endpoint, false, "keys", null), problems::add);
    }

    private S3Bucket bucket(String name, String endpoint) {
        return S3Bucket.read(
                "s3", new S3Bucket(name, endpoint, "", true, S3Bucket.Keys.SECRET, "keys", null), problems::add);
    }
}
