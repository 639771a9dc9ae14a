package io.hugepg.core.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestsTest {
    @ParameterizedTest
    @ValueSource(strings = {"shop-2", "shop-2@x@y", " Shop-2 @ 1", "shop-2-0", "2"})
    void anInstanceIsFoundHoweverItIsTyped(String typed) {
        assertThat(Requests.instanceIn(typed, "shop")).isEqualTo("shop-2");
    }

    @Test
    void aBareNameMayBeAskedForAgainButATokenIsSpent() {
        Requests first = new Requests("a", "shop-1", "shop-1@a");
        Course course = Course.open(first).withHandled(any -> new Requests("b", "shop-2", "shop-2@b"));
        assertThat(course.unhandled(first)).isEqualTo(new Requests("", "shop-1", ""));
    }
}
