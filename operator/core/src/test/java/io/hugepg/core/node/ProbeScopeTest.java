package io.hugepg.core.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.hugepg.core.node.ProbeScope.Exemption;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProbeScopeTest {
    @ParameterizedTest
    @CsvSource({
        "true, '', true, ",
        "true, ' a.io/role = db, flag=,', true, ",
        "true, 'a.io/role=db,zone=b', true, NotSelected",
        "true, '', false, NotLinux",
        "false, '', true, ProbesDisabled"
    })
    void probesOnlySelectedLinuxNodes(boolean enabled, String selector, boolean linux, Exemption expected) {
        assertThat(ProbeScope.of(enabled, selector)
                        .exemption(linux, Map.of("a.io/role", "db", "flag", ""))
                        .orElse(null))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"role", "role!=db", "=db", "a=b=c", "role in (db)"})
    void refusesASelectorThatItWouldMisread(String selector) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ProbeScope.of(true, selector))
                .withMessageContaining(selector);
    }
}
