package io.hugepg.core.plan.step;

import io.hugepg.core.ledger.ChangeState;
import io.hugepg.core.ledger.InstanceRecord;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.LedgerMirror;
import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.status.Progress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The plan while it is being made: the ledger so far, and the steps around its rendering. */
public final class PlanBuilder {
    public final Snapshot seen;
    private final List<Step> before = new ArrayList<>();
    private final List<Step> notices = new ArrayList<>();
    private final List<Step> after = new ArrayList<>();
    private final Map<String, Long> noted = new HashMap<>();
    private Ledger ledger;

    /** Whether the fit check finds no room for the instances that have never served. */
    public boolean newcomersLackRoom;

    public PlanBuilder(Snapshot seen) {
        this.seen = seen;
        this.ledger = seen.ledger().orElseGet(() -> Ledger.open(seen.uid(), seen.anyClaim(), seen.requests()));
    }

    public Ledger ledger() {
        return ledger;
    }

    /** The names of the members, as they are now; the list does not follow later changes. */
    public List<String> members() {
        return List.copyOf(ledger.members().keySet());
    }

    public InstanceRecord member(String name) {
        return ledger.member(name);
    }

    /** The configuration, once a spec has been accepted. */
    public PatroniConfig config() {
        return Objects.requireNonNull(ledger.config());
    }

    /** From the ledger; or from the claims, until a lost ledger has been made whole. */
    public Optional<LedgerMirror> provenance() {
        return ledger.accepted() ? Optional.of(LedgerMirror.of(ledger)) : seen.provenance();
    }

    /** The annotations that have not been acted on. */
    public ActionAnnotations asked() {
        return ledger.course().unhandled(seen.requests());
    }

    public void amend(UnaryOperator<Ledger> change) {
        ledger = change.apply(ledger);
    }

    public void amend(String name, UnaryOperator<InstanceRecord> change) {
        InstanceRecord changed = change.apply(ledger.member(name));
        if (!changed.equals(ledger.member(name))) {
            ledger = ledger.withMember(name, changed);
        }
    }

    public void steer(UnaryOperator<ChangeState> change) {
        ledger = ledger.withCourse(change.apply(ledger.course()));
    }

    /** The value that it had when it was first noted. What a pass does not note is forgotten. */
    public long note(String what, long value) {
        return noted.computeIfAbsent(what, any -> ledger.course().noted().getOrDefault(what, value));
    }

    /** Notes that something holds, and says whether it has for that long. */
    public boolean hasLasted(String what, Duration patience) {
        long now = seen.now().getEpochSecond();
        return now - note(what, now) >= patience.toSeconds();
    }

    /** Warns once for as long as the cause lasts. */
    public void warnOnce(String cause, String reason, String message) {
        if (!ledger.course().noted().containsKey(cause)) {
            warn(reason, message);
        }
        note(cause, 0);
    }

    public void first(Step step) {
        before.add(step);
    }

    public void then(Step step) {
        after.add(step);
    }

    public void announce(String reason, String message) {
        notices.add(new Step.Announce(false, reason, message));
    }

    public void warn(String reason, String message) {
        notices.add(new Step.Announce(true, reason, message));
    }

    /** A plan that changes nothing at all. */
    public Plan standStill(Progress progress) {
        return new Plan(List.of(), ledger, progress, Optional.empty());
    }

    public Plan finish(Progress progress, Optional<Plan.Goal> goal) {
        steer(course -> course.withNoted(noted));
        List<Step> steps = new ArrayList<>(before);
        if (!seen.ledger().equals(Optional.of(ledger))) {
            steps.add(new Step.Store(ledger));
        }
        steps.addAll(notices);
        if (ledger.accepted()) {
            steps.add(new Step.Render(ledger, mayCreateClaims()));
        }
        steps.addAll(after);
        return new Plan(List.copyOf(steps), ledger, progress, goal);
    }

    /** With no primary to copy from, an empty claim would only take the name that a restored one needs. */
    private boolean mayCreateClaims() {
        return ledger.identity().systemId() == null || seen.primary().isPresent();
    }
}
