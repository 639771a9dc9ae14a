package io.hugepg.kube.fleet;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.api.model.ListOptions;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hugepg.core.placement.Site;
import java.util.function.Consumer;
import java.util.function.Function;

/** One look at the nodes and pods, for a program that does not keep a {@link Fleet}. */
public final class Sites {
    private static final long PAGE = 500;

    private Sites() {}

    public static Site list(KubernetesClient client, String namespace) {
        Inventory inventory = new Inventory(any -> {}, () -> {});
        each(options -> client.nodes().list(options), inventory::putNode);
        each(options -> client.pods().inAnyNamespace().list(options), inventory::putPod);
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

    private static <T extends HasMetadata> void each(
            Function<ListOptions, KubernetesResourceList<T>> list, Consumer<T> take) {
        String next = null;
        do {
            KubernetesResourceList<T> page = list.apply(
                    new ListOptionsBuilder().withLimit(PAGE).withContinue(next).build());
            page.getItems().forEach(take);
            next = page.getMetadata().getContinue();
        } while (next != null && !next.isEmpty());
    }
}
