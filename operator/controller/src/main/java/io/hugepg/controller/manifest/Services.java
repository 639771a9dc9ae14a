package io.hugepg.controller.manifest;

import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.hugepg.core.label.InstanceLabels;
import io.hugepg.core.spec.PlatformSettings;
import io.hugepg.core.spec.ServiceSettings;
import io.hugepg.kube.Labels;
import io.hugepg.kube.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The Services through which applications connect. */
public final class Services {
    private Services() {}

    public static List<Service> of(Names names, PlatformSettings platform) {
        return List.of(
                // This one ignores readiness, because a node that loses the API server goes NotReady while its primary
                // still works.
                service(names, names.readWrite(), platform.service("rw"), Map.of(Labels.ROLE, "primary"), true),
                service(names, names.readOnly(), platform.service("ro"), Map.of(Labels.ROLE, "replica"), false),
                service(names, names.read(), platform.service("r"), Map.of(), false));
    }

    public static Service ofPooler(Names names, PlatformSettings platform) {
        return selecting(
                InstanceLabels.ofPooler(names.cluster()), names, names.pooler(), platform.service("pooler"), false);
    }

    private static Service service(
            Names names, String name, ServiceSettings settings, Map<String, String> role, boolean evenIfNotReady) {
        Map<String, String> selector = new HashMap<>(InstanceLabels.ofCluster(names.cluster()));
        selector.putAll(role);
        return selecting(selector, names, name, settings, evenIfNotReady);
    }

    private static Service selecting(
            Map<String, String> selector, Names names, String name, ServiceSettings settings, boolean evenIfNotReady) {
        return new ServiceBuilder()
                .withMetadata(names.with(names.metadata().plus(settings.metadata()))
                        .owned(name)
                        .build())
                .withNewSpec()
                // With no type in the spec, one that was set by hand stays.
                .withType(settings.type())
                .withLoadBalancerSourceRanges(settings.sourceRanges())
                .withSelector(selector)
                .withPublishNotReadyAddresses(evenIfNotReady)
                .addNewPort()
                .withName("postgres")
                .withProtocol("TCP")
                .withPort(Names.POSTGRES_PORT)
                .withNewTargetPort(Names.POSTGRES_PORT)
                .endPort()
                .endSpec()
                .build();
    }
}
