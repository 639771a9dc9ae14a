package io.hugepg.core.audit;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.memory.Resources;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One container, as its pod's spec and status give it.
 *
 * @param controller the kind and name of what makes the pod, such as {@code StatefulSet/db}, or of the pod itself
 * @param words the command and its arguments
 * @param variables the names in its environment
 * @param configMaps those that its pod mounts
 * @param busError whether it last ended with SIGBUS
 */
public record Workload(
        Map<String, String> labels,
        String controller,
        String container,
        String image,
        List<String> words,
        Set<String> variables,
        List<String> configMaps,
        Resources resources,
        boolean busError) {
    private static final Pattern IMAGE = Pattern.compile(
            "(?:.*/)?(?:postgres(?:ql)?(?:-repmgr|-\\d+(?:-c\\d+s)?)?|postgis|pgvector|timescaledb(?:-ha)?|spilo-\\d+)"
                    + "(?:[:@].*)?");
    private static final Pattern SERVER = Pattern.compile(
            "(?:^|[\\s/])(?:postgres|postmaster|patroni|pg_ctl|run-postgresql|docker-entrypoint\\.sh)(?:\\s|$)");
    private static final Pattern CLIENT =
            Pattern.compile("\\b(?:psql|pg_dump|pg_dumpall|pg_restore|pg_isready|pgbench|pg_receivewal)\\b");
    private static final Pattern MAJOR =
            Pattern.compile("(?:[:-]pg|[:-]ppg|spilo-|postgresql-|:)(1\\d|2\\d)(?:[-.:@]|$)");

    public Product product() {
        boolean bitnami = container.equals(Product.BITNAMI.container)
                && labels.containsKey(Product.BITNAMI.clusterLabel)
                && (variables.contains("BITNAMI_DEBUG") || image.contains("bitnami"));
        return Product.operatorOf(labels).orElse(bitnami ? Product.BITNAMI : Product.PLAIN);
    }

    /** The name of the cluster, the release or the controller. */
    public String cluster() {
        return labels.getOrDefault(product().clusterLabel, controller);
    }

    /** False for an operator's sidecars, poolers and helpers, unless one has died as Postgres does without pages. */
    public boolean mayRunPostgres() {
        return product() == Product.PLAIN
                ? !"hugepg".equals(labels.get("app.kubernetes.io/managed-by"))
                : container.equals(product().container) || busError;
    }

    /** Whether the spec alone shows a server. The names of pod and container count for nothing. */
    public boolean declaresPostgres() {
        if (product() != Product.PLAIN) {
            return mayRunPostgres();
        }
        String command = String.join(" ", words);
        boolean server = words.isEmpty()
                || command.startsWith("-")
                || (SERVER.matcher(command).find() && !CLIENT.matcher(command).find());
        return mayRunPostgres() && server && IMAGE.matcher(image).matches();
    }

    Optional<Integer> majorOfImage() {
        Matcher match = MAJOR.matcher(image.substring(image.lastIndexOf('/') + 1));
        return match.find() ? Optional.of(Integer.valueOf(match.group(1))) : Optional.empty();
    }

    /** The huge pages that it asks for, the largest amount first. */
    public List<HugePages> requested() {
        return resources.limits().entrySet().stream()
                .flatMap(limit -> PageSize.ofResource(limit.getKey()).stream()
                        .map(size -> new HugePages(size, size.pagesIn(new Bytes(limit.getValue())))))
                .filter(pages -> pages.count() > 0)
                .sorted(Comparator.comparing(HugePages::total)
                        .thenComparing(HugePages::size)
                        .reversed())
                .toList();
    }

    long requested(PageSize size) {
        return requested().stream()
                .filter(pages -> pages.size().equals(size))
                .mapToLong(HugePages::count)
                .sum();
    }
}
