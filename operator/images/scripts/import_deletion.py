"""Clears an import's source when the cluster is deleted.

The garbage collector takes the cluster's objects in any order. By the time that the pod stops, it may have lost its
order, and Postgres may have been demoted for want of Patroni's rights. So this needs neither.
"""
import json
import sys
import time
import urllib.error
from contextlib import suppress

import import_follow
from kubeapi import call
from servers import HERE, WORK, Trouble, leads
from view import CLUSTER, read, write

PUBLISHED = WORK / "published"


def note(names: list[str]) -> None:
    """Before anything is made in these databases of the source."""
    write(PUBLISHED, json.dumps(names).encode())


def noted() -> list[str]:
    return list(json.loads(read(PUBLISHED) or "[]"))


def leave_to_successor() -> None:
    with suppress(Trouble):
        if noted() and HERE.value("select status = 'streaming' from pg_stat_wal_receiver"):
            note([])


def being_deleted() -> bool:
    """The scripts' ConfigMap and this pod's rights go with the resource. A wrong guess costs only a new copy."""
    for _ in range(5):
        try:
            if not call("GET", f"configmaps?fieldSelector=metadata.name%3D{CLUSTER}-patroni")["items"]:
                return True
        except OSError as error:
            if isinstance(error, urllib.error.HTTPError) and error.code in (401, 403):
                return True
        time.sleep(0.5)
    return False


def as_pod_stops() -> None:
    if not (names := noted()):
        return
    if not being_deleted():
        print("hugepg: the import keeps at its source", import_follow.leftovers(names), file=sys.stderr)
        return
    # It may be demoted at any moment, which ends its subscriptions too.
    if led := leads():
        with suppress(Trouble):
            for name in names:
                import_follow.unsubscribe(name)
    # A pod that is deleted by force also loses its rights, and a former primary may not know of its successor.
    print("hugepg: the import ends." + import_follow.clear_sources(names, end_readers=led), file=sys.stderr)
