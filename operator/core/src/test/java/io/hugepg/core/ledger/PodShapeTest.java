package io.hugepg.core.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.RecordComponent;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PodShapeTest {
    /** A new field must be put on one side, or a change of it would never reach a running pod. */
    @Test
    void everyFieldIsInTheRevisionOrKnownToBePassive() {
        Stream<String> passive =
                Stream.of("pullSecrets", "sharedBuffers", "segment", "pages", "devShm", "attached", "restore");

        assertThat(Stream.concat(fields(PodShape.class), fields(PodShape.Attached.class)))
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(fields(PodShape.Revision.class), passive).toList());
    }

    private static Stream<String> fields(Class<? extends Record> type) {
        return Stream.of(type.getRecordComponents()).map(RecordComponent::getName);
    }
}
