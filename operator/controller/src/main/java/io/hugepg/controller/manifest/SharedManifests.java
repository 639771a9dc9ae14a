package io.hugepg.controller.manifest;

import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.kubernetes.api.model.rbac.RoleBindingBuilder;
import io.fabric8.kubernetes.api.model.rbac.RoleBuilder;
import io.hugepg.controller.patroni.PatroniState;
import io.hugepg.core.observed.Instance;
import io.hugepg.kube.Names;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Stream;

/** The RBAC that all of a cluster's instances share. */
public final class SharedManifests {
    private SharedManifests() {}

    public static ServiceAccount account(Names names, Map<String, String> annotations) {
        return new ServiceAccountBuilder()
                .withMetadata(names.owned(names.account())
                        .addToAnnotations(annotations)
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

    /** Binds the Role of this name to the ServiceAccount of the same. */
    public static RoleBinding roleBinding(Names names, String name) {
        return new RoleBindingBuilder()
                .withMetadata(names.owned(name).build())
                .withNewRoleRef("rbac.authorization.k8s.io", "Role", name)
                .addNewSubject(null, "ServiceAccount", name, names.namespace())
                .build();
    }
}
