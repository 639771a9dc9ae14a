package io.hugepg.controller.manifest;

import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.kubernetes.api.model.rbac.RoleBindingBuilder;
import io.fabric8.kubernetes.api.model.rbac.RoleBuilder;
import io.hugepg.controller.patroni.PatroniState;
import io.hugepg.core.label.InstanceLabels;
import io.hugepg.core.observed.Instance;
import io.hugepg.kube.Labels;
import io.hugepg.kube.Names;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Stream;

/** The Services and the RBAC that all of a cluster's instances share. */
public final class SharedManifests {
    private SharedManifests() {}

    /**
     * The Service ignores readiness, because a node that loses the API server goes NotReady while its primary still
     * works.
     */
    public static Service readWrite(Names names) {
        return service(names, names.readWrite(), "primary", true);
    }

    public static Service readOnly(Names names) {
        return service(names, names.readOnly(), "replica", false);
    }

    public static ServiceAccount account(Names names, Map<String, String> annotations) {
        return new ServiceAccountBuilder()
                .withMetadata(names.owned(names.account())
                        .withAnnotations(annotations)
                        .build())
                .build();
    }

    /** Patroni lists by label, which RBAC cannot restrict. Write access is limited to named objects. */
    public static Role role(Names names, Collection<String> instances) {
        return new RoleBuilder()
                .withMetadata(names.owned(names.account()).build())
                .addNewRule()
                .withApiGroups("")
                .withResources("pods", "configmaps")
                .withVerbs("list", "watch")
                .endRule()
                .addNewRule()
                .withApiGroups("")
                .withResources("configmaps")
                .withResourceNames(
                        PatroniState.KEYS.stream().map(names::patroniState).toList())
                .withVerbs("get", "patch")
                .endRule()
                .addNewRule()
                .withApiGroups("")
                .withResources("pods")
                // An empty list of names would mean every pod.
                .withResourceNames(Stream.concat(Stream.of(names.cluster() + "-1"), instances.stream())
                        .distinct()
                        .map(Instance::podOf)
                        .toList())
                .withVerbs("patch")
                .endRule()
                .build();
    }

    public static RoleBinding roleBinding(Names names) {
        return new RoleBindingBuilder()
                .withMetadata(names.owned(names.account()).build())
                .withNewRoleRef("rbac.authorization.k8s.io", "Role", names.account())
                .addNewSubject(null, "ServiceAccount", names.account(), names.namespace())
                .build();
    }

    private static Service service(Names names, String name, String role, boolean evenIfNotReady) {
        return new ServiceBuilder()
                .withMetadata(names.owned(name).build())
                .withNewSpec()
                .withSelector(InstanceLabels.ofCluster(names.cluster()))
                .addToSelector(Labels.ROLE, role)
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
