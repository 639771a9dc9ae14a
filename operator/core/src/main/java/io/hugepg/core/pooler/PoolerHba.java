package io.hugepg.core.pooler;

import io.hugepg.core.text.Digest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The rules of {@code pg_hba.conf}, as PgBouncer must apply them: Postgres sees only the pooler's address. PgBouncer skips
 * a line that it cannot read, so a rule that it lacks is rewritten to admit fewer clients, and never more.
 *
 * @param names for each file that the text includes, the query that lists its names
 */
public record PoolerHba(String text, Map<String, String> names) {
    private static final String FIRST =
            "host pgbouncer,hugepg_lookup all all reject\nhost all hugepg_pooler all reject\n";
    private static final Pattern NAME = Pattern.compile("(?:\"[^\"]*\"?|[^\\s,\"#]+)++");
    private static final Pattern TOKEN = Pattern.compile("\\s*(" + NAME + "|,)");
    private static final Set<String> OVER_TLS = Set.of("host", "hostssl", "hostnogssenc");
    private static final Set<String> BY_PASSWORD = Set.of("scram-sha-256", "md5", "password", "trust");

    /** A line break in a name would make PgBouncer skip the rule. The lookup keeps such a role out anyway. */
    private static final String MEMBERS =
            "select r.rolname from pg_roles r, pg_roles g where g.rolname = %s and r.rolcanlogin"
                    + " and r.rolname !~ '[[:cntrl:]]' and pg_has_role(r.oid, g.oid, 'member') order by 1";

    private static final String ROLES_LIKE =
            "select rolname from pg_roles where rolname ~ %s and rolname !~ '[[:cntrl:]]' order by 1";
    private static final String DATABASES_TO_ADMIT =
            "select datname from pg_database where datname ~ %s and datname !~ '[[:cntrl:]]' order by 1";

    /** A null stands for all databases. */
    private static final String DATABASES_TO_REFUSE =
            "select case when datname !~ '[[:cntrl:]]' then datname end from pg_database where datname ~ %s order by 1";

    /** From the whole file, which Postgres has accepted. */
    public static PoolerHba of(List<String> file) {
        Map<String, String> names = new TreeMap<>();
        StringBuilder text = new StringBuilder(FIRST);
        file.stream()
                .map(Rule::parse)
                .flatMap(Optional::stream)
                .forEach(rule ->
                        rule.render(names).ifPresent(line -> text.append(line).append('\n')));
        return new PoolerHba(text.toString(), names);
    }

    /** Whether Postgres could refuse the pooler's address for a client that the rules admit. */
    public static boolean dependsOnAddress(List<String> file) {
        return file.stream()
                .map(Rule::parse)
                .flatMap(Optional::stream)
                .anyMatch(rule -> !rule.address().equals("all"));
    }

    /** One line that can match a client with TLS. The names are as they were typed. */
    private record Rule(List<String> databases, List<String> users, String address, boolean admits) {
        static Optional<Rule> parse(String line) {
            List<List<String>> fields = fields(line);
            if (fields.size() < 5 || !OVER_TLS.contains(bare(fields.get(0).get(0)))) {
                return Optional.empty();
            }
            String typed = fields.get(3).get(0);
            // In quotes, all is the name of a host.
            String address = keyword(typed).equals("all") || !bare(typed).equals("all") ? bare(typed) : typed;
            boolean masked = address.matches("[\\d.]+|(?i)0x[\\da-fx.]+|[^/]*:[^/]*") && fields.size() > 5;
            List<String> rest = fields.stream()
                    .skip(masked ? 5 : 4)
                    .flatMap(List::stream)
                    .map(PoolerHba::bare)
                    .toList();
            return Optional.of(new Rule(
                    fields.get(1),
                    fields.get(2),
                    masked ? address + " " + bare(fields.get(4).get(0)) : address,
                    rest.size() == 1 && BY_PASSWORD.contains(rest.get(0))));
        }

        Optional<String> render(Map<String, String> names) {
            Optional<String> network = address.equals("all") ? Optional.of(address) : HbaNetwork.spelling(address);
            List<String> ofDatabases = databases.stream()
                    .filter(name -> !keyword(name).equals("replication"))
                    .map(name -> database(name, names))
                    .toList();
            if (ofDatabases.isEmpty() || (admits && network.isEmpty())) {
                return Optional.empty();
            }
            return Optional.of(String.join(
                    " ",
                    "hostssl",
                    String.join(",", ofDatabases),
                    users.stream().map(name -> user(name, names)).collect(Collectors.joining(",")),
                    network.orElse("all"),
                    admits ? "scram-sha-256" : "reject"));
        }

        private String database(String typed, Map<String, String> names) {
            return switch (keyword(typed)) {
                case "all", "sameuser" -> keyword(typed);
                case "samerole", "samegroup" -> admits ? "sameuser" : "all";
                default ->
                    bare(typed).startsWith("/")
                            ? included(admits ? DATABASES_TO_ADMIT : DATABASES_TO_REFUSE, typed, names)
                            : quoted(typed);
            };
        }

        private static String user(String typed, Map<String, String> names) {
            if (typed.startsWith("+")) {
                return included(MEMBERS, typed, names);
            }
            if (bare(typed).startsWith("/")) {
                return included(ROLES_LIKE, typed, names);
            }
            return keyword(typed).equals("all") ? "all" : quoted(typed);
        }
    }

    private static List<List<String>> fields(String line) {
        List<List<String>> fields = new ArrayList<>();
        Matcher token = TOKEN.matcher(line);
        boolean listGoesOn = false;
        while (token.lookingAt()) {
            String text = token.group(1);
            boolean comma = text.equals(",");
            if (!comma) {
                if (!listGoesOn) {
                    fields.add(new ArrayList<>());
                }
                fields.get(fields.size() - 1).add(text);
            }
            // Postgres continues a list only at a comma that touches the name before it.
            listGoesOn = comma && (listGoesOn || (token.start() == token.start(1) && !fields.isEmpty()));
            token.region(token.end(), line.length());
        }
        return fields;
    }

    private static String included(String query, String typed, Map<String, String> names) {
        String sql = query.formatted("'" + bare(typed).substring(1).replace("'", "''") + "'");
        String file = "names-" + Digest.of(sql);
        names.put(file, sql);
        return "@" + file;
    }

    /** Only a quote at its start keeps a word from being a keyword. */
    private static String keyword(String typed) {
        return typed.startsWith("\"") ? "" : bare(typed);
    }

    private static String quoted(String typed) {
        return '"' + bare(typed).replace("\"", "\"\"") + '"';
    }

    /** Two quotes inside quotes stand for one. */
    private static String bare(String typed) {
        StringBuilder text = new StringBuilder();
        boolean inside = false;
        for (int at = 0; at < typed.length(); at++) {
            char next = typed.charAt(at);
            if (next != '"' || (!inside && at > 0 && typed.charAt(at - 1) == '"')) {
                text.append(next);
            }
            inside ^= next == '"';
        }
        return text.toString();
    }
}
