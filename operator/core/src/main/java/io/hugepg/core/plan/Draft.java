package io.hugepg.core.plan;

import io.hugepg.core.cluster.Course;
import io.hugepg.core.cluster.Ledger;
import io.hugepg.core.cluster.Member;
import io.hugepg.core.cluster.Requests;
import io.hugepg.core.cluster.SharedConfig;
import io.hugepg.core.cluster.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The plan while it is being made: the ledger so far, and the steps around its rendering. */
final class Draft {
    final Snapshot seen;
    private final List<Step> before = new ArrayList<>();
    private final List<Step> notices = new ArrayList<>();
    private final List<Step> after = new ArrayList<>();
    private Ledger ledger;

    /** Whether the fit check finds no room for the instances that have never served. */
    boolean newcomersLackRoom;

    Draft(Snapshot seen) {
        this.seen = seen;
        this.ledger = seen.ledger().orElseGet(() -> Ledger.open(seen.uid(), seen.anyClaim(), seen.requests()));
    }

    Ledger ledger() {
        return ledger;
    }

    /** The names of the members, as they are now; the list does not follow later changes. */
    List<String> members() {
        return List.copyOf(ledger.members().keySet());
    }

    Member member(String name) {
        return ledger.member(name);
    }

    /** The configuration, once a spec has been accepted. */
    SharedConfig config() {
        return Objects.requireNonNull(ledger.config());
    }

    /** The annotations that have not been acted on. */
    Requests asked() {
        return ledger.course().unhandled(seen.requests());
    }

    void amend(UnaryOperator<Ledger> change) {
        ledger = change.apply(ledger);
    }

    void amend(String name, UnaryOperator<Member> change) {
        Member changed = change.apply(ledger.member(name));
        if (!changed.equals(ledger.member(name))) {
            ledger = ledger.withMember(name, changed);
        }
    }

    void steer(UnaryOperator<Course> change) {
        ledger = ledger.withCourse(change.apply(ledger.course()));
    }

    void first(Step step) {
        before.add(step);
    }

    void then(Step step) {
        after.add(step);
    }

    void announce(String reason, String message) {
        notices.add(new Step.Announce(false, reason, message));
    }

    void warn(String reason, String message) {
        notices.add(new Step.Announce(true, reason, message));
    }

    /** A plan that changes nothing at all. */
    Plan standStill(Progress progress) {
        return new Plan(List.of(), ledger, progress, Optional.empty());
    }

    Plan finish(Progress progress, Optional<Plan.Goal> goal) {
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
