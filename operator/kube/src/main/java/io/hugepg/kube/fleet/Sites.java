package io.hugepg.kube.fleet;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hugepg.core.placement.Limits;
import io.hugepg.core.placement.Site;
import io.hugepg.kube.Paged;
import java.util.List;

/** One look at the nodes and pods, for a program that does not keep a {@link Fleet}. */
public final class Sites {

    private Sites() {}

    public static Site list(KubernetesClient client, String namespace) {
        Inventory inventory = new Inventory(any -> {}, () -> {});
        Paged.each(options -> client.nodes().list(options), inventory::putNode);
        Paged.each(options -> client.pods().inAnyNamespace().list(options), inventory::putPod);
        client.resourceQuotas()
                .inNamespace(namespace)
                .list()
                .getItems()
                .forEach(quota ->
                        inventory.setQuota(namespace, quota.getMetadata().getName(), NamespaceRules.read(quota)));
        client.limitRanges()
                .inNamespace(namespace)
                .list()
                .getItems()
                .forEach(range ->
                        inventory.setLimits(namespace, range.getMetadata().getName(), NamespaceRules.read(range)));
        return inventory.site(namespace);
    }

    /** Only the items of the namespace's LimitRanges. */
    public static List<Limits> limits(KubernetesClient client, String namespace) {
        return client.limitRanges().inNamespace(namespace).list().getItems().stream()
                .flatMap(range -> NamespaceRules.read(range).stream())
                .toList();
    }
}
