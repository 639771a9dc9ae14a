package io.hugepg.core.pooler;

import io.hugepg.core.status.Problem;
import io.hugepg.core.text.Excerpt;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads {@code spec.pooler.parameters}. PgBouncer stops reading its file at the first name or value that it does not
 * know, so only those of PgBouncer 1.24 pass, each in the spelling that it takes.
 */
public final class PoolerParameters {
    /** PgBouncer reads these only when it starts. */
    public static final Set<String> AT_START = Set.of("listen_backlog", "pkt_buf", "track_extra_parameters");

    private static final int LONGEST_VALUE = 1024;
    private static final Pattern TIME = Pattern.compile("(?i)(\\d{1,9}(?:\\.\\d{1,6})?) ?(ms|s|min|m|h|d)?");
    private static final Map<String, Long> MILLISECONDS =
            Map.of("ms", 1L, "s", 1000L, "m", 60_000L, "min", 60_000L, "h", 3_600_000L, "d", 86_400_000L);

    /** A kind of value: how to write it, and its one spelling if the text is one. */
    private record Form(String advice, Function<String, Optional<String>> spelling) {}

    private static final Map<String, Form> FORMS = forms();

    private static final Map<String, String> RESERVED = Map.of(
            "pool_mode", "Use spec.pooler.mode instead.",
            "auth_.*|admin_users|stats_users",
                    "The operator sets up sign-in. Remove it, and use spec.roles and spec.postgres.hba.",
            "(client|server)_tls.*",
                    "TLS is always on. Remove it, and use spec.tls, and ssl_min_protocol_version in spec.postgres.parameters.",
            "listen_(addr|port)|unix_socket_.*|so_reuseport|peer_id|conffile|pidfile|user|job_name|service_name|dns_.*|resolv_conf|tcp_defer_accept|disable_pqexec|autodb_idle_timeout",
                    "The operator lays out the pod's sockets, files, addresses and databases. Remove it.",
            "logfile|syslog.*",
                    "PgBouncer logs to the container's output. Remove it, and read the log with kubectl logs.",
            "verbose", "It would write password verifiers to the log. Use log_connections instead.",
            "server_login_retry|suspend_timeout", "Clients would wait for it after every switchover. Remove it.");

    private PoolerParameters() {}

    public static String field(String name) {
        return "spec.pooler.parameters." + Excerpt.line(name, 63);
    }

    /** Leaves out each entry that it reports a problem with. */
    public static Map<String, String> read(Map<String, String> typed, Consumer<Problem> problems) {
        Map<String, String> read = new TreeMap<>();
        new TreeMap<>(typed).forEach((spelling, text) -> {
            String name = spelling.strip().toLowerCase(Locale.ROOT).replace('-', '_');
            Form form = FORMS.get(name);
            Optional<String> value = Optional.ofNullable(form)
                    .filter(any -> text.length() <= LONGEST_VALUE)
                    .flatMap(known -> known.spelling().apply(text.strip()));
            if (form == null) {
                problems.accept(new Problem(field(spelling), whyNot(name)));
            } else if (value.isEmpty()) {
                problems.accept(new Problem(field(spelling), "PgBouncer would not take this value. " + form.advice()));
            } else if (!value.get().equals(read.computeIfAbsent(name, any -> value.get()))) {
                problems.accept(new Problem(field(spelling), "It is given twice, with different values. Keep one."));
            }
        });
        return read;
    }

    private static String whyNot(String name) {
        return RESERVED.entrySet().stream()
                .filter(rule -> name.matches(rule.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(
                        "PgBouncer 1.24 has no such setting. Check its spelling; a setting of Postgres goes into spec.postgres.parameters.");
    }

    private static Map<String, Form> forms() {
        Map<String, Form> forms = new HashMap<>();
        BiConsumer<Form, String> give =
                (form, names) -> Stream.of(names.split(" ", -1)).forEach(name -> forms.put(name, form));
        give.accept(number(1, 1_000_000), "default_pool_size max_client_conn listen_backlog stats_period");
        give.accept(
                number(0, 1_000_000),
                "min_pool_size reserve_pool_size max_db_connections max_user_connections max_db_client_connections max_user_client_connections max_prepared_statements sbuf_loopcnt");
        give.accept(number(0, 127), "tcp_keepcnt");
        give.accept(number(0, 32_767), "tcp_keepidle tcp_keepintvl");
        give.accept(number(0, Integer.MAX_VALUE), "tcp_user_timeout tcp_socket_buffer");
        give.accept(number(4096, Integer.MAX_VALUE), "max_packet_size");
        give.accept(number(4096, 1 << 20), "pkt_buf");
        give.accept(
                new Form("Give seconds, or a time such as 500ms, 30s or 5min.", PoolerParameters::seconds),
                "cancel_wait_timeout client_idle_timeout client_login_timeout idle_transaction_timeout query_timeout query_wait_timeout reserve_pool_timeout server_check_delay server_connect_timeout server_idle_timeout server_lifetime");
        give.accept(
                new Form("Give true or false.", PoolerParameters::flag),
                "application_name_add_host log_connections log_disconnections log_pooler_errors log_stats server_fast_close server_reset_query_always server_round_robin tcp_keepalive");
        give.accept(
                text("([\\w.]+( ?, *[\\w.]+)*+)?", "Give names in one string, with commas between them."),
                "ignore_startup_parameters track_extra_parameters");
        give.accept(
                text(
                        "[^\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}]*",
                        "Give SQL on one line, of up to " + LONGEST_VALUE + " characters."),
                "server_check_query server_reset_query");
        return Map.copyOf(forms);
    }

    private static Form number(long least, long most) {
        return new Form(
                "Give a whole number from " + least + " to " + most + ".",
                text -> Optional.of(text)
                        .filter(digits -> digits.matches("\\d{1,10}"))
                        .map(Long::valueOf)
                        .filter(number -> number >= least && number <= most)
                        .map(String::valueOf));
    }

    private static Form text(String pattern, String advice) {
        return new Form(advice, text -> Optional.of(text).filter(given -> given.matches(pattern)));
    }

    private static Optional<String> seconds(String text) {
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            return Optional.empty();
        }
        String unit = Objects.requireNonNullElse(time.group(2), "s").toLowerCase(Locale.ROOT);
        BigDecimal scale = BigDecimal.valueOf(MILLISECONDS.getOrDefault(unit, 0L), 3);
        return Optional.of(new BigDecimal(time.group(1))
                .multiply(scale)
                .stripTrailingZeros()
                .toPlainString());
    }

    private static Optional<String> flag(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "1", "true", "on", "yes" -> Optional.of("1");
            case "0", "false", "off", "no" -> Optional.of("0");
            default -> Optional.empty();
        };
    }
}
