package io.hugepg.core.audit;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What runs a Postgres. */
public enum Product {
    HUGEPG("hugepg", "hugepg.io/cluster", "postgres"),
    CLOUDNATIVEPG("CloudNativePG", "cnpg.io/cluster", "postgres"),
    PERCONA("Percona", "postgres-operator.crunchydata.com/cluster", "database"),
    CRUNCHY("Crunchy", "postgres-operator.crunchydata.com/cluster", "database"),
    ZALANDO("Zalando", "cluster-name", "postgres"),
    STACKGRES("StackGres", "stackgres.io/cluster-name", "patroni"),
    BITNAMI("Bitnami", "app.kubernetes.io/instance", "postgresql"),
    PLAIN("plain", "", "");

    private final String title;
    final String clusterLabel;
    final String container;

    Product(String title, String clusterLabel, String container) {
        this.title = title;
        this.clusterLabel = clusterLabel;
        this.container = container;
    }

    /** The operator whose labels a pod has, if any. A chart's labels are too common to tell by. */
    static Optional<Product> operatorOf(Map<String, String> labels) {
        return Stream.of(values())
                .filter(product -> labels.containsKey(product.clusterLabel))
                .filter(product -> switch (product) {
                    case HUGEPG, CLOUDNATIVEPG, CRUNCHY, STACKGRES -> true;
                    // A fork of Crunchy's operator, which keeps its labels.
                    case PERCONA ->
                        labels.containsKey("pgv2.percona.com/version")
                                || "percona-postgresql-operator".equals(labels.get("app.kubernetes.io/managed-by"));
                    case ZALANDO -> "spilo".equals(labels.get("application")) || labels.containsKey("spilo-role");
                    case BITNAMI, PLAIN -> false;
                })
                .findFirst();
    }

    @Override
    public String toString() {
        return title;
    }
}
