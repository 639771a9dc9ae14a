package io.hugepg.core.ledger;

import io.hugepg.core.settings.Capacity;
import io.hugepg.core.spec.ActionAnnotations;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the operator remembers of changes that are under way.
 *
 * @param handled the last value of each annotation that was acted on or refused
 * @param spent digests of recent annotation values, so that a revert in Git does not repeat an action
 * @param restartToken part of every pod shape, so that a new token replaces every pod
 * @param leaving instances that were scaled away, and whose objects are not deleted yet
 * @param noted facts that have held in every reconcile since they were first seen, each with its first time or amount
 * @param tokens null until there has been one
 */
public record ChangeState(
        ActionAnnotations handled,
        List<String> spent,
        String restartToken,
        @Nullable Halt halt,
        @Nullable Milestone milestone,
        List<String> leaving,
        PrimaryChanges primaryChanges,
        Map<String, Long> noted,
        @Nullable OperationTokens tokens) {

    static final int MOST_SPENT = 30;

    public ChangeState {
        noted = Map.copyOf(noted);
    }

    /** Annotations that are present when the cluster is created count as handled. */
    public static ChangeState open(ActionAnnotations present) {
        return new ChangeState(present, List.of(), "", null, null, List.of(), PrimaryChanges.NONE, Map.of(), null);
    }

    /**
     * A shape that failed and was rolled back. No instance gets it until the halt is lifted.
     *
     * @param forRoom whether it failed for lack of a node, quota or huge pages
     */
    public record Halt(PodShape shape, String instance, String cause, boolean forRoom) {}

    /**
     * A WAL position that the primary reached while it ran on the configured capacity. A replica that has replayed it
     * has that capacity in its {@code pg_control}.
     */
    public record Milestone(String term, Capacity capacity, long position) {}

    public ChangeState withHandled(UnaryOperator<ActionAnnotations> change) {
        ActionAnnotations next = change.apply(handled);
        List<String> all = Stream.concat(handled.tokens(), spent.stream())
                .distinct()
                .limit(MOST_SPENT)
                .toList();
        return next.equals(handled)
                ? this
                : new ChangeState(next, all, restartToken, halt, milestone, leaving, primaryChanges, noted, tokens);
    }

    /** Makes the present switchover annotation count as new again. */
    public ChangeState withSwitchoverUnhandled() {
        return new ChangeState(
                handled.withSwitchover(""),
                spent,
                restartToken,
                halt,
                milestone,
                leaving,
                primaryChanges,
                noted,
                tokens);
    }

    /** The annotations that have not been handled yet. */
    public ActionAnnotations unhandled(ActionAnnotations present) {
        return present.without(handled, spent);
    }

    public ChangeState withRestartToken(String next) {
        return new ChangeState(handled, spent, next, halt, milestone, leaving, primaryChanges, noted, tokens);
    }

    public ChangeState withHalt(@Nullable Halt next) {
        return new ChangeState(handled, spent, restartToken, next, milestone, leaving, primaryChanges, noted, tokens);
    }

    public ChangeState withMilestone(@Nullable Milestone next) {
        return new ChangeState(handled, spent, restartToken, halt, next, leaving, primaryChanges, noted, tokens);
    }

    public ChangeState withLeaving(Stream<String> next) {
        return new ChangeState(
                handled,
                spent,
                restartToken,
                halt,
                milestone,
                next.distinct().sorted().toList(),
                primaryChanges,
                noted,
                tokens);
    }

    public ChangeState withPrimaryChanges(UnaryOperator<PrimaryChanges> change) {
        return new ChangeState(
                handled, spent, restartToken, halt, milestone, leaving, change.apply(primaryChanges), noted, tokens);
    }

    public ChangeState withNoted(Map<String, Long> next) {
        return new ChangeState(handled, spent, restartToken, halt, milestone, leaving, primaryChanges, next, tokens);
    }

    public ChangeState seeingTokens(List<String> present) {
        OperationTokens next =
                Objects.requireNonNullElse(tokens, OperationTokens.NONE).seeing(present);
        return next.equals(OperationTokens.NONE)
                ? this
                : new ChangeState(handled, spent, restartToken, halt, milestone, leaving, primaryChanges, noted, next);
    }

    public boolean hasSpent(String token) {
        return tokens != null && tokens.spent().contains(token);
    }
}
