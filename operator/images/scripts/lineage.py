"""Which stanza holds a database's latest state. A restored database goes on in a stanza of its own."""
import time
from itertools import count, pairwise

from progress import say
from repository import listing, newest_wal, stanzas
from wire import Row

# A primary writes to its stanza every 30 s.
SILENCE_SECONDS = 75
SLOW_SECONDS = 10


class Doubt(Exception):
    """Only the user can choose among these stanzas."""

    def __init__(self, step: str, windows: list[Row]) -> None:
        super().__init__(step)
        self.step, self.stanzas = step, windows


def all_stanzas(config: str) -> list[Row]:
    """pgBackRest tries a store that is away for several minutes before it says so."""
    seconds = count(1)

    def while_waiting() -> None:
        if next(seconds) == SLOW_SECONDS:
            say("waiting for the repository, which does not answer; check the store, its endpoint and the way there")

    say("looking for a backup in the repository")
    return list(stanzas(config, each_second=while_waiting))


def database(stanza: Row) -> object:
    return stanza["db"][-1]["system-id"]


def related(one: Row, other: Row) -> bool:
    """A major upgrade, or its rollback, changes the system identifier together with the version."""
    return database(one) == database(other) or one["db"][-1]["version"] != other["db"][-1]["version"]


def window(stanza: Row, config: str) -> Row:
    """When its first backup ended, or 0 if it has none; and when it last got a backup or WAL."""
    stops = [backup["timestamp"]["stop"] for backup in stanza["backup"]]
    wal = newest_wal(stanza)
    files = listing(stanza, wal[:16], config) if wal else {}
    return {"name": stanza["name"], "from": min(stops, default=0),
            "to": max([0, *stops, *(file.get("time", 0) for file in files.values())])}


def last_sign_of_life(name: str, config: str) -> int:
    stanza = stanzas(config, "--stanza=" + name)[0]
    return int(max(window(stanza, config)["to"], listing(stanza, "", config).get("alive", {}).get("time", 0)))


def still_writes(name: str, config: str) -> bool:
    last = last_sign_of_life(name, config)
    # The store's clock may be ahead of this one.
    deadline = min(last, time.time()) + SILENCE_SECONDS
    if time.time() < deadline:
        say("waiting to see that the database in the repository is no longer running")
    while time.time() < deadline:
        time.sleep(3)
        if last_sign_of_life(name, config) != last:
            return True
    return False


def lost_database(config: str) -> str | None:
    """The stanza that a new cluster is to go on from; none if the path is empty."""
    used = {it["name"]: it for it in all_stanzas(config) if it["backup"] or newest_wal(it)}
    windows = sorted((window(it, config) for it in used.values()), key=lambda it: it["to"], reverse=True)
    if not windows:
        return None
    restorable = [it for it in windows if it["from"]]
    if not all(related(used[newer["name"]], used[older["name"]]) for newer, older in pairwise(restorable)):
        raise Doubt("unrelated", restorable)
    if any(still_writes(it["name"], config) for it in windows):
        raise Doubt("alive", windows[:1])
    if not windows[0]["from"]:
        raise Doubt("unfinished", windows)
    if any(older["to"] > newer["from"] + SILENCE_SECONDS for newer, older in pairwise(restorable)):
        raise Doubt("unrelated", restorable)
    return str(windows[0]["name"])


def refuse_if_superseded(source: Row, config: str, own_config: str) -> None:
    """A spec.restore that was left in place would bring back the state from before all that the cluster did since."""
    windows = [window(it, own_config) for it in all_stanzas(own_config)
               if it["backup"] and it["name"] != source["name"] and related(it, source)]
    later = [it for it in windows if it["from"] > window(source, config)["from"]]
    if later:
        raise Doubt("superseded", sorted(later, key=lambda it: it["to"], reverse=True))
