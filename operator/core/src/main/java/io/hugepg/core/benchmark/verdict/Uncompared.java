package io.hugepg.core.benchmark.verdict;

import io.hugepg.core.benchmark.PoolResult;
import io.hugepg.core.text.Excerpt;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds a comparison of kernels that a threshold relies on and that was not made. */
final class Uncompared {
    private Uncompared() {}

    /** The cause and the fix, in whole sentences. */
    static Optional<String> why(List<PoolResult> all, List<KernelEffect> effects) {
        // A pool runs all of the user's scripts or none, so the first stands for the rest.
        Set<String> seen = new HashSet<>();
        List<PoolResult> results = all.stream()
                .filter(result -> seen.add(PoolResult.withoutScript(result.pool())))
                .toList();
        List<PoolResult.Measured> measured = results.stream()
                .flatMap(result -> result instanceof PoolResult.Measured found ? Stream.of(found) : Stream.empty())
                .toList();
        // A label's value cannot hold an @, so only the sides of a split pool have one.
        for (PoolResult side :
                results.stream().filter(result -> result.pool().contains("@")).toList()) {
            if (side instanceof PoolResult.Skipped skipped) {
                return Optional.of("Pool " + side.pool() + " was skipped. " + Excerpt.message(skipped.why()));
            }
            String group = side.pool().substring(0, side.pool().indexOf('@') + 1);
            List<PoolResult.Measured> sides = measured.stream()
                    .filter(other -> other.pool().startsWith(group))
                    .toList();
            Optional<String> unlike = closestUnlike(sides);
            if (unlike.isPresent()) {
                return unlike;
            }
            if (sides.size() == 1
                    && results.stream()
                                    .filter(other -> other.pool().startsWith(group))
                                    .count()
                            == 1
                    && effects.stream()
                            .noneMatch(effect ->
                                    List.of(effect.pool(), effect.baseline()).contains(side.pool()))) {
                return Optional.of("Pool " + side.pool()
                        + " has no like pool on another kernel. Name its whole pool in spec.pools.");
            }
        }
        return effects.isEmpty()
                ? closestUnlike(measured)
                        .or(
                                () -> Optional.of(
                                        "No two measured pools run different kernels. Add such a pool, or remove the threshold."))
                : Optional.empty();
    }

    private static Optional<String> closestUnlike(List<PoolResult.Measured> pools) {
        return pools.stream()
                .flatMap(a -> pools.stream()
                        .filter(b -> a.pool().compareTo(b.pool()) < 0
                                && Kernel.of(a.measurement().machine())
                                        .differsFrom(Kernel.of(b.measurement().machine())))
                        .map(b -> new Pair(a.pool(), b.pool(), Likeness.differences(a.measurement(), b.measurement()))))
                .filter(pair -> !pair.differences().isEmpty())
                .min(Comparator.comparingInt(pair -> pair.differences().size()))
                .map(pair -> "Pools " + pair.first() + " and " + pair.second() + " differ in "
                        + String.join(", ", pair.differences())
                        + ". Use like nodes, and set any differing figure in the spec.");
    }

    private record Pair(String first, String second, List<String> differences) {}
}
