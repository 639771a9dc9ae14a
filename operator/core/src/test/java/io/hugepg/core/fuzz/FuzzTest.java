package io.hugepg.core.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import io.hugepg.core.observed.RestoreReport;
import java.time.Duration;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Whatever a parser is given, it gives a value or a short refusal in words. */
class FuzzTest {
    private static final String PARSERS = "io.hugepg.core.fuzz.Parser#ALL";

    /** Only ends a hang. A quadratic parser would need an hour for a megabyte. */
    private static final Duration HUNG = Duration.ofSeconds(60);

    /** A refusal may quote a value or a termination message, but never a flood. */
    private static final int LONGEST_REFUSAL = 10_000;

    record Input(Parser parser, String text) {}

    @ParameterizedTest
    @FieldSource(PARSERS)
    void takesItsSample(Parser parser) {
        assertThat(parser.read().apply(parser.sample())).isEmpty();
    }

    @ParameterizedTest
    @FieldSource(PARSERS)
    void answersAFlood(Parser parser) {
        assertTimeoutPreemptively(
                HUNG,
                () -> Damage.floods(parser.sample(), parser.longest()).forEach(text -> assertAnswers(parser, text)));
    }

    @Property(seed = "1", tries = 10_000)
    void answersDamagedInput(@ForAll("damaged") Input input) {
        assertTimeoutPreemptively(HUNG, () -> assertAnswers(input.parser(), input.text()));
    }

    /** The report is JSON from the user's image, so any field may be absent or absurd. */
    @Property(seed = "2", tries = 1000)
    void explainsAnyRestoreReport(@ForAll("restoreReports") RestoreReport report) {
        assertThat(report.explain().cause()).isNotBlank().doesNotContain("null");
    }

    @Provide
    Arbitrary<Input> damaged() {
        return Arbitraries.of(Parser.ALL)
                .flatMap(parser -> Damage.to(parser.sample())
                        .map(text -> new Input(parser, text.substring(0, Math.min(text.length(), parser.longest())))));
    }

    @Provide
    Arbitrary<RestoreReport> restoreReports() {
        Arbitrary<String> word =
                Arbitraries.of("", "shop", "2026-01-02 15:04:05+00").injectNull(0.2);
        Arbitrary<RestoreReport.Stanza> stanza = Combinators.combine(word, Arbitraries.longs(), Arbitraries.longs())
                .as(RestoreReport.Stanza::new);
        return Combinators.combine(
                        Arbitraries.of(
                                        "occupied",
                                        "stanza",
                                        "label",
                                        "early",
                                        "late",
                                        "version",
                                        "gap",
                                        "postgres",
                                        "?")
                                .injectNull(0.1),
                        word,
                        stanza.injectNull(0.1).list().ofMaxSize(2).injectNull(0.1),
                        word.list().ofMaxSize(2).injectNull(0.1),
                        word)
                .as(RestoreReport::new);
    }

    private static void assertAnswers(Parser parser, String text) {
        List<String> refusals = parser.read().apply(text);
        for (String refusal : refusals) {
            assertThat(refusal.length())
                    .as("the length of a refusal of %s", parser)
                    .isLessThan(LONGEST_REFUSAL);
            assertThat(refusal).containsPattern("[a-z]+ [a-z]+").doesNotContain("Exception");
        }
    }
}
