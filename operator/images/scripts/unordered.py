"""The mark that a parallel push leaves in the repository, as its WAL files arrive in any order.

It names the first of them. After a disaster, a file that is missing from there on is the end of the archive, and no
damage. Once all have arrived it is withdrawn, or it would excuse the loss of any of them for good.
"""
from collections.abc import Callable

from repository import NOTES, Failure, note, pgbackrest, read
from wire import position

NAME = "unordered"
NONE = "none"
NOT_FOUND = 1


def mark(stanza: str, first: str, each_second: Callable[[], None] = lambda: None) -> None:
    note(NAME, first)
    pgbackrest(stanza, "--no-archive-async", "archive-push", NOTES + NAME, each_second=each_second)


def fetch(*arguments: str) -> str:
    try:
        pgbackrest(*arguments, "--no-archive-async", "archive-get", NAME, NOTES + NAME)
    except Failure as failure:
        if failure.code == NOT_FOUND:
            return NONE
        raise
    return str(read(NOTES + NAME))


def excuses(first: str, replayed: str) -> bool:
    """Whether the file after that one may not have arrived."""
    return len(first) == 24 and bool(replayed) and position(replayed) + 1 >= position(first)
