package io.hugepg.e2e.standby;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.backup.Archives;
import io.hugepg.e2e.backup.Guide;
import io.hugepg.e2e.backup.Store;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.Writer;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Two namespaces, each with a cluster {@code shop}, and the values that the guides ask their reader for. */
record Regions(Sandbox eastern, Sandbox western) {
    static final Guide GUIDE = new Guide("standby.md");
    private static final String STORE =
            "s3: {endpoint: \"%s\", bucket: backups, credentialsSecret: store, caSecret: store}, encryptionSecret: store"
                    .formatted(Store.ENDPOINT);

    Cluster east() {
        return new Cluster(eastern, "shop");
    }

    Cluster west() {
        return new Cluster(western, "shop");
    }

    static String repository(Sandbox sandbox) {
        return "{%s, path: /%s}".formatted(STORE, sandbox.namespace());
    }

    /** A source with backups. */
    Cluster startEast(String spec) {
        Stream.of(eastern, western).forEach(region -> region.secret("store", Store.start()));
        return Archives.awaitHealthy(eastern.cluster(
                "shop", spec + "\nstorage: {size: 2Gi}\nbackup: {repository: %s}".formatted(repository(eastern))));
    }

    /** Follows the guide until the standby is ready, with these lines added to its spec. */
    Cluster startWest(String spec, UnaryOperator<String> change) {
        run(Stream.of("1. Prepare the source", "2. Create the standby")
                .flatMap(heading -> GUIDE.under(heading).stream())
                .map(block -> change.apply(block.replace("  storage:", spec.indent(2) + "  storage:")))
                .toList());
        return west();
    }

    /** Another standby in the west, on base pages. */
    Cluster plainStandby(String name, String spec, String standby) {
        return western.cluster(
                        name, spec + "\nstorage: {size: 2Gi}\nhugePages: {policy: Disabled}\nstandby: " + standby)
                .awaitReady();
    }

    String byRepository() {
        return "{repository: %s}".formatted(repository(eastern));
    }

    void run(List<String> blocks) {
        Guide.run(
                """
        cd "$(mktemp -d)"; trap 'rm -r "$PWD"' EXIT
        east() { kubectl --namespace %1$s "$@"; }
        west() { kubectl --namespace %2$s "$@"; }
        EAST_HOST=shop-rw.%1$s.svc WEST_HOST=shop-rw.%2$s.svc EAST_PATH=/%1$s WEST_PATH=/%2$s STORE='%3$s'
        """.formatted(eastern.namespace(), western.namespace(), STORE),
                blocks.stream()
                        .map(block -> block.replaceAll("--timeout=\\w+", "--timeout=3m"))
                        .toList());
    }

    /** Asserts that the cluster comes to have every row that the writer was told of by now. */
    static void assertHas(Cluster cluster, Writer writer) {
        List<String> acknowledged = writer.acknowledged();
        Lab.await("the writer's rows")
                .untilAsserted(
                        () -> assertThat(missing(cluster, writer, acknowledged)).isEmpty());
    }

    static Set<String> missing(Cluster cluster, Writer writer, List<String> acknowledged) {
        Set<String> missing = new TreeSet<>(acknowledged);
        cluster.primary()
                .psql("\\connect app\nselect number from written where writer = '"
                        + writer.pod().name() + "'")
                .out()
                .lines()
                .forEach(missing::remove);
        return missing;
    }
}
