"""Prepares a primary for its stop.

Patroni does not renew its lock while it stops Postgres, so the shutdown checkpoint must find little left to write.
"""
import time
from contextlib import suppress

from slots import users
from view import FACTS, SCRIPTS
from wire import get_in

SHORT_SECONDS = 5
MOST_CHECKPOINTS = 3
SLOTS_SECONDS = 4

# A server that takes no session has nothing to prepare.
with suppress(OSError), get_in() as session:
    facts = session.row(FACTS)
    if not facts["replica"]:
        session.socket.settimeout(None)
        for _ in range(MOST_CHECKPOINTS):
            began = time.monotonic()
            session.run("checkpoint")
            if time.monotonic() - began < SHORT_SECONDS:
                break
        if users(facts) and not (SCRIPTS / "alone").exists():
            # The replicas learn of a slot that was made or dropped a moment ago.
            time.sleep(SLOTS_SECONDS)
