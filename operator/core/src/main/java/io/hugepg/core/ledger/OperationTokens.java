package io.hugepg.core.ledger;

import java.util.List;
import java.util.stream.Stream;

/**
 * The values of the annotations that end an operation for good. One that was replaced or removed is spent, so that a
 * revert in Git drops no data and makes no second primary. They are digests.
 */
public record OperationTokens(List<String> present, List<String> spent) {
    public static final OperationTokens NONE = new OperationTokens(List.of(), List.of());

    OperationTokens seeing(List<String> now) {
        return new OperationTokens(
                now,
                Stream.concat(present.stream().filter(token -> !now.contains(token)), spent.stream())
                        .distinct()
                        .limit(ChangeState.MOST_SPENT)
                        .toList());
    }
}
