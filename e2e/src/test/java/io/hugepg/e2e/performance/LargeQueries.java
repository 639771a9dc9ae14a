package io.hugepg.e2e.performance;

import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Queries whose hash tables and sorts are far larger than the TLB reaches on base pages. Both sides have the same work_mem. */
final class LargeQueries {

    private static final String DATA = """
    create table facts as select n as id, hashint4(n) as k, n % 1000 as amount from generate_series(1, 2000000) as n;
    create table lookup as select k, id from facts order by k;
    vacuum freeze analyze facts, lookup;
    """;

    /** A line for each round: our runs a minute of each query, and then the baseline's. */
    private static final String RUNS = """
    python3 - %d <<'PYTHON'
    import sys, time, psycopg2
    join = "select sum(amount + lookup.id) from facts join lookup using (k)"
    queries = [
        (0, "HashAggregate", "select count(*) from (select k, sum(amount) from facts group by k offset 0) as groups"),
        (0, "Hash Join", join),
        (0, "Sort", "select count(*) from (select * from facts order by k offset 0) as sorted"),
        (2, "Parallel Hash Join", join),
        (0, None, "create index on facts (k)")]
    sessions = [psycopg2.connect(host=host) for host in ("ours-rw", "bare-rw")]
    def rate(session, workers, node, query):
        cursor = session.cursor()
        cursor.execute(f"set max_parallel_workers_per_gather = {workers}")
        if node:
            cursor.execute("explain " + query)
            assert node in str(plan := cursor.fetchall()), plan
        began = time.monotonic()
        cursor.execute(query)
        seconds = time.monotonic() - began
        session.rollback()
        return 60 / seconds
    for number in range(-1, int(sys.argv[1])):
        rates = [[], []]
        for query in queries:
            for side in (number %% 2, 1 - number %% 2):
                rates[side].append(rate(sessions[side], *query))
        if number >= 0:
            print(*rates[0], *rates[1])
    PYTHON
    """;

    private static final List<String> NAMES =
            List.of("hash aggregate", "hash join", "sort", "parallel join", "index build");

    private LargeQueries() {}

    static List<Comparison> measure(Sandbox sandbox) {
        HandTuned pair = HandTuned.start(sandbox, 512, "256MB");
        LabInstance bare = pair.bare("bare");
        Stream.of("ours", "bare")
                .forEach(server -> pair.on(server, "psql -Xq -v ON_ERROR_STOP=1 <<'SQL'\n" + DATA + "SQL")
                        .ok());
        Stream.of(pair.cluster().primary(), bare).forEach(instance -> instance.sql("checkpoint"));
        List<String> lines =
                pair.on("ours", RUNS.formatted(Round.count(8))).ok().lines().toList();

        List<Comparison> rows = new ArrayList<>();
        rows.add(new Comparison(
                "Five large queries, against hand-tuned",
                "a minute",
                new Target.AtLeast(1.15),
                lines.stream().map(LargeQueries::geometricMean).toList(),
                ""));
        NAMES.forEach(name -> rows.add(new Comparison(
                "Of those, the " + name,
                "a minute",
                new Target.None(),
                lines.stream()
                        .map(line -> Round.read(line, NAMES.indexOf(name)))
                        .toList(),
                "")));
        return rows;
    }

    private static Round geometricMean(String line) {
        return Round.mean(IntStream.range(0, NAMES.size())
                .mapToObj(column -> Round.read(line, column))
                .toList());
    }
}
