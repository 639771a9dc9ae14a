package io.hugepg.core.settings;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lists of libraries that Postgres preloads. */
public final class Libraries {
    public static final String SHARED = "shared_preload_libraries";
    public static final List<String> PARAMETERS =
            List.of(SHARED, "session_preload_libraries", "local_preload_libraries");

    /** Refills the buffers after a restart. */
    static final String PREWARM = "pg_prewarm";

    /** Those of Postgres's own whose parameters do nothing unless they are preloaded. */
    private static final List<String> KNOWN =
            List.of("pg_stat_statements", "auto_explain", "auth_delay", "passwordcheck");

    private Libraries() {}

    /** The parameters that call for a library which no list names. */
    public static List<String> idleParameters(Map<String, String> parameters) {
        List<String> loaded = PARAMETERS.stream()
                .flatMap(list -> split(parameters.getOrDefault(list, "")).stream())
                .map(path -> path.replaceAll(".*/|\\.so$", ""))
                .toList();
        return parameters.keySet().stream()
                .filter(name -> KNOWN.contains(prefix(name)) && !loaded.contains(prefix(name)))
                .toList();
    }

    /** The shared libraries, with those that the parameters call for just before ours. */
    static String withImplied(Map<String, String> parameters) {
        Stream<String> listed = split(parameters.getOrDefault(SHARED, "")).stream();
        return withPrewarm(
                Stream.concat(listed, idleParameters(parameters).stream().map(Libraries::prefix)));
    }

    /** The shared libraries, with these just before ours. */
    static String with(Map<String, String> parameters, List<String> more) {
        return withPrewarm(Stream.concat(split(parameters.getOrDefault(SHARED, "")).stream(), more.stream()));
    }

    private static String prefix(String parameter) {
        return parameter.substring(0, Math.max(0, parameter.indexOf('.')));
    }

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
        return withPrewarm(names.stream());
    }

    private static String withPrewarm(Stream<String> names) {
        return Stream.concat(names.filter(name -> !name.equals(PREWARM)), Stream.of(PREWARM))
                .distinct()
                .collect(Collectors.joining(","));
    }
}
