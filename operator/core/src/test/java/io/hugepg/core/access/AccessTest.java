package io.hugepg.core.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.status.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccessTest {
    private final List<Problem> problems = new ArrayList<>();

    @Test
    void aSecretsNameIsPlainWhereItCanBeAndAlwaysTheRolesOwn() {
        assertThat(Access.secretOf("shop", "read_only")).isEqualTo("shop-role-read-only");
        assertThat(Stream.of("read_only", "Read Only", "READ_ONLY", "_read_only", "名", "前")
                        .map(role -> Access.secretOf("shop", role)))
                .doesNotHaveDuplicates()
                .allMatch(name -> name.matches("shop-role(-[a-z0-9]+)+"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgres",
                "pg_mine",
                "hugepg_replication",
                "a\nb",
                "trailing ",
                "ééééééééééééééééééééééééééééééééé",
                "read-only",
                "read_only"
            })
    void aRoleThatCannotBeIsRefused(String name) {
        Access.read("shop", List.of(login("read_only"), login(name)), List.of(), problems::add);

        assertThat(problems).isNotEmpty().allMatch(problem -> problem.field().startsWith("spec.roles"));
    }

    @Test
    void onlyWhatDiffersIsChangedAndNamesStayNames() {
        Access access = Access.read(
                "shop",
                List.of(new Role("a\"b", Role.Attributes.NONE, List.of("new"), null)),
                List.of(new Database("d", "a\"b", List.of())),
                problems::add);
        Role.Attributes superuser = new Role.Attributes(true, false, false, false, false, -1);
        Map<String, Grants.Existing> roles = Map.of(
                "app",
                new Grants.Existing(true, superuser, Map.of("any", List.of("postgres"))),
                "a\"b",
                new Grants.Existing(true, Role.Attributes.NONE, Map.of("old", List.of("admin"))));

        assertThat(Grants.forServer(access, roles, Map.of("app", "other", "d", "app", "undeclared", "app"), Map.of()))
                .extracting(Grants.Grant::sql)
                .containsExactly(
                        "alter role \"a\"\"b\" nologin",
                        "revoke \"old\" from \"a\"\"b\" granted by \"admin\"",
                        "grant \"new\" to \"a\"\"b\"",
                        "alter database \"d\" owner to \"a\"\"b\"");
    }

    private static Role login(String name) {
        return new Role(
                name, Role.Attributes.NONE, null, new Role.Login(Access.secretOf("shop", name), "app", false, null));
    }
}
