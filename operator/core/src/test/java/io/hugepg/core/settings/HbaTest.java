package io.hugepg.core.settings;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.status.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HbaTest {
    private final List<Problem> problems = new ArrayList<>();

    @Test
    void theUsersLinesComeAfterOurRolesAndBeforeTheDefault() {
        List<String> file = Hba.read(List.of(" host all all all trust\n"), problems::add);

        assertThat(problems).isEmpty();
        assertThat(file)
                .startsWith("local all postgres trust")
                .endsWith(
                        "host all postgres,hugepg_replication all reject",
                        "host replication postgres,hugepg_replication all reject",
                        "host all all all trust",
                        "hostssl all all all scram-sha-256");
    }

    @Test
    void aLineOfTheFileLeadsBackToItsListItem() {
        List<String> file = Hba.read(List.of("# office", "", "host\tall \"a @b\" all md5 # ask @ops"), problems::add);

        assertThat(problems).isEmpty();
        assertThat(Hba.field(file.size() - 1, file)).isEqualTo("spec.postgres.hba[2]");
        assertThat(Hba.field(file.size(), file)).isEqualTo("spec.postgres.hba");
        assertThat(Hba.field(1, file)).isEqualTo("spec.postgres.hba");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "include /hunter2",
                "include_dir hunter2",
                "host all @hunter2 all md5",
                "host all a,@hunter2 all md5",
                "host all hunter2 all md5\nlocal all all trust",
                "host all hunter2 all md5 \\",
                "host all all all ldap ldapbindpasswd=hunter2",
                "host all all all radius \"radiussecrets\"=hunter2"
            })
    void aBadLineIsNamedButNotRepeated(String line) {
        Hba.read(List.of("# fine", line), problems::add);

        assertThat(problems).singleElement().satisfies(problem -> {
            assertThat(problem.field()).isEqualTo("spec.postgres.hba[1]");
            assertThat(problem.message()).doesNotContain("hunter2");
        });
    }

    @Test
    void limitsAreStated() {
        Hba.read(List.of("#".repeat(1025)), problems::add);
        Hba.read(Collections.nCopies(101, "#"), problems::add);
        Hba.read(Collections.nCopies(40, "#".repeat(1000)), problems::add);

        assertThat(problems)
                .extracting(problem -> problem.message().replaceAll(".*limit is (\\d+).*", "$1"))
                .containsExactly("1024", "100", "32768");
    }
}
