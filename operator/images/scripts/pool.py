"""What a running Postgres holds in its buffers.

pg_buffercache would first copy the whole list into one backend's memory, which takes gigabytes for a large pool. So a
backend reads its own shared memory here, a piece at a time and with no lock. A buffer that changes meanwhile may be
misread, which costs one block's loading at most.
"""
import struct
from collections.abc import Iterator

from blockset import BITMAP_BYTES, EXTENT_BLOCKS, Extent, Key
from wire import Session

# BufferDesc in buf_internals.h: the file (tablespace, database, relation, fork), the block, its number and state.
DESCRIPTOR = struct.Struct("=16sIiI36x")
USAGE_SHIFT, USAGE_MASK, VALID, PERMANENT = 18, 15, 1 << 24, 1 << 31
BUFFERS_AT_A_TIME = 8192
# About 40 MB. Buffers that are spread over more than 2 TB of files take several passes.
MOST_EXTENTS = 65536
SAMPLES, SAMPLE_BUFFERS = 16, 256
TOUCH_BYTES = 1 << 30


def segment(session: Session) -> range:
    """The addresses of the main shared memory segment, which are the same in every backend."""
    maps = session.run("select pg_read_file('/proc/self/maps')")[0][0] or ""
    spans = [line.split()[0].split("-") for line in maps.splitlines() if line.split()[1] == "rw-s"]
    return max((range(int(start, 16), int(end, 16)) for start, end in spans), key=len)


def touch(session: Session) -> None:
    """The kernel clears a huge page at its first use, while every process that needs the page waits."""
    page = session.row("""
        select case when current_setting('huge_pages_status') = 'on'
                    then pg_size_bytes(current_setting('huge_page_size')) else 0 end as bytes""")["bytes"]
    if page:
        addresses = segment(session)
        for start in addresses[::TOUCH_BYTES]:
            last = min(start + TOUCH_BYTES, addresses.stop) - 1
            session.run(f"select count(pg_read_binary_file('/proc/self/mem', address, 1)) "
                        f"from generate_series({start}, {last}, {page}) as address")


class Pool:
    def __init__(self, session: Session) -> None:
        self.session = session
        found = session.row("""
            select off, size, (select setting::int from pg_settings where name = 'shared_buffers') as buffers
            from pg_shmem_allocations where name = 'Buffer Descriptors'""")
        self.buffers: int = found["buffers"]
        self.address: int = segment(session).start + found["off"]
        if found["size"] != self.buffers * DESCRIPTOR.size or self.read(self.buffers - 1, 1)[0][2] != self.buffers - 1:
            raise ValueError("this version of Postgres lays out its buffers in an unknown way")
        # As of the last listing: the buffers that hold nothing, and those that Postgres would reuse first.
        self.free = self.idle = 0

    def read(self, first: int, count: int) -> list[tuple[bytes, int, int, int]]:
        address, size = self.address + first * DESCRIPTOR.size, min(count, self.buffers - first) * DESCRIPTOR.size
        memory = self.session.fetch(f"pg_read_binary_file('/proc/self/mem', {address}, {size})")
        return list(DESCRIPTOR.iter_unpack(memory))

    def nearly_full(self) -> bool:
        starts = (number * (self.buffers - 1) // SAMPLES for number in range(1, SAMPLES + 1))
        states = [state for start in starts for *_, state in self.read(max(0, start - SAMPLE_BUFFERS), SAMPLE_BUFFERS)]
        return sum(not state & VALID for state in states) < len(states) / 20

    def blocks(self, least_usage: int) -> Iterator[Extent]:
        """Those of logged relations that have at least this usage count."""
        floor: Key | None = (b"", 0)
        while floor is not None:
            bitmaps, floor = self.scan(least_usage, floor)
            for key in sorted(bitmaps):
                yield key, int.from_bytes(bitmaps.pop(key), "little")

    def scan(self, least_usage: int, floor: Key) -> tuple[dict[Key, bytearray], Key | None]:
        """The extents from `floor` on, and the first one that is left for another pass."""
        bitmaps: dict[Key, bytearray] = {}
        ceiling: Key | None = None
        free = idle = 0
        for first in range(0, self.buffers, BUFFERS_AT_A_TIME):
            for file, block, _, state in self.read(first, BUFFERS_AT_A_TIME):
                if not state & VALID:
                    free += 1
                    continue
                usage = state >> USAGE_SHIFT & USAGE_MASK
                idle += not usage
                if usage < least_usage or not state & PERMANENT:
                    continue
                key = (file, block // EXTENT_BLOCKS)
                bitmap = bitmaps.get(key)
                if bitmap is None:
                    if key < floor or (ceiling and key >= ceiling):
                        continue
                    bitmap = bitmaps[key] = bytearray(BITMAP_BYTES)
                bitmap[block % EXTENT_BLOCKS >> 3] |= 1 << (block & 7)
            if len(bitmaps) > MOST_EXTENTS:
                later = sorted(bitmaps)[MOST_EXTENTS * 3 // 4:]
                ceiling = later[0]
                for key in later:
                    del bitmaps[key]
        self.free, self.idle = free, idle
        return bitmaps, ceiling
