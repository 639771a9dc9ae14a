package io.hugepg.core.benchmark.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.benchmark.Arm;
import io.hugepg.core.benchmark.Machine;
import io.hugepg.core.benchmark.Measurement;
import io.hugepg.core.benchmark.Method;
import io.hugepg.core.benchmark.PoolResult;
import io.hugepg.core.benchmark.Profile;
import io.hugepg.core.benchmark.Run;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.PageSize;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportTest {
    private static final List<PageSize> SIZES =
            List.of(PageSize.KI_4, PageSize.MI_2, new PageSize(32L << 20), PageSize.GI_1);

    /** Four arms of 30 rounds, with {@code text} wherever text can be. */
    private static PoolResult pool(int number, String text, int steps, double figure) {
        List<Arm> arms = IntStream.range(0, SIZES.size())
                .mapToObj(arm -> new Arm(
                        SIZES.get(arm),
                        arm > 0,
                        IntStream.range(0, 30)
                                .mapToObj(round -> new Run(
                                        round,
                                        123_456.0 * (1 + arm) + 999 * round,
                                        IntStream.range(0, steps)
                                                .mapToObj(step -> step == 1 ? 9 * figure : figure)
                                                .toList(),
                                        new Run.Latency(figure, figure, figure),
                                        figure,
                                        Bytes.mebi(585),
                                        figure,
                                        figure,
                                        1000,
                                        arm == 0 ? 500 : 0,
                                        0.034))
                                .toList(),
                        null))
                .toList();
        return new PoolResult.Measured(
                text + number,
                new Measurement(
                        new Machine(text, text, "6." + number + text, text, text, text, 96, Bytes.gibi(384), text),
                        new Method(
                                Profile.Standard,
                                text,
                                Bytes.gibi(96),
                                8470,
                                1024,
                                96,
                                1200,
                                30,
                                List.of(),
                                Map.of(text, text),
                                null),
                        arms));
    }

    private static String report(String text, int steps, double figure) {
        return BenchmarkReport.html(
                text,
                text,
                List.of(
                        pool(1, text, steps, figure),
                        pool(2, text, steps, figure),
                        new PoolResult.Failed(text, text),
                        new PoolResult.Skipped(text, text)));
    }

    private static List<String> tags(String html) {
        return Pattern.compile("<[^>]*>")
                .matcher(html)
                .results()
                .map(MatchResult::group)
                .toList();
    }

    @Test
    void givesVerdictsThenPoolsThenKernelsThenTheMethod() {
        assertThat(report("db", 6, 4.4))
                .containsSubsequence(
                        "Verdicts",
                        "SpinlockCollapse",
                        "Failed",
                        "Skipped",
                        "id=p0",
                        "Throughput",
                        "Warm-up",
                        "Minor faults",
                        "4.40",
                        "Page tables",
                        "585 MiB",
                        "p99",
                        "50.0% of 30000",
                        "3.4%",
                        "384 GiB",
                        "-c 1024",
                        "id=p1",
                        "Kernel comparisons",
                        "Linux 6.2db",
                        "Method",
                        "not the spinlock collapse")
                .doesNotContain("{}", "id=p2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<script>alert(1)</script>",
                "</title></style></svg><img src=x>",
                "\"'><!--",
                "{}%s$1\\",
                "&lt;\u202e\0\ud800"
            })
    void textStaysText(String text) {
        String html = report(text, 6, 1);
        assertThat(tags(html)).isEqualTo(tags(report("plain", 6, 1)));
        assertThat(html).doesNotContain("\u202e", "\0", "\ud800");
    }

    @Test
    void escapedTextReadsAsItWasWritten() {
        assertThat(report("<b>&é{}", 6, 1)).contains("<h1>&lt;b&gt;&amp;é{}</h1>");
    }

    @Test
    void itsPolicyAllowsOnlyItsOwnStyleSheet() throws NoSuchAlgorithmException {
        String html = report("db", 6, 1);
        String css = html.substring(html.indexOf("<style>") + "<style>".length(), html.indexOf("</style>"));
        String hash = Base64.getEncoder()
                .encodeToString(MessageDigest.getInstance("SHA-256").digest(css.getBytes(UTF_8)));
        assertThat(html)
                .contains("default-src 'none'; style-src 'sha256-" + hash + "';")
                .doesNotContain("<script", "src=", "url(", "@import", "://", "style=");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "\"", "😀"})
    void fiftyOfTheLargestPoolsFitAConfigMap(String character) {
        String text = character.repeat(5000);
        String html = BenchmarkReport.html(
                text,
                text,
                IntStream.range(0, 50)
                        .mapToObj(i -> pool(i, text, 120, 123_456.7))
                        .toList());
        assertThat(html).contains("id=p49", "<th>Baseline");
        assertThat(html.getBytes(UTF_8).length).isLessThan(900 * 1024);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, -1, 1e-320, 1e300, Double.NaN, Double.POSITIVE_INFINITY})
    void oddFiguresStillDraw(double figure) {
        for (int steps : List.of(0, 1, 6)) {
            assertThat(report("db", steps, figure)).contains("Warm-up").doesNotContain("NaN", "Infinity");
        }
    }

    @Test
    void isTheSameInEveryLocale() {
        String expected = report("db", 6, 1234.5);
        Locale before = Locale.getDefault();
        try {
            Locale.setDefault(Locale.forLanguageTag("ar-EG"));
            assertThat(report("db", 6, 1234.5)).isEqualTo(expected);
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void saysSoIfThereIsNoPool() {
        assertThat(BenchmarkReport.html("t", "now", List.of())).contains("No node pool was found.");
    }

    @Test
    void onlyALongPoolNameMayWrap() {
        assertThat(report("huge-2mi@7.0.1-1012-aws-", 6, 1))
                .contains("'name short'>huge-2mi@", ".short{max-width:none;white-space:nowrap}");
        assertThat(report("x".repeat(60), 6, 1)).doesNotContain("'name short'");
    }
}
