"""What an instance does about the leader lock beside Patroni. Neither needs the operator.

  leadership.py may-promote synchronous|asynchronous   Patroni's pre_promote: fails if this copy may be stale
  leadership.py step-down                              gives up the lock of a server that has died
"""
import os
import re
import sys
import time
from pathlib import Path

from kubeapi import call

ME = os.environ["HUGEPG_POD"]
CLUSTER = re.sub(r"-\d+-0$", "", ME)
SUCCESSOR = "hugepg.io/successor"
UNKNOWN = "unknown"
# The operator names a successor within a moment, if it can. A refusal keeps Patroni from trying again for 20 s.
VERDICT_SECONDS = 8
GIVE_WAY_SECONDS = 120


def state(key: str) -> tuple[dict[str, str], str]:
    """The annotations of one of Patroni's ConfigMaps, and their version."""
    metadata = call("GET", f"configmaps/{CLUSTER}-{key}")["metadata"]
    return metadata.get("annotations", {}), metadata["resourceVersion"]


def annotate(key: str, version: str, annotation: str, value: str | None) -> None:
    patch = {"metadata": {"resourceVersion": version, "annotations": {annotation: value}}}
    call("PATCH", f"configmaps/{CLUSTER}-{key}", patch)


def give_way_if_slots_lack() -> None:
    """Once, to an instance that has them. A database that is down matters more than a slot after that."""
    expected, tried = Path("/tmp/keeper/slots"), Path("/tmp/keeper/gave-way")
    names = expected.read_text().split() if expected.exists() else []
    lacking = [name for name in names if not Path(os.environ["PGDATA"], "pg_replslot", name).exists()]
    if lacking and not (tried.exists() and time.time() - tried.stat().st_mtime < GIVE_WAY_SECONDS):
        tried.touch()
        sys.exit(f"hugepg: not promoting yet, as the replication slot {lacking[0]} has not reached this instance")


def may_promote(synchronous: bool) -> None:
    """With no record of who is synchronous, or of how far the primary got, Patroni lets anyone lead."""
    for _ in range(VERDICT_SECONDS * 2):
        sync, version = state("sync")
        successor = sync.get(SUCCESSOR, "")
        if successor in (ME, ME.removesuffix("-0")):
            annotate("sync", version, SUCCESSOR, None)
            return
        if not successor:
            if sync.get("leader") if synchronous else state("leader")[0].get("optime"):
                give_way_if_slots_lack()
                return
            # The doubt must outlast this attempt, in which Patroni records this copy's position as the primary's.
            annotate("sync", version, SUCCESSOR, UNKNOWN)
        elif successor != UNKNOWN:
            sys.exit(f"hugepg: not promoting, as {successor} is to lead")
        time.sleep(0.5)
    sys.exit("hugepg: not promoting, as the record of who has every commit is gone")


def step_down() -> None:
    """A synchronous replica has every commit, so it need wait neither for the lock to expire nor for crash recovery."""
    lock, version = state("leader")
    if lock.get("leader") == ME and state("sync")[0].get("sync_standby"):
        annotate("leader", version, "leader", None)
        print("hugepg: gave up the leader lock, so that a replica takes over at once")


try:
    if sys.argv[1] == "may-promote":
        may_promote(sys.argv[2] == "synchronous")
    else:
        step_down()
except OSError as error:
    sys.exit(f"hugepg: {sys.argv[1]} could not use Patroni's ConfigMaps: {error}")
