"""Sets of blocks, as streams of bitmaps in the order of their keys. No operation holds a whole set in memory."""
import gzip
import heapq
import operator
import re
import struct
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

EXTENT_BLOCKS = 4096
BITMAP_BYTES = EXTENT_BLOCKS // 8
RECORD = struct.Struct(f"=16sI{BITMAP_BYTES}s")

# A packed `Fork`, and the number of an extent in it.
Key = tuple[bytes, int]
Extent = tuple[Key, int]


class Fork(NamedTuple):
    tablespace: int
    database: int
    relation: int
    number: int


def fork_of(key: Key) -> Fork:
    return Fork(*struct.unpack("=4I", key[0]))


def store(path: Path, extents: Iterable[Extent]) -> None:
    """Readers see all of it or none."""
    draft = path.with_name("draft")
    with gzip.open(draft, "wb", compresslevel=1) as file:
        for key, bits in extents:
            file.write(RECORD.pack(*key, bits.to_bytes(BITMAP_BYTES, "little")))
    draft.replace(path)


def stored(path: Path) -> Iterator[Extent]:
    with gzip.open(path) as file:
        while record := file.read(RECORD.size):
            fork, number, bitmap = RECORD.unpack(record)
            yield (fork, number), int.from_bytes(bitmap, "little")


def count(extents: Iterable[Extent]) -> int:
    return sum(bits.bit_count() for _, bits in extents)


def _merged(one: Iterable[Extent], other: Iterable[Extent], combine: Callable[[list[int]], int]) -> Iterator[Extent]:
    for key, both in groupby(heapq.merge(one, other), operator.itemgetter(0)):
        if bits := combine([bits for _, bits in both]):
            yield key, bits


def differing(one: Iterable[Extent], other: Iterable[Extent]) -> Iterator[Extent]:
    """The blocks that only one of the two has. Done again with the result and either set, it gives the other."""
    return _merged(one, other, lambda both: reduce(operator.xor, both))


def without(wanted: Iterable[Extent], held: Iterable[Extent]) -> Iterator[Extent]:
    # A complement is negative, which tells the two apart where only one has the extent.
    return _merged(wanted, ((key, ~bits) for key, bits in held), lambda both: max(0, reduce(operator.and_, both)))


def runs(extent: Extent, longest: int) -> Iterator[range]:
    """The block numbers, with neighbours together."""
    (_, number), bits = extent
    for run in re.finditer(f"1{{1,{longest}}}", f"{bits:b}"[::-1]):
        yield range(number * EXTENT_BLOCKS + run.start(), number * EXTENT_BLOCKS + run.end())
