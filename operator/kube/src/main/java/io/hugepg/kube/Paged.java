package io.hugepg.kube;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.api.model.ListOptions;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import java.util.function.Consumer;
import java.util.function.Function;

/** Lists objects a page at a time, so that only one page is in memory. */
public final class Paged {
    private static final long PAGE = 500;

    private Paged() {}

    public static <T extends HasMetadata> void each(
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
