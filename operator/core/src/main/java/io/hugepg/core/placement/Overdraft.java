package io.hugepg.core.placement;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.PageSize;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * By how much the huge page pools fall short of holding every demand.
 *
 * @param pools the node pools to raise
 * @param poolBytes what each of their nodes would have to advertise
 * @param bytesPerPod or else by how much each pod would have to shrink
 */
record Overdraft(List<String> pools, long poolBytes, long bytesPerPod) {
    static final Overdraft NONE = new Overdraft(List.of(), 0, 0);

    /** Adds a node on which {@code sharers} of the demands together lack pages. */
    Overdraft plus(NodeView node, Obstacle.Lack lack, int sharers) {
        long page = PageSize.ofResource(lack.resource()).map(PageSize::bytes).orElse(1L);
        long pagesEach = (lack.missing() - 1) / page / sharers + 1;
        return new Overdraft(
                Stream.concat(pools.stream(), Stream.of(node.pool()))
                        .distinct()
                        .sorted()
                        .toList(),
                Math.max(poolBytes, ResourceAmounts.plus(node.offers(lack.resource()), lack.missing())),
                Math.max(bytesPerPod, ResourceAmounts.plus((pagesEach - 1) * page, page)));
    }

    /**
     * A round {@code shared_buffers} that is sure to fit, since the segment shrinks by at least as much as the buffers
     * do. Empty if it would be below Postgres's default.
     */
    Optional<String> lowered(Bytes sharedBuffers) {
        long megabytes = sharedBuffers.minus(new Bytes(bytesPerPod)).value() >> 20;
        if (megabytes < 128) {
            return Optional.empty();
        }
        long round = megabytes - megabytes % (megabytes >= 8192 ? 1024 : megabytes >= 1024 ? 128 : 16);
        return Optional.of(round % 1024 == 0 ? round / 1024 + "GB" : round + "MB");
    }
}
