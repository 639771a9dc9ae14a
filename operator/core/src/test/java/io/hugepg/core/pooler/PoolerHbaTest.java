package io.hugepg.core.pooler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolerHbaTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            hostssl all all all scram-sha-256                    | hostssl all all all scram-sha-256
            host a,b "x y",z all md5 # note                      | hostssl "a","b" "x y","z" all scram-sha-256
            host a, b x all reject                               | hostssl "a","b" "x" all reject
            host "all" "+x" all trust                            | hostssl "all" "+x" all scram-sha-256
            host "a""b" "#" all password                         | hostssl "a""b" "#" all scram-sha-256
            host a"ll" a"ll" all reject                          | hostssl all all all reject
            host all all 10.1.2.3/8 reject                       | hostssl all all 10.0.0.0 255.0.0.0 reject
            host all all 10.1.2.3  255.255.0.0  md5              | hostssl all all 10.1.0.0 255.255.0.0 scram-sha-256
            hostnogssenc all all fd00::1:2/112 reject            | hostssl all all fd00:0:0:0:0:0:1:0 ffff:ffff:ffff:ffff:ffff:ffff:ffff:0 reject
            host all all ::/0 reject                             | hostssl all all 0:0:0:0:0:0:0:0 0:0:0:0:0:0:0:0 reject
            hostssl all x all cert                               | hostssl all "x" all reject
            hostssl all x all scram-sha-256 clientcert=verify-ca | hostssl all "x" all reject
            host all x all ldap ldapserver=a ldapprefix="cn="    | hostssl all "x" all reject
            host all x .example.com reject                       | hostssl all "x" all reject
            host all x samenet reject                            | hostssl all "x" all reject
            host all x 10.1/16 reject                            | hostssl all "x" all reject
            host all x 010.0.0.0/8 reject                        | hostssl all "x" all reject
            host samerole all all md5                            | hostssl sameuser all all scram-sha-256
            host samerole all all reject                         | hostssl all all all reject
            host replication,a x all reject                      | hostssl "a" "x" all reject
            host all x db.example.com md5                        | ``
            host all x "all" md5                                 | ``
            host replication x all md5                           | ``
            hostnossl all all all trust                          | ``
            local all all trust                                  | ``
            `# host all all all reject`                          | ``
            """)
    void aRuleAdmitsNoClientThatPostgresWouldRefuse(String line, String rule) {
        assertThat(PoolerHba.of(List.of(line)).text().lines().skip(2).collect(Collectors.joining("\n")))
                .isEqualTo(rule);
    }

    @Test
    void groupsAndPatternsAreLookedUpAsText() {
        PoolerHba hba = PoolerHba.of(List.of("host \"/^t,{1}\" +o'b,/^x all reject"));

        assertThat(hba.names())
                .hasSize(3)
                .allSatisfy((file, query) -> assertThat(hba.text()).contains("@" + file));
        assertThat(hba.names().values())
                .anyMatch(query -> query.contains("g.rolname = 'o''b'"))
                .anyMatch(query -> query.contains("datname ~ '^t,{1}'"))
                .anyMatch(query -> query.contains("rolname ~ '^x'"));
    }

    @Test
    void postgresIsToldOfThePoolersAddressesOnlyIfARuleCouldRefuseThem() {
        assertThat(PoolerHba.dependsOnAddress(List.of("host all x all reject", "hostnossl all all 10.0.0.0/8 trust")))
                .isFalse();
        assertThat(PoolerHba.dependsOnAddress(List.of("host all x 10.0.0.0/8 md5")))
                .isTrue();
    }
}
