package io.hugepg.core.plan.goal;

import io.hugepg.core.backup.ObjectStore;
import io.hugepg.core.backup.Repository;
import io.hugepg.core.ledger.ImportOrder;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.OperationState;
import io.hugepg.core.plan.restore.PendingRestore;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.volume.VolumeExpansion;
import io.hugepg.core.spec.AccessAndBackups;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.StandbySource;
import io.hugepg.core.status.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds what makes a spec, though valid for a new cluster, incompatible with this cluster's data or image. */
public final class DataCompatibility {
    private DataCompatibility() {}

    public static List<Problem> of(PlanBuilder draft, ShapeFactory design) {
        List<Problem> problems = new ArrayList<>();
        problems.addAll(MajorVersions.refusals(draft, design));
        problems.addAll(VolumeExpansion.refusals(draft.seen, design.spec()));
        draft.ledger().members().values().stream()
                .flatMap(member -> Stream.ofNullable(member.proven()))
                .map(shape -> shape.extrasOrNone().runAs())
                .filter(owner -> !Objects.equals(
                        owner.user(), design.spec().pod().runAs().user()))
                .findFirst()
                .ifPresent(owner -> problems.add(new Problem(
                        "spec.pod.securityContext.runAsUser",
                        "Postgres opens only data that its own user owns. "
                                + (owner.user() == null ? "Remove the field" : "Set it to " + owner.user())
                                + ", or restore a backup into a new cluster.")));
        PendingRestore.refusal(draft, design.spec()).ifPresent(problems::add);
        ImportOrder.refusal(draft.ledger(), design.spec()).ifPresent(problems::add);
        standbyRefusal(draft.ledger(), design.spec()).ifPresent(problems::add);
        problems.addAll(tooOld(draft, design));
        return problems;
    }

    private static Optional<Problem> standbyRefusal(Ledger ledger, ClusterSpec spec) {
        if (spec.standby().isPresent() && ledger.upgradeDue(spec).isPresent()) {
            return Optional.of(new Problem(
                    "spec.upgrade",
                    "A standby has its source's version. Upgrade the source, and then make the standby anew."));
        }
        return spec.standby()
                .filter(any ->
                        ledger.operations().detail(OperationState.KEPT_INSTANCE).isPresent())
                .map(
                        any -> new Problem(
                                "spec.standby",
                                "This cluster keeps a way back from its upgrade. First give that up, with a short spec.upgrade.keepRollbackFor."));
    }

    /** WAL would pile up behind a pgBackRest that cannot reach its store. */
    private static List<Problem> tooOld(PlanBuilder draft, ShapeFactory design) {
        Integer version = design.sizing().pgBackRest();
        AccessAndBackups wanted = design.spec().accessAndBackups();
        Map<String, Repository> used = new TreeMap<>();
        Optional.ofNullable(wanted.backup())
                .ifPresent(policy -> used.put("spec.backup.repository", policy.repository()));
        Optional.ofNullable(wanted.restore())
                .filter(source -> !source.found() && draft.ledger().identity().mayInitialize())
                .ifPresent(source -> used.put("spec.restore.repository", source.repository()));
        design.spec()
                .standby()
                .map(StandbySource::repository)
                .ifPresent(repository -> used.put("spec.standby.repository", repository));
        return version == null
                ? List.of()
                : used.entrySet().stream()
                        .flatMap(entry -> entry
                                .getValue()
                                .store()
                                .flatMap(ObjectStore::requirement)
                                .flatMap(need -> need.refusal(
                                        entry.getKey(), design.request().image(), version))
                                .stream())
                        .toList();
    }
}
