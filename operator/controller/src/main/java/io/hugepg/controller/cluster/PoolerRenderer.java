package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hugepg.controller.OperatorConfig;
import io.hugepg.controller.kubernetes.Applier;
import io.hugepg.controller.manifest.Services;
import io.hugepg.controller.manifest.SharedManifests;
import io.hugepg.controller.pooler.PoolerManifests;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.plan.pooler.PoolerTarget;
import io.hugepg.kube.Labels;
import io.hugepg.kube.Names;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Makes the pooler's objects match the ledger. Its budget and its NetworkPolicy are rendered with the instances' own. */
@Singleton
final class PoolerRenderer {
    private static final List<Class<? extends HasMetadata>> KINDS = List.of(
            Service.class, Deployment.class, RoleBinding.class, Role.class, ServiceAccount.class, ConfigMap.class);

    private final KubernetesClient client;
    private final Applier applier;
    private final OperatorConfig config;
    private final MetadataSync metadata;

    PoolerRenderer(KubernetesClient client, Applier applier, OperatorConfig config, MetadataSync metadata) {
        this.client = client;
        this.applier = applier;
        this.config = config;
        this.metadata = metadata;
    }

    void render(ReconcileContext pass, Snapshot seen, Ledger ledger) {
        Names names = pass.names();
        if (ledger.pooler().isEmpty()) {
            KINDS.forEach(kind -> pass.owned()
                    .named(kind, names.pooler())
                    .ifPresent(object -> client.resource(object).delete()));
        }
        PoolerTarget.of(seen, ledger, config.postgresImage(), names.metadata()).ifPresent(target -> {
            if (apply(
                    pass,
                    PoolerManifests.files(
                            names, ledger.poolerConfig(names.cluster()).orElseThrow()))) {
                pass.poolerPods().forEach(metadata::refresh);
            }
            ServiceAccount account = PoolerManifests.account(names, pullSecrets(ledger));
            apply(pass, account);
            String accountUid = pass.owned()
                    .like(account)
                    .orElseGet(() -> client.resource(account).require())
                    .getMetadata()
                    .getUid();
            apply(pass, PoolerManifests.role(names, ledger.members().keySet()));
            apply(pass, SharedManifests.roleBinding(names, names.pooler()));
            apply(pass, PoolerManifests.deployment(names, target, accountUid));
            apply(
                    pass,
                    Services.ofPooler(
                            names, Objects.requireNonNull(ledger.acceptedSpec()).platform()));
        });
    }

    /** The image may be the chart's or the user's. */
    private List<String> pullSecrets(Ledger ledger) {
        return Stream.concat(
                        ledger.members().values().stream().flatMap(member -> member.shape().pullSecrets().stream()),
                        config.pullSecretsOf(null).stream())
                .distinct()
                .toList();
    }

    private <T extends HasMetadata> boolean apply(ReconcileContext pass, T wanted) {
        return applier.apply(wanted, pass.owned().like(wanted), Labels.CLUSTER);
    }
}
