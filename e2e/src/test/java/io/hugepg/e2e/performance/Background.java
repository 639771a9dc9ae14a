package io.hugepg.e2e.performance;

import io.hugepg.e2e.support.LabInstance;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The CPU seconds that a container has used, in all and by its helpers with their children. */
record Background(long nanos, double seconds, Map<String, Double> byProgram) {

    private static final String USED = """
    awk '{ print $1 / 1e9 }' /sys/fs/cgroup/cpuacct/cpuacct.usage 2>/dev/null ||
      awk '/^usage_usec/ { print $2 / 1e6 }' /sys/fs/cgroup/cpu.stat
    for program in 'bin/patron[i]' 'keeper.p[y]' 'guard.s[h]' 'metrics.p[y]' 'postgres-exporte[r]'; do
      found=$(grep -lsa "$program" /proc/[0-9]*/cmdline || true)
      { cat ${found//cmdline/stat} </dev/null 2>/dev/null || true; } |
        awk -v name="$program" -v hz="$(getconf CLK_TCK)" \\
          '{ ticks += $14 + $15 + $16 + $17 } END { gsub(/[][]|bin./, "", name); print name, ticks / hz }'
    done
    """;

    static Background of(LabInstance instance) {
        List<String> lines = instance.shell(USED).ok().lines().toList();
        Map<String, Double> programs = new LinkedHashMap<>();
        lines.stream()
                .skip(1)
                .map(line -> line.split(" ", -1))
                .forEach(words -> programs.put(words[0], Double.valueOf(words[1])));
        return new Background(System.nanoTime(), Double.parseDouble(lines.get(0)), programs);
    }

    /** Its share of all cores since then. */
    double since(Background earlier) {
        return share(seconds - earlier.seconds, earlier);
    }

    double since(Background earlier, String program) {
        return share(byProgram.get(program) - earlier.byProgram.get(program), earlier);
    }

    private double share(double used, Background earlier) {
        return used / ((nanos - earlier.nanos) / 1e9 * Runtime.getRuntime().availableProcessors());
    }
}
