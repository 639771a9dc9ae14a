package io.hugepg.core.settings;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lists of libraries that Postgres preloads. */
public final class Libraries {
    public static final String SHARED = "shared_preload_libraries";
    public static final List<String> PARAMETERS =
            List.of(SHARED, "session_preload_libraries", "local_preload_libraries");

    /** Refills the buffers after a restart. */
    static final String PREWARM = "pg_prewarm";

    private Libraries() {}

    public static List<String> split(String list) {
        return Stream.of(list.split(","))
                .map(name -> name.strip().replaceAll("^\"(.*)\"$", "$1"))
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** The user's libraries in their order, which matters to some of them, and then ours. */
    static String normalize(String list) throws BadInput {
        List<String> names = split(list);
        for (String name : names) {
            if (!name.matches("[\\w$./+-]+")) {
                throw new BadInput("\"" + name + "\" is not a library's name. Write one string with commas between"
                        + " the names, such as pg_stat_statements,auto_explain.");
            }
        }
        return Stream.concat(names.stream().filter(name -> !name.equals(PREWARM)), Stream.of(PREWARM))
                .distinct()
                .collect(Collectors.joining(","));
    }
}
