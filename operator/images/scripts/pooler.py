"""The first process of a pooler pod. It runs PgBouncer, and holds its clients while there is no primary.

The operator can ask for a pause before a planned change. That ends when another primary takes writes, or when the
operator stops renewing it.
"""
import os
import shutil
import signal
import sys
import threading
import time
from dataclasses import dataclass

from pooler_api import Message, metrics, serve_operator, serve_pages
from pooler_config import Config, files, versions
from pooler_console import HUNG_SECONDS, Bouncer, Line, servers
from pooler_primary import Follower, Primary
from pooler_shares import pool_size, share

TICK_SECONDS = 0.25
LEASE_SECONDS = 6
# A pod that starts during a pause has not heard of it. By this age, the old primary is down or the pause is over.
YOUNG_SECONDS = 8
# Services go on sending clients for a moment after a pod is deleted. Conntrack then remembers a connection that was
# reset for 10 s, and sends a client that uses its port again to the same pod.
LINGER_SECONDS = 15
DEAD_SECONDS = 7
OVERDRAWN_SECONDS = 2
REVIVE_SECONDS = 60
MOST_NAMED = 10
NOWHERE = "/nonexistent"


@dataclass
class Order:
    """The operator's request for a pause, which lasts only while this primary does."""

    primary: tuple[str, str] | None
    until: float


class Pooler:
    def __init__(self) -> None:
        self.versions = versions()
        self.config = Config.load()
        self.bouncer = Bouncer(files(self.config, NOWHERE, [], {}, {}))
        self.lock = threading.RLock()
        self.changed = threading.Event()
        self.follower = Follower(self.config, self.changed)
        self.serving: Primary | None = None
        self.loaded: Config | None = None
        self.order: Order | None = None
        self.share = 0
        self.limits: dict[str, int] = {}
        self.born = self.ticked = self.within_share = self.revived = time.monotonic()
        self.trimmed_to = 0
        self.deleted: float | None = None
        self.draining = False

    def tick(self) -> None:
        now, primary = time.monotonic(), self.follower.primary
        if self.order and (now > self.order.until or (primary and primary.identity != self.order.primary)):
            self.order = None
        if primary and not self.order:
            self.follower.successor = ""
        if not self.draining:
            self.serve(primary)
            if self.deleted and now > self.deleted + LINGER_SECONDS and not self.order:
                self.drain()
        if self.serving and not primary and now > self.follower.heard.get(self.serving.address, 0) + DEAD_SECONDS:
            self.bouncer.give_up_all_but(None)
        if self.versions != versions():
            self.versions = versions()
            self.config = self.follower.config = Config.load()
        if now > self.revived + REVIVE_SECONDS:
            self.revived = now
            self.bouncer.keep_databases()
        self.follower.search()
        self.ticked = now

    def serve(self, primary: Primary | None) -> None:
        moved = primary and self.serving and primary.address != self.serving.address
        paused = self.bouncer.paused()
        if not paused and (not primary or self.order or moved):
            if primary:
                self.bouncer.quieten()
            self.bouncer.pause(paused := True)
        if not primary or self.order:
            return
        if moved:
            self.bouncer.give_up_all_but(primary.address)
        self.configure(primary)
        if self.serving and self.serving.address == primary.address:
            self.size_pools(primary)
            if paused:
                self.bouncer.pause(False)

    def configure(self, primary: Primary) -> None:
        """A configuration waits for the names that its rules include, since a rule with no names refuses nobody."""
        config = self.config
        if config.mark != primary.mark:
            return
        # PgBouncer disconnects a pool's clients if Postgres refuses its first connection, so no pod may take all of a
        # role's. It also keeps a limit that the file no longer has.
        pods = max(config.pods, len(primary.peers))
        parts = {role: max(1, most // pods) for role, most in primary.limits.items()}
        self.limits = dict.fromkeys(self.limits, 0) | parts
        wanted = files(config, primary.address, primary.peers, primary.names, self.limits)
        if wanted != self.bouncer.files or config != self.loaded:
            self.bouncer.reload(wanted)
        if self.serving and (set(primary.shut) - set(self.serving.shut) or primary.settings != self.serving.settings):
            # Postgres checks the right to connect, and takes those settings, only when a connection is opened.
            self.bouncer.reconnect()
        self.serving, self.loaded = primary, config

    def size_pools(self, primary: Primary) -> None:
        now, pools = time.monotonic(), self.bouncer.pools()
        self.follower.pools = [(pool["database"], pool["user"]) for pool in pools
                               if servers(pool) > int(pool["sv_login"])]
        self.share = share(self.config, primary.connections, len(primary.peers))
        size = pool_size(self.share, [max(1, servers(pool) + int(pool["cl_waiting"])) for pool in pools])
        size = min(size, int(self.config.parameters.get("default_pool_size", size)))
        if sum(map(servers, pools)) <= self.share:
            self.within_share, self.trimmed_to = now, 0
        elif now > self.within_share + OVERDRAWN_SECONDS and size != self.trimmed_to and not self.config.session_mode:
            # PgBouncer shrinks a pool only by its idle connections, and a busy one has none.
            self.bouncer.reconnect()
            self.within_share, self.trimmed_to = now, size
        self.bouncer.size_pools(size)

    def drain(self) -> None:
        """PgBouncer stops listening, and exits when the open transactions have ended."""
        self.draining = True
        self.bouncer.set("server_fast_close", 1)
        self.bouncer.console.run("reconnect")
        self.bouncer.process.send_signal(signal.SIGINT)

    def answer(self, request: Message) -> Message:
        """Each answer is the pod's state. A pause answers when no transaction is open, or its time is up."""
        asked = time.monotonic()
        with self.lock:
            if request["ask"] == "pause":
                self.order = Order(self.serving.identity if self.serving else None, time.monotonic() + LEASE_SECONDS)
                self.follower.successor = request.get("successor", "")
            elif request["ask"] == "renew" and self.order:
                self.order.until = time.monotonic() + LEASE_SECONDS
            elif request["ask"] == "resume":
                self.order = None
            self.tick()
        still_open = self.await_transactions(asked + request["seconds"]) if request["ask"] == "pause" else []
        with self.lock:
            pools, primary = self.bouncer.pools(), self.follower.primary
            return {
                "mark": self.loaded.mark if self.loaded else "",
                "state": "NoPrimary" if not primary else "Paused" if self.order else "Serving",
                "trouble": self.follower.trouble,
                "clients": sum(int(pool["cl_active"]) + int(pool["cl_waiting"]) for pool in pools),
                "waiting": sum(int(pool["cl_waiting"]) for pool in pools),
                "share": self.share,
                "open": [{"role": client["user"], "database": client["database"], "address": client["addr"],
                          "application": client["application_name"]} for client in still_open[:MOST_NAMED]],
            }

    def await_transactions(self, deadline: float) -> list[Line]:
        """In session mode a client holds its server until it leaves, so there is nothing to wait for."""
        while not self.config.session_mode:
            with self.lock:
                if not (busy := self.bouncer.busy()) or time.monotonic() > deadline:
                    return self.bouncer.clients_of(busy)
            time.sleep(0.003)
        return []

    def ready(self) -> str | None:
        """It stays ready with no primary, so that new clients wait here too."""
        return "" if self.serving and time.monotonic() > self.born + YOUNG_SECONDS else None

    def alive(self) -> str | None:
        return "" if time.monotonic() < self.ticked + HUNG_SECONDS else None

    def metrics(self) -> str:
        with self.lock:
            return metrics(self.bouncer.pools(), self.bouncer.show("totals"), {
                "paused": ("1 during a planned change", int(self.order is not None)),
                "has_primary": ("1 if it has a primary to send clients to", int(self.follower.primary is not None)),
                "servers_limit": ("Its share of max_connections", self.share),
                "clients_limit": ("max_client_conn", int(self.config.parameters["max_client_conn"])),
            })

    def run(self) -> None:
        def leave(*_: object) -> None:
            self.deleted = self.deleted or time.monotonic()

        signal.signal(signal.SIGTERM, leave)
        self.tick()
        serve_operator(self.answer)
        serve_pages({"/ready": self.ready, "/alive": self.alive, "/metrics": self.metrics})
        try:
            while not self.draining or self.bouncer.process.poll() is None:
                self.changed.wait(TICK_SECONDS)
                self.changed.clear()
                with self.lock:
                    self.tick()
        except OSError as error:
            if not self.draining:
                sys.exit(f"hugepg: PgBouncer has ended or hangs: {error!r}")


os.environ["PATH"] += ":/usr/sbin"
if not shutil.which("pgbouncer"):
    sys.exit("hugepg: this image has no PgBouncer. Set spec.pooler.image to one that has.")
Pooler().run()
