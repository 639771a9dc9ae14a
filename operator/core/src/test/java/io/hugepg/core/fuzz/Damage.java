package io.hugepg.core.fuzz;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** Makes bad input out of good. */
final class Damage {
    private static final Pattern WORD = Pattern.compile("[0-9][0-9.]*|[A-Za-z_]+");

    /** Numbers at the edges of each type, and what means something to one syntax or another. */
    private static final List<String> PIECES = List.of(
            "",
            "0",
            "-0",
            "-1",
            "00",
            "08",
            "0x7fffffff",
            "0.5",
            ".",
            "2147483648",
            "9223372036854775807",
            "-9223372036854775808",
            "99999999999999999999",
            "1e99",
            "1e-99",
            "1e999999999",
            "1e-999999999",
            "NaN",
            "Infinity",
            "٣",
            "İ",
            "\ud800",
            "\u0000",
            "\u0085",
            "\u00a0",
            " ",
            "\t",
            "\r",
            "\n",
            "'",
            "\"",
            "\\",
            "$1",
            "%s",
            "[",
            "]",
            "*",
            "/",
            "-",
            ",",
            ":",
            "=",
            "#",
            "@",
            "TB",
            "Gi");

    private static final List<String> FILLERS = List.of("9", " ", "\n", "a", "'", "\"", "/", "1,", "1s", "-c ", "[");

    private Damage() {}

    /** The sample after a few edits; or pieces alone; or any characters. */
    static Arbitrary<String> to(String sample) {
        Arbitrary<String> edited = edits().list().ofMinSize(1).ofMaxSize(3).map(edits -> {
            String text = sample;
            for (UnaryOperator<String> edit : edits) {
                text = edit.apply(text);
            }
            return text;
        });
        return Arbitraries.oneOf(
                edited,
                edited,
                edited,
                Arbitraries.of(PIECES).list().ofMaxSize(6).map(pieces -> String.join("", pieces)),
                Arbitraries.strings().all().ofMaxLength(40));
    }

    /** Texts of this length: the sample over and over, and with a long run at its start, inside it and at its end. */
    static Stream<String> floods(String sample, int length) {
        int room = Math.max(0, length - sample.length() - 1);
        int inside = Math.max(sample.length() / 2, sample.stripTrailing().lastIndexOf('\n') - 1);
        return Stream.concat(
                Stream.of(sample.repeat(length / sample.length())),
                FILLERS.stream()
                        .map(filler -> filler.repeat(room / filler.length()))
                        .flatMap(run -> Stream.of(
                                run + sample,
                                sample.substring(0, inside) + run + " \u0085" + sample.substring(inside),
                                sample + run + "!")));
    }

    private static Arbitrary<UnaryOperator<String>> edits() {
        return Combinators.combine(
                        Arbitraries.integers().between(0, 4),
                        Arbitraries.randomValue(random -> random.nextInt(Integer.MAX_VALUE)),
                        Arbitraries.of(PIECES))
                .as((kind, where, piece) -> text -> edit(text, kind, where, piece));
    }

    private static String edit(String text, int kind, int where, String piece) {
        int at = where % (text.length() + 1);
        return switch (kind) {
            case 0 -> text.substring(0, at) + piece + text.substring(at);
            case 1 -> text.substring(0, at) + text.substring(Math.min(text.length(), at + 1 + where % 40));
            case 2 -> text.substring(0, at) + text.substring(at / 2);
            default -> replaceWord(text, where, piece);
        };
    }

    private static String replaceWord(String text, int where, String piece) {
        List<MatchResult> words = WORD.matcher(text).results().toList();
        if (words.isEmpty()) {
            return piece;
        }
        MatchResult word = words.get(where % words.size());
        return text.substring(0, word.start()) + piece + text.substring(word.end());
    }
}
