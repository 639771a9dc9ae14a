package io.hugepg.core.spec;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.ledger.ChangeState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ActionAnnotationsTest {
    @ParameterizedTest
    @ValueSource(strings = {"shop-2", "shop-2@x@y", " Shop-2 @ 1", "shop-2-0", "2"})
    void anInstanceIsFoundHoweverItIsTyped(String typed) {
        assertThat(ActionAnnotations.instanceIn(typed, "shop")).isEqualTo("shop-2");
    }

    @Test
    void aBareNameMayBeAskedForAgainButATokenIsSpent() {
        ActionAnnotations first = new ActionAnnotations("a", "shop-1", "shop-1@a");
        ChangeState course =
                ChangeState.open(first).withHandled(any -> new ActionAnnotations("b", "shop-2", "shop-2@b"));
        assertThat(course.unhandled(first)).isEqualTo(new ActionAnnotations("", "shop-1", ""));
    }
}
