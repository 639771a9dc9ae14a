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
from servers import WORK, Trouble
from view import CLUSTER, read, write

PUBLISHED = WORK / "published"
# After this a former primary leaves the source to its successor. A pod that is deleted by force also loses its rights.
DEMOTED_SECONDS = 30


def note(names: list[str]) -> None:
    """Before anything is made in these databases of the source."""
    write(PUBLISHED, json.dumps(names).encode())


def being_deleted() -> bool:
    """The scripts' ConfigMap and this pod's rights go with the resource. A wrong guess costs only a new copy."""
    for _ in range(5):
        try:
            if not call("GET", f"configmaps?fieldSelector=metadata.name%3D{CLUSTER}-patroni")["items"]:
                return True
        except urllib.error.HTTPError as refusal:
            return refusal.code in (401, 403)
        time.sleep(0.5)
    return False


def as_pod_stops() -> None:
    if not (names := json.loads(read(PUBLISHED) or "[]")):
        return
    if not being_deleted():
        print("hugepg: the import keeps at its source", import_follow.leftovers(names), file=sys.stderr)
        return
    # A server that refuses this is no primary, and so reads no slot.
    with suppress(Trouble):
        for name in names:
            import_follow.unsubscribe(name)
    print("hugepg: the import ends." + import_follow.clear_sources(names), file=sys.stderr)
