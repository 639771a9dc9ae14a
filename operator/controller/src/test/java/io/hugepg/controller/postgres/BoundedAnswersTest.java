package io.hugepg.controller.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BoundedAnswersTest {
    @Test
    void eachRequestGetsTheWholeLimit() throws IOException {
        int length = BoundedAnswers.MOST_BYTES - 1;
        byte[] sent = messages(3, length);
        BoundedAnswers answers = new BoundedAnswers(new ByteArrayInputStream(sent));

        assertThat(answers.readNBytes(1 + length)).hasSize(1 + length);
        answers.renew();
        assertThat(answers.readNBytes(1 + length)).hasSize(1 + length).startsWith('N');
        assertThatIOException().isThrownBy(answers::read).withMessageContaining("larger than 8 MiB");
    }

    @ParameterizedTest
    @ValueSource(ints = {1 << 30, -1})
    void aHugeMessageIsRefusedBeforeTheDriverSeesItsLength(int length) {
        byte[] header = ByteBuffer.allocate(5).put((byte) 'D').putInt(length).array();

        assertThatIOException().isThrownBy(new BoundedAnswers(new ByteArrayInputStream(header))::read);
    }

    @Test
    void shortMessagesPassUnchangedButNotWithoutEnd() throws IOException {
        byte[] few = messages(100, 4);

        assertThat(new BoundedAnswers(new ByteArrayInputStream(few)).readAllBytes())
                .isEqualTo(few);
        assertThatIOException()
                .isThrownBy(new BoundedAnswers(new ByteArrayInputStream(messages(20_000, 4)))::readAllBytes);
    }

    private static byte[] messages(int count, int length) {
        ByteBuffer all = ByteBuffer.allocate(count * (1 + length));
        for (int i = 0; i < count; i++) {
            all.position(i * (1 + length)).put((byte) 'N').putInt(length);
        }
        return all.array();
    }
}
