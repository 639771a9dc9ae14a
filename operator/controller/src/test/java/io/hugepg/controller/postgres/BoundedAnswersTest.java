package io.hugepg.controller.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BoundedAnswersTest {
    private static final byte[] READY = message('Z', "49");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            R | 00000000
            K | 00000001 00000002
            S | 6100 6200
            Z | 54
            T | 0001 6100 00000000 0000 00000019 ffff ffffffff 0000
            D | 0003 00000001 61 ffffffff 00000000
            C | 53455400
            E | 53 6100 4d 6200 00
            t | 0001 00000019
            1 | ''
            2 | ''
            3 | ''
            n | ''
            s | ''
            I | ''
            """)
    void aMessagePassesOnlyIfItsFieldsFillItExactly(char type, String body) throws IOException {
        assertThat(answers(message(type, body)).readAllBytes()).isEqualTo(message(type, body));

        assertRefused(message(type, body + "00"), "malformed");
        String digits = body.replace(" ", "");
        for (int end = 0; end < digits.length(); end += 2) {
            assertRefused(message(type, digits.substring(0, end)), "malformed");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            D | 0001 7fffffff 61                                    | malformed
            D | 0001 fffffffe                                       | malformed
            D | ffff                                                | malformed
            T | 0001 6100 00000000 0000 00000019 ffff ffffffff 0001 | binary
            R | 00000003                                            | credentials
            R | 0000000a 534352414d00 00                            | credentials
            C | 6100 6200                                           | malformed
            E | c3 a900 00                                          | malformed
            Z | 58                                                  | malformed
            t | 0001 44000000                                       | malformed
            v | 00030000 00000000                                   | not asked for
            A | 00000001 6100 00                                    | not asked for
            G | 00 0000                                             | not asked for
            H | 00 0000                                             | not asked for
            W | 00 0000                                             | not asked for
            d | 61                                                  | not asked for
            """)
    void whatNoSessionNeedsIsRefused(char type, String body, String words) {
        assertRefused(message(type, body), words);
    }

    @ParameterizedTest
    @ValueSource(ints = {1 << 30, -1, 0, 3})
    void anImpossibleLengthIsRefusedBeforeTheDriverSeesIt(int length) {
        assertRefused(ByteBuffer.allocate(5).put((byte) 'D').putInt(length).array(), "it");
    }

    @Test
    void eachRequestGetsTheWholeLimit() throws IOException {
        int size = BoundedAnswers.MOST_BYTES - 100;
        byte[] row = message(
                'D',
                ByteBuffer.allocate(6 + size).putShort((short) 1).putInt(size).array());
        BoundedAnswers answers = answers(join(3, i -> row));

        assertThat(answers.readNBytes(row.length)).hasSize(row.length);
        answers.renew();
        assertThat(answers.readNBytes(row.length)).hasSize(row.length);
        assertThatIOException().isThrownBy(answers::read).withMessageContaining("larger than 8 MiB");
    }

    @Test
    void aMessageCountsAsWhatTheDriverKeepsOfIt() {
        byte[] emptyValues = message('D', "ffff" + "00000000".repeat(0xffff));

        assertFlood(join(20_000, i -> READY));
        assertFlood(join(20_000, i -> message('N', "00")));
        assertFlood(join(200, i -> message('E', "00")));
        assertFlood(join(5, i -> emptyValues));
    }

    @Test
    void settingsMayChangeButNotPileUp() throws IOException {
        byte[] changes = join(100, i -> message('S', ("a\0" + i + "\0").getBytes(StandardCharsets.UTF_8)));
        byte[] names = join(100, i -> message('S', (i + "\0a\0").getBytes(StandardCharsets.UTF_8)));

        assertThat(answers(changes).readAllBytes()).isEqualTo(changes);
        assertThatIOException().isThrownBy(answers(names)::readAllBytes).withMessageContaining("settings");
    }

    @Test
    void noticesAreDropped() throws IOException {
        assertThat(answers(join(3, i -> i == 1 ? READY : message('N', "4d 6100 00")))
                        .readAllBytes())
                .isEqualTo(READY);
    }

    @Test
    void nothingOfAnUnfinishedMessageIsPassedOn() {
        assertThatIOException().isThrownBy(answers(HexFormat.of().parseHex("440000001000"))::read);
    }

    /** A sound message follows, which must not be reached either. */
    private static void assertRefused(byte[] message, String words) {
        BoundedAnswers answers = answers(join(2, i -> i == 0 ? message : READY));

        assertThatIOException().isThrownBy(answers::read).withMessageContaining(words);
        assertThatIOException().isThrownBy(answers::read).withMessageContaining(words);
    }

    private static void assertFlood(byte[] sent) {
        assertThatIOException().isThrownBy(answers(sent)::readAllBytes).withMessageContaining("larger than 8 MiB");
    }

    private static BoundedAnswers answers(byte[] sent) {
        return new BoundedAnswers(new ByteArrayInputStream(sent));
    }

    private static byte[] message(char type, String hex) {
        return message(type, HexFormat.of().parseHex(hex.replace(" ", "")));
    }

    private static byte[] message(char type, byte[] body) {
        return ByteBuffer.allocate(5 + body.length)
                .put((byte) type)
                .putInt(4 + body.length)
                .put(body)
                .array();
    }

    private static byte[] join(int count, IntFunction<byte[]> message) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (int i = 0; i < count; i++) {
            all.writeBytes(message.apply(i));
        }
        return all.toByteArray();
    }
}
