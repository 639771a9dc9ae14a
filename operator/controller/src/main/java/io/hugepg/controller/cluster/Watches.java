package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.hugepg.api.PostgresBackup;
import io.hugepg.api.PostgresCluster;
import io.hugepg.api.PostgresClusterStatus;
import io.hugepg.controller.patroni.MemberStatus;
import io.hugepg.controller.patroni.PatroniState;
import io.hugepg.controller.runtime.ObjectGauges;
import io.hugepg.core.status.StatusCondition;
import io.hugepg.kube.Conditions;
import io.hugepg.kube.Labels;
import io.hugepg.kube.cluster.PodReports;
import io.hugepg.kube.fleet.Fleet;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.IndexerResourceCache;
import io.javaoperatorsdk.operator.processing.event.source.filter.OnUpdateFilter;
import io.javaoperatorsdk.operator.processing.event.source.inbound.SimpleInboundEventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The watches that trigger a reconcile. Patroni's heartbeats are filtered out. */
public final class Watches {
    private static final String WAKE_ON = "wake-on";

    /** The index key of clusters that wait for room. It has a space, so it cannot clash with a node's name. */
    private static final String ROOM = "any room";

    private Watches() {}

    /** Accepts an update that changes the spec or any annotation. */
    public static final class SpecOrAnnotations implements OnUpdateFilter<PostgresCluster> {
        @Override
        public boolean accept(PostgresCluster now, PostgresCluster before) {
            return !Objects.equals(
                            now.getMetadata().getGeneration(),
                            before.getMetadata().getGeneration())
                    || !now.getMetadata()
                            .getAnnotations()
                            .equals(before.getMetadata().getAnnotations());
        }
    }

    static List<EventSource<?, PostgresCluster>> all(
            EventSourceContext<PostgresCluster> context, Fleet fleet, ObjectGauges gauges) {
        return List.of(
                owned(context, Pod.class, Watches::podEssence),
                owned(context, ConfigMap.class, map -> List.of(PatroniState.withoutHeartbeat(map), map.getData())),
                owned(context, StatefulSet.class, set -> set),
                owned(context, Deployment.class, deployment -> deployment),
                owned(context, PersistentVolumeClaim.class, claim -> claim),
                owned(context, Job.class, job -> job),
                owned(context, PodDisruptionBudget.class, PodDisruptionBudget::getSpec),
                owned(context, NetworkPolicy.class, NetworkPolicy::getSpec),
                backups(context),
                owned(context, Service.class, Service::getSpec),
                owned(context, ServiceAccount.class, account -> account),
                owned(context, Role.class, Role::getRules),
                owned(context, RoleBinding.class, RoleBinding::getSubjects),
                nodes(context, fleet),
                gauges.removal(context));
    }

    private static <R extends HasMetadata> EventSource<R, PostgresCluster> owned(
            EventSourceContext<PostgresCluster> context, Class<R> type, Function<R, Object> essence) {
        return new InformerEventSource<>(
                InformerEventSourceConfiguration.from(type, PostgresCluster.class)
                        // An unpaged list comes from the API server's cache, while a page has etcd scan all objects of
                        // the kind,
                        // which times out for pods. But the client holds a whole answer in memory, and ConfigMaps have
                        // the scripts.
                        .withInformerListLimit(type == ConfigMap.class ? Long.valueOf(Fleet.PAGE) : null)
                        .withLabelSelector(Labels.MANAGED)
                        .withSecondaryToPrimaryMapper(Watches::cluster)
                        .withOnUpdateFilter((now, before) -> !Objects.equals(essence.apply(now), essence.apply(before)))
                        .build(),
                context);
    }

    private static EventSource<PostgresBackup, PostgresCluster> backups(EventSourceContext<PostgresCluster> context) {
        return new InformerEventSource<>(
                InformerEventSourceConfiguration.from(PostgresBackup.class, PostgresCluster.class)
                        .withInformerListLimit(Fleet.PAGE)
                        .withSecondaryToPrimaryMapper(backup -> Set.of(new ResourceID(
                                backup.getSpec().cluster(), backup.getMetadata().getNamespace())))
                        .build(),
                context);
    }

    private static Set<ResourceID> cluster(HasMetadata object) {
        Map<String, String> labels = object.getMetadata().getLabels();
        String name = labels.getOrDefault(
                Labels.CLUSTER, labels.getOrDefault(Labels.HELPER_OF, labels.get(Labels.POOLER_OF)));
        return name == null
                ? Set.of()
                : Set.of(new ResourceID(name, object.getMetadata().getNamespace()));
    }

    private static Object podEssence(Pod pod) {
        return Arrays.asList(
                pod.getMetadata().getUid(),
                pod.getMetadata().getLabels(),
                pod.getMetadata().getDeletionTimestamp(),
                pod.getStatus(),
                pod.getMetadata().getAnnotations().get(PodReports.REPORT),
                MemberStatus.of(pod));
    }

    /** A change in the fleet wakes only the clusters that wait for room, or that have an instance on that node. */
    private static EventSource<Void, PostgresCluster> nodes(EventSourceContext<PostgresCluster> context, Fleet fleet) {
        SimpleInboundEventSource<PostgresCluster> source = new SimpleInboundEventSource<>("fleet");
        IndexerResourceCache<PostgresCluster> clusters = context.getPrimaryCache();
        clusters.addIndexer(WAKE_ON, Watches::concerns);
        Consumer<String> wake = concern -> {
            if (source.isRunning()) {
                clusters.byIndex(WAKE_ON, concern)
                        .forEach(cluster -> source.propagateEvent(ResourceID.fromResource(cluster)));
            }
        };
        fleet.onRoomChange(() -> wake.accept(ROOM));
        fleet.onNodeChange(wake);
        return source;
    }

    /** The cluster's nodes, and {@link #ROOM} if it is unschedulable. */
    private static List<String> concerns(PostgresCluster cluster) {
        PostgresClusterStatus status = cluster.getStatus();
        if (status == null) {
            return List.of();
        }
        Stream<String> room = Conditions.find(status.conditions(), StatusCondition.SCHEDULABLE).stream()
                .filter(condition -> condition.status().equals("False"))
                .map(any -> ROOM);
        Stream<String> nodes = Stream.ofNullable(status.instances())
                .flatMap(List::stream)
                .flatMap(instance -> Stream.ofNullable(instance.node()));
        return Stream.concat(room, nodes).toList();
    }
}
