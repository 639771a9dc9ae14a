"""Divides a pod's server connections among its pools. PgBouncer limits each pool, and has no limit for them all."""
from pooler_config import Config


def share(config: Config, connections: int, pods: int) -> int:
    """As PoolerBudget in the operator, but from what the primary runs with, and for the pods that it sees."""
    return max(1, (connections - config.kept) * config.percent // 100 // max(pods, config.pods) - 2)


def pool_size(total: int, wants: list[int]) -> int:
    """The size at which the pools together stay within the total. A pool that wants less leaves the rest to others."""
    left = total
    for index, want in enumerate(sorted(wants)):
        even = left // (len(wants) - index)
        if want >= even:
            return max(1, even)
        left -= want
    # All have what they want, and each may grow by its part of what is left.
    return max(1, max(wants, default=0) + left // (len(wants) or 4))
