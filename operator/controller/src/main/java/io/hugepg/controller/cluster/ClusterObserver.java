package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hugepg.api.PostgresCluster;
import io.hugepg.api.PostgresClusterSpec;
import io.hugepg.controller.OperatorConfig;
import io.hugepg.controller.kubernetes.Secrets;
import io.hugepg.controller.kubernetes.UserFiles;
import io.hugepg.controller.patroni.PatroniState;
import io.hugepg.controller.pki.Certificates;
import io.hugepg.controller.pki.OperatorTls;
import io.hugepg.core.ledger.AcceptedSpec;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.ExtraMetadata;
import io.hugepg.core.spec.ParsedSpec;
import io.hugepg.core.spec.RunAs;
import io.hugepg.core.status.Problem;
import io.hugepg.kube.Names;
import io.hugepg.kube.UserMetadata;
import io.hugepg.kube.cluster.LedgerStore;
import io.hugepg.kube.cluster.SpecReader;
import io.hugepg.kube.fleet.Fleet;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Builds the snapshot that a reconcile plans from. */
@Singleton
final class ClusterObserver {
    private final KubernetesClient client;
    private final OperatorConfig config;
    private final OperatorTls operatorTls;
    private final Fleet fleet;
    private final BackgroundTasks tasks;
    private final Warmer warmer;
    private final ReferenceObserver references;
    private final InstanceObserver instances;
    private final PoolerObserver poolers;

    ClusterObserver(
            KubernetesClient client,
            OperatorConfig config,
            OperatorTls operatorTls,
            Fleet fleet,
            InstanceObserver instances,
            BackgroundTasks tasks,
            Warmer warmer,
            ReferenceObserver references,
            PoolerObserver poolers) {
        this.poolers = poolers;
        this.references = references;
        this.tasks = tasks;
        this.warmer = warmer;
        this.client = client;
        this.config = config;
        this.operatorTls = operatorTls;
        this.fleet = fleet;
        this.instances = instances;
    }

    ReconcileContext begin(PostgresCluster resource, Context<PostgresCluster> context) {
        LedgerStore ledger = new LedgerStore(client, Names.of(resource));
        Names names = withSoundMetadata(resource, ledger.read());
        Secrets secrets = Secrets.of(client, names);
        return new ReconcileContext(
                resource,
                names,
                new OwnedObjects(context),
                ledger,
                secrets,
                new UserFiles(client, names.namespace(), secrets),
                operatorTls.of(new Certificates(names, secrets)));
    }

    private static Names withSoundMetadata(PostgresCluster resource, Optional<Ledger> ledger) {
        List<Problem> problems = new ArrayList<>();
        ExtraMetadata given = UserMetadata.read(resource.getSpec().metadata(), problems::add);
        return Names.of(resource).with(AcceptedSpec.metadataInForce(ledger.map(Ledger::acceptedSpec), given, problems));
    }

    Snapshot observe(ReconcileContext pass) {
        PostgresClusterSpec spec = pass.resource().getSpec();
        Names names = pass.names();
        Optional<Ledger> ledger = pass.ledger().read();
        RunAs platform = RunAs.usual(config.openShift());
        ParsedSpec intent = SpecReader.read(
                names,
                spec,
                config.postgresImage(),
                config.pullSecretsOf(spec.imagePullSecrets()),
                ledger.map(known -> known.usualIds(platform)).orElse(platform));
        ActionAnnotations requests =
                ActionAnnotations.of(pass.resource().getMetadata().getAnnotations());
        // Read this before asking the servers, or a server seen just before its restart would be restarted again.
        boolean busy = tasks.busy(names);
        return new Snapshot(
                names.cluster(),
                names.uid(),
                intent,
                SpecReader.mode(spec),
                SpecReader.deletionPolicy(spec),
                requests,
                ledger,
                instances.observe(pass),
                PatroniState.read(names, name -> pass.owned().named(ConfigMap.class, name), busy, warmer.warm(pass)),
                new SizingObserver(fleet, config).observe(pass, intent, ledger),
                fleet.site(names.namespace()),
                references.observe(pass, intent, ledger, requests),
                Instant.now(),
                poolers.observe(pass));
    }
}
