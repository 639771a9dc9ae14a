package io.hugepg.core.pooler;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.settings.Settings;
import io.hugepg.core.status.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolerParametersTest {
    private final List<Problem> problems = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({
        "query_wait_timeout, 5min, 300",
        "query_timeout, 500 ms, 0.5",
        "server_lifetime, 1H, 3600",
        "query_timeout, 0, 0",
        "log_connections, On, 1",
        "' Default-Pool-Size', 020, 20"
    })
    void aValueIsReadAsPeopleTypeIt(String name, String typed, String value) {
        assertThat(PoolerParameters.read(Map.of(name, typed), problems::add).values())
                .containsExactly(value);
        assertThat(problems).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "pool_sise, 5, no such setting",
        "pool_mode, session, spec.pooler.mode",
        "auth_query, x, sign-in",
        "verbose, 1, password",
        "client_tls_sslmode, disable, TLS is always on",
        "default_pool_size, 0, from 1 to",
        "default_pool_size, many, whole number",
        "query_timeout, -1, seconds",
        "server_reset_query, 'a\n[databases]', one line"
    })
    void badInputIsRefusedByName(String name, String typed, String words) {
        assertThat(PoolerParameters.read(Map.of(name, typed), problems::add)).isEmpty();
        assertThat(problems)
                .singleElement()
                .asString()
                .startsWith("spec.pooler.parameters." + name + ":")
                .contains(words);
    }

    @ParameterizedTest
    @CsvSource({
        "100, 2, default_pool_size, 38, ''",
        "100, 2, default_pool_size, 39, parameters.default_pool_size",
        "100, 3, min_pool_size, 30, parameters.min_pool_size",
        "100, 2, reserve_pool_size, 1, parameters.reserve_pool_size",
        "400, 2, default_pool_size, 150, ''",
        "25, 9, max_client_conn, 1, instances"
    })
    void aPoolMustFitIntoPostgres(String connections, int pods, String name, String value, String field) {
        Settings settings =
                Settings.read(Map.of("max_connections", connections), List.of(), Optional.empty(), 2, problems::add);

        new PoolerBudget(2, pods).check(Map.of(name, value), settings, problems::add);

        assertThat(problems.stream().map(Problem::field).collect(Collectors.joining()))
                .isEqualTo(field.isEmpty() ? "" : "spec.pooler." + field);
    }

    @Test
    void thePoolerTakesNoOlderTlsThanPostgres() {
        Settings settings = Settings.read(
                Map.of("ssl_min_protocol_version", "TLSv1.3"), List.of(), Optional.empty(), 1, problems::add);

        assertThat(PoolerConfig.of("db", PoolerSpec.USUAL, 1, settings.hba(), settings.parameters())
                        .parameters())
                .containsEntry("client_tls_protocols", "tlsv1.3");
    }
}
