package io.hugepg.core.spec;

import io.hugepg.core.text.Digest;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The values of the annotations that ask for an action. An absent annotation is an empty string. */
public record ActionAnnotations(String restart, String switchover, String rebuild) {
    public static final String RESTART = "hugepg.io/restart";
    public static final String SWITCHOVER = "hugepg.io/switchover";
    public static final String REBUILD = "hugepg.io/rebuild";

    public static final String CUTOVER = "hugepg.io/cutover";

    public static final String ROLLBACK = "hugepg.io/rollback";

    public static final String DRILL = "hugepg.io/drill";
    public static final String PROMOTE = "hugepg.io/promote";

    /** An operation reads these itself: a value asks unless it is spent, or is the one that the operation began with. */
    public static final List<String> OF_OPERATIONS = List.of(CUTOVER, ROLLBACK, PROMOTE);

    public static final ActionAnnotations NONE = new ActionAnnotations("", "", "");

    public static ActionAnnotations of(Map<String, String> annotations) {
        UnaryOperator<String> value = key -> annotations.getOrDefault(key, "").strip();
        return new ActionAnnotations(value.apply(RESTART), value.apply(SWITCHOVER), value.apply(REBUILD));
    }

    /** The instance in {@code INSTANCE[@TOKEN]}, which may also be given by its pod's name or its number. */
    public static String instanceIn(String value, String cluster) {
        String named = value.replaceFirst("(?s)@.*", "").strip().toLowerCase(Locale.ROOT);
        if (named.matches("\\d+")) {
            return cluster + "-" + named;
        }
        return named.matches(Pattern.quote(cluster) + "-\\d+-0") ? named.substring(0, named.length() - 2) : named;
    }

    /** A user's value, cut to fit an Event. */
    public static String quoted(String value) {
        return "\"" + value.substring(0, Math.min(value.length(), 80)) + "\"";
    }

    /** Digests of the values that carry a token. A bare instance name has none, so it can be requested again later. */
    public Stream<String> tokens() {
        return Stream.of(token(RESTART, restart), token(SWITCHOVER, switchover), token(REBUILD, rebuild))
                .flatMap(Optional::stream);
    }

    public ActionAnnotations without(ActionAnnotations last, List<String> spent) {
        BiFunction<String, String, String> unspent =
                (key, value) -> token(key, value).filter(spent::contains).isPresent() ? "" : value;
        return new ActionAnnotations(
                restart.equals(last.restart) ? "" : unspent.apply(RESTART, restart),
                switchover.equals(last.switchover) ? "" : unspent.apply(SWITCHOVER, switchover),
                rebuild.equals(last.rebuild) ? "" : unspent.apply(REBUILD, rebuild));
    }

    private static Optional<String> token(String key, String value) {
        return !value.isEmpty() && (key.equals(RESTART) || value.contains("@"))
                ? Optional.of(Digest.of(key + value))
                : Optional.empty();
    }

    public ActionAnnotations withRestart(String value) {
        return new ActionAnnotations(value, switchover, rebuild);
    }

    public ActionAnnotations withSwitchover(String value) {
        return new ActionAnnotations(restart, value, rebuild);
    }

    public ActionAnnotations withRebuild(String value) {
        return new ActionAnnotations(restart, switchover, value);
    }
}
