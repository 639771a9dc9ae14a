package io.hugepg.core.audit;

import io.hugepg.core.kernel.KernelVersion;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Judges one Postgres. */
public final class Audit {
    /** Spare pages up to this much, or a tenth of the need, are ordinary headroom. */
    private static final Bytes HEADROOM = Bytes.mebi(64);

    private final Subject subject;
    private final Workload workload;
    private final Need need;
    private final PageSize size;
    private final long needed;
    private final long requested;
    private final boolean huge;
    private final List<AuditFinding> findings = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    private Audit(Subject subject) {
        this.subject = subject;
        workload = subject.workload();
        need = Need.of(subject);
        size = subject.segment()
                .filter(Postmaster.Segment::huge)
                .map(Postmaster.Segment::pageSize)
                .orElseGet(() -> workload.requested().isEmpty() || workload.requested(subject.configuredSize()) > 0
                        ? subject.configuredSize()
                        : workload.requested().get(0).size());
        needed = size.pagesFor(need.now());
        requested = workload.requested(size);
        huge = subject.segment()
                .map(Postmaster.Segment::huge)
                .orElse(subject.mode() != Subject.Mode.OFF
                        && size.equals(subject.configuredSize())
                        && requested >= size.pagesFor(need.leastAtRestart()));
    }

    /** With a {@code target}, exposure is judged as if the node ran that kernel. */
    public static AuditResult of(Subject subject, Optional<KernelVersion> target) {
        return new Audit(subject).assess(target);
    }

    private AuditResult assess(Optional<KernelVersion> target) {
        notes.addAll(need.caveats());
        need.badSetting().ifPresent(message -> find(AuditFinding.Kind.BadSetting, message));
        if (workload.busError() && subject.segment().isEmpty()) {
            find(
                    AuditFinding.Kind.BusError,
                    "The container died of a bus error, as Postgres does when it touches huge pages beyond its request.");
            notes.add("initdb tries huge pages whatever huge_pages says. It needs a request too, or from PostgreSQL 16"
                    + " the option --set huge_pages=off.");
        }
        if (huge) {
            onHugePages();
        } else if (workload.requested().isEmpty()) {
            withoutRequest();
        } else {
            withUnusedRequest();
        }
        Regression regression = Regression.judge(subject, huge, need.buffers(), target);
        if (regression.needsChange()) {
            find(AuditFinding.Kind.Exposed, regression.exposure().explanation());
        }
        boolean pagesAtFault = !findings.isEmpty();
        memoryLimit();

        findings.sort(Comparator.comparing(AuditFinding::kind));
        boolean mendable = !findings.isEmpty() && need.badSetting().isEmpty();
        List<Change> changes = mendable ? remedy(pagesAtFault).changes(subject) : List.of();
        if (workload.product() == Product.PLAIN
                && changes.stream().anyMatch(change -> change.action() == Change.Action.add)) {
            notes.add(
                    "The arguments must reach postgres itself. If a shell or a script starts it, set them in postgresql.conf.");
        }
        PageSize base = subject.segment().map(Postmaster.Segment::pageSize).orElse(PageSize.KI_4);
        return new AuditResult(
                huge ? size : base,
                pages(needed),
                idle(),
                regression.exposure(),
                List.copyOf(findings),
                changes,
                List.copyOf(notes));
    }

    private void onHugePages() {
        if (subject.segment().isPresent() && requested < needed) {
            find(
                    AuditFinding.Kind.Unrequested,
                    "It maps " + pages(needed) + " and requests " + requested + ". Where the limit is enforced, it dies"
                            + " of a bus error on touching the rest; elsewhere it takes pages promised to other pods.");
        } else if (size.pagesFor(need.leastAtRestart()) > requested) {
            find(
                    AuditFinding.Kind.Outgrown,
                    "Its settings have grown since it started. A restart needs about "
                            + pages(size.pagesFor(need.atRestart())) + ", and it requests " + requested + ".");
        } else if (requested < needed) {
            notes.add("The request is within the estimate's error of the need, so only the process can tell if it is"
                    + " enough.");
        }
        Bytes spare = workload.requested().stream()
                .map(HugePages::total)
                .reduce(Bytes.ZERO, Bytes::plus)
                .minus(need.request(size).total());
        if (need.reliable() && spare.exceeds(HEADROOM) && spare.times(10).exceeds(need.now())) {
            find(
                    AuditFinding.Kind.IdlePages,
                    "It requests " + spare + " of huge pages more than it needs, and no other pod can have them.");
        }
    }

    private void withoutRequest() {
        Optional<Long> pool = subject.host().pool(size);
        if (subject.mode() == Subject.Mode.ON) {
            find(
                    AuditFinding.Kind.CannotStart,
                    "huge_pages is on and the pod requests none, so Postgres cannot start.");
        } else if (subject.mode() == Subject.Mode.TRY && pool.orElse(0L) > 0) {
            find(
                    AuditFinding.Kind.NoRequest,
                    "The node has " + pages(pool.get()) + ", huge_pages is try, and the pod requests none. Unless the"
                            + " runtime limits reservations, a start that finds enough free pages ends in a bus error.");
        } else if (subject.mode() == Subject.Mode.TRY && pool.isEmpty()) {
            notes.add("Its node is not known. On one with huge pages, huge_pages=try with no request risks a bus"
                    + " error.");
        }
    }

    private void withUnusedRequest() {
        String held = workload.requested().stream().map(HugePages::toString).collect(Collectors.joining(" and "));
        if (subject.mode() == Subject.Mode.OFF) {
            find(
                    AuditFinding.Kind.PagesOff,
                    "The pod holds " + held + " that nothing uses, because huge_pages is off.");
            return;
        }
        String cause;
        if (!size.equals(subject.configuredSize())) {
            cause = "Postgres asks for " + subject.configuredSize() + " pages, of which the pod requests none.";
        } else if (requested < needed) {
            cause = "The whole segment needs " + needed + " pages, which is more than shared_buffers alone."
                    + " Unless the runtime limits reservations, a start can also end in a bus error.";
        } else if (subject.settings().text("shared_memory_type").equals(Optional.of("sysv"))) {
            cause = "shared_memory_type is sysv, which has no huge pages.";
        } else {
            cause = "The request is enough, so the node lacked free pages at the start, or the settings have changed"
                    + " since. Check the node's pool, and restart Postgres.";
        }
        if (subject.mode() == Subject.Mode.ON && subject.segment().isEmpty()) {
            find(AuditFinding.Kind.CannotStart, "With huge_pages=on, Postgres cannot start on " + held + ". " + cause);
        } else {
            find(AuditFinding.Kind.FellBack, "Postgres fell back to base pages, and " + held + " sit idle. " + cause);
        }
    }

    private void memoryLimit() {
        Optional<Boolean> charged = huge ? subject.host().chargesPagesToMemoryLimit() : Optional.of(true);
        tightLimit(need.now()).ifPresent(limit -> {
            String fact = "The memory limit of " + limit + " leaves little or nothing beside the segment of "
                    + Need.rounded(need.now());
            if (charged.isEmpty()) {
                notes.add(fact + ". That matters on a node that mounts cgroup2 with memory_hugetlb_accounting.");
            } else if (charged.get()) {
                find(
                        AuditFinding.Kind.MemoryLimit,
                        fact + (huge ? ", and this node charges huge pages to it" : "")
                                + ". Postgres will stall or be killed as its buffers fill.");
            }
        });
    }

    /** The memory limit, if the segment takes more than nine tenths of it. */
    private Optional<Bytes> tightLimit(Bytes segment) {
        return workload.resources().memoryLimit().filter(limit -> segment.value() > limit.value() / 10 * 9);
    }

    private Remedy remedy(boolean pagesAtFault) {
        Optional<HugePages> pages =
                pagesAtFault ? pagesToRequest() : Optional.of(pages(requested)).filter(any -> huge);
        Bytes charged = pages.map(
                        wanted -> subject.host().chargesPagesToMemoryLimit().orElse(true) ? wanted.total() : Bytes.ZERO)
                .orElse(Need.rounded(need.now()));
        return new Remedy(pages, tightLimit(charged).map(charged::plus), pagesAtFault);
    }

    /** Empty where the node cannot supply them and nothing calls for them. */
    private Optional<HugePages> pagesToRequest() {
        HugePages wanted = need.request(size);
        if (requested >= wanted.count() && !found(AuditFinding.Kind.IdlePages)) {
            return Optional.of(pages(requested));
        }
        Optional<Long> pool = subject.host().schedulable(size).filter(pages -> pages < wanted.count());
        if (pool.isEmpty()) {
            if (wanted.count() > requested) {
                notes.add("First check with kubectl describe node that other pods leave "
                        + pages(wanted.count() - requested) + " unrequested, or the pod will stay Pending."
                        + (huge ? "" : " With huge_pages=off it needs none."));
            }
            return Optional.of(wanted);
        }
        if (!huge && workload.requested().isEmpty() && !found(AuditFinding.Kind.Exposed)) {
            return Optional.empty();
        }
        notes.add("The node offers " + pages(pool.get()) + ", and this change needs " + wanted.count()
                + ". Raise its pool and restart its kubelet first, or the pod will not return there.");
        return Optional.of(wanted);
    }

    private List<HugePages> idle() {
        return workload.requested().stream()
                .map(held -> huge && held.size().equals(size) ? pages(held.count() - needed) : held)
                .filter(spare -> spare.count() > 0)
                .toList();
    }

    private HugePages pages(long count) {
        return new HugePages(size, count);
    }

    private void find(AuditFinding.Kind kind, String message) {
        findings.add(new AuditFinding(kind, message));
    }

    private boolean found(AuditFinding.Kind kind) {
        return findings.stream().anyMatch(finding -> finding.kind() == kind);
    }
}
