package io.hugepg.core.spec;

import io.hugepg.core.status.Problem;
import io.hugepg.core.text.Excerpt;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The user's labels and annotations for objects that the operator creates. */
public record ExtraMetadata(Map<String, String> labels, Map<String, String> annotations) {
    public static final ExtraMetadata NONE = new ExtraMetadata(Map.of(), Map.of());

    private static final String WORD = "[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?";
    private static final String DNS_LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
    private static final Pattern KEY =
            Pattern.compile("((?=.{1,253}/)" + DNS_LABEL + "(\\." + DNS_LABEL + ")*/)?" + WORD);
    private static final Pattern VALUE = Pattern.compile("(" + WORD + ")?");
    private static final Pattern RESERVED_LABEL = Pattern.compile(
            "(hugepg\\.io|(apps|batch|statefulset)\\.kubernetes\\.io)/.*|app\\.kubernetes\\.io/managed-by|controller-revision-hash|controller-uid|job-name");
    /** The bare words are those in which Patroni keeps its state. */
    private static final Pattern RESERVED_ANNOTATION = Pattern.compile(
            "(hugepg\\.io|(pv|volume|volume\\.beta)\\.kubernetes\\.io)/.*|kubectl\\.kubernetes\\.io/default-container"
                    + "|acquireTime|config|failsafe|history|initialize|leader|member|optime|quorum|renewTime|retain_slots"
                    + "|scheduled_at|slots|status|sync_standby|transitions|ttl");

    private static final int MOST_CHARACTERS = 16 << 10;

    public ExtraMetadata {
        labels = Map.copyOf(labels);
        annotations = Map.copyOf(annotations);
    }

    /** Leaves out each entry that it reports a problem with. */
    public static ExtraMetadata read(
            String field,
            @Nullable Map<String, String> labels,
            @Nullable Map<String, String> annotations,
            Consumer<Problem> problems) {
        Map<String, String> goodLabels = usableKeys(field + ".labels", labels, RESERVED_LABEL, problems);
        goodLabels.entrySet().removeIf(label -> {
            boolean bad = !VALUE.matcher(label.getValue()).matches();
            if (bad) {
                problems.accept(
                        new Problem(
                                field + ".labels." + label.getKey(),
                                "A label's value has up to 63 letters, digits, hyphens, underscores and dots, with a letter or a digit at each end. Put other text in an annotation."));
            }
            return bad;
        });
        Map<String, String> goodAnnotations =
                usableKeys(field + ".annotations", annotations, RESERVED_ANNOTATION, problems);
        if (goodAnnotations.toString().length() > MOST_CHARACTERS) {
            problems.accept(new Problem(
                    field + ".annotations",
                    "Together they have over " + MOST_CHARACTERS + " characters. Keep long texts in a ConfigMap."));
            goodAnnotations.clear();
        }
        return new ExtraMetadata(goodLabels, goodAnnotations);
    }

    /** The other's value wins for a key that both have. */
    public ExtraMetadata plus(ExtraMetadata other) {
        Map<String, String> allLabels = new TreeMap<>(labels);
        allLabels.putAll(other.labels);
        Map<String, String> allAnnotations = new TreeMap<>(annotations);
        allAnnotations.putAll(other.annotations);
        return new ExtraMetadata(allLabels, allAnnotations);
    }

    private static Map<String, String> usableKeys(
            String field, @Nullable Map<String, String> given, Pattern reserved, Consumer<Problem> problems) {
        Map<String, String> usable = new TreeMap<>();
        new TreeMap<>(Objects.requireNonNullElse(given, Map.<String, String>of())).forEach((key, value) -> {
            String own = field + "." + Excerpt.line(key, 100);
            if (!KEY.matcher(key).matches()) {
                problems.accept(new Problem(
                        own, "This is not a key that Kubernetes takes. Write it as team, or as example.com/team."));
            } else if (reserved.matcher(key).matches()) {
                problems.accept(
                        new Problem(
                                own,
                                "The operator, Patroni or Kubernetes sets this key. Remove it, or give it a prefix of your own."));
            } else {
                usable.put(key, value);
            }
        });
        return usable;
    }
}
