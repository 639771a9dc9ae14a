package io.hugepg.kube;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.hugepg.core.spec.ExtraMetadata;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UserMetadataTest {
    private static final ExtraMetadata FIRST =
            new ExtraMetadata(Map.of("team", "a", "tier", "gold"), Map.of("note", "x"));

    @Test
    void aKeyThatLeavesTheSpecIsRemovedAndThoseOfOthersStay() {
        ObjectMeta labelled = UserMetadata.on(
                new ObjectMetaBuilder().addToLabels("theirs", "1").build(), FIRST);

        assertThat(UserMetadata.patch(labelled, FIRST)).isEmpty();
        assertThat(UserMetadata.patch(labelled, ExtraMetadata.NONE))
                .contains(
                        "{\"metadata\":{\"annotations\":{\"hugepg.io/metadata\":null,\"note\":null},\"labels\":{\"team\":null,\"tier\":null}}}");
        assertThat(UserMetadata.on(labelled, new ExtraMetadata(Map.of("team", "b"), Map.of()))
                        .getLabels())
                .isEqualTo(Map.of("team", "b", "theirs", "1"));
    }

    @Test
    void anObjectOfAClusterWithNoMetadataIsNotTouched() {
        assertThat(UserMetadata.patch(new ObjectMeta(), ExtraMetadata.NONE)).isEmpty();
    }
}
