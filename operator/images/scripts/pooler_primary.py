"""How a pooler pod finds the primary, and learns that it has gone. It needs neither the operator nor a Service."""
import base64
import hashlib
import hmac
import json
import secrets
import select
import socket
import sys
import threading
import time
from dataclasses import dataclass
from typing import Any

from kubeapi import call
from pooler_config import ADDRESS, ROLE, WORK, Config
from wire import REMOTE_OPTIONS, Conversation, Refusal, connect, literal

NAME = "hugepg-pooler "
LAST_ADDRESS = WORK / "primary"
# The kernel of a server that is merely busy still answers, so only a node or a network that is gone takes this long.
SILENT_MILLISECONDS = 2000

FACTS = """
select pg_postmaster_start_time()::text as started,
       current_setting('max_connections')::int - current_setting('superuser_reserved_connections')::int
           - current_setting('reserved_connections')::int as connections,
       array(select distinct substr(application_name, {length} + 1) from pg_stat_activity
             where usename = session_user and starts_with(application_name, '{name}') order by 1) as peers,
       array(select pool::text from json_array_elements({pools}) as pool
             where not exists (select from pg_database d, pg_roles r
                               where datname = pool->>0 and rolname = pool->>1 and datallowconn and datconnlimit <> 0
                                   and has_database_privilege(r.oid, d.oid, 'connect'))) as shut,
       (select md5(string_agg(s::text, '' order by setdatabase, setrole)) from pg_db_role_setting s) as settings,
       array[{names}]::json[] as names,
       (select coalesce(json_object_agg(rolname, rolconnlimit), '{{}}') from pg_roles
        where rolcanlogin and rolconnlimit > 0 and rolname ~ '^[A-Za-z0-9_.-]+$'
            and rolname <> session_user) as limits,
       to_regprocedure('{role}.lookup(text)') is not null as lookup
"""


class PasswordSession(Conversation):
    """A pooler has no client certificate, as Patroni obeys any that the cluster's authority has signed."""

    def __init__(self, host: str, password: str) -> None:
        self.password = password.encode()
        self.first = "n=,r=" + secrets.token_hex(16)
        link = connect(host, 1, certificate=False)
        link.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, 1)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL, 1)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, SILENT_MILLISECONDS)
        link.settimeout(None)
        super().__init__(link, {"user": ROLE, "database": "postgres", "application_name": NAME + ADDRESS,
                                "options": REMOTE_OPTIONS})

    def authenticate(self, request: bytes) -> None:
        """SCRAM-SHA-256. The server has already proved itself with its certificate."""
        step = int.from_bytes(request[:4])
        if step == 10:
            first = b"n,," + self.first.encode()
            self.send(b"p", b"SCRAM-SHA-256\0" + len(first).to_bytes(4) + first)
        elif step == 11:
            challenge = request[4:].decode()
            given = dict(part.split("=", 1) for part in challenge.split(","))
            salted = hashlib.pbkdf2_hmac("sha256", self.password, base64.b64decode(given["s"]), int(given["i"]))
            key = hmac.digest(salted, b"Client Key", "sha256")
            final = "c=biws,r=" + given["r"]
            exchange = f"{self.first},{challenge},{final}".encode()
            signature = hmac.digest(hashlib.sha256(key).digest(), exchange, "sha256")
            proof = bytes(one ^ other for one, other in zip(key, signature, strict=True))
            self.send(b"p", final.encode() + b",p=" + base64.b64encode(proof))
        elif step != 12:
            super().authenticate(request)


@dataclass(frozen=True)
class Primary:
    """`mark` is that of the configuration that `names` belongs to. `shut` has the pools whose role may not connect.

    `limits` has the roles with a connection limit, of those whose names PgBouncer's file can spell. `settings` is a
    digest of what ALTER ROLE and ALTER DATABASE have set.
    """

    address: str
    started: str
    connections: int
    peers: list[str]
    shut: list[str]
    settings: str | None
    names: dict[str, list[str | None]]
    limits: dict[str, int]
    mark: str

    @property
    def identity(self) -> tuple[str, str]:
        return self.address, self.started


class Follower:
    """A thread for each instance that may be the primary, so that a dead one delays no other."""

    def __init__(self, config: Config, changed: threading.Event) -> None:
        self.config = config
        self.changed = changed
        self.primary: Primary | None = None
        self.leader = LAST_ADDRESS.read_text() if LAST_ADDRESS.exists() else ""
        self.successor = ""
        self.pools: list[tuple[str, str]] = []
        self.heard: dict[str, float] = {}
        self.lost = time.monotonic()
        self.trouble = ""
        self.threads: dict[str, threading.Thread] = {}
        threading.Thread(target=self.read_the_lock, daemon=True).start()

    def candidates(self) -> set[str]:
        primary = self.primary
        return {primary.address if primary else self.leader, self.successor} - {""}

    def search(self) -> None:
        self.threads = {address: thread for address, thread in self.threads.items() if thread.is_alive()}
        for address in self.candidates() - self.threads.keys():
            self.threads[address] = threading.Thread(target=self.follow, args=[address], daemon=True)
            self.threads[address].start()

    def read_the_lock(self) -> None:
        """Only while there is no primary. A successor that the operator has named is watched more closely."""
        while True:
            outage = time.monotonic() - self.lost
            if not self.primary and (not self.successor or outage > 3):
                try:
                    lock = call("GET", f"configmaps/{self.config.cluster}-leader")["metadata"].get("annotations", {})
                    holder = lock.get("leader")
                    self.leader = call("GET", "pods/" + holder)["status"].get("podIP", "") if holder else ""
                    self.changed.set()
                except Exception as error:
                    self.complain(f"the API server did not say who leads: {error}")
            time.sleep(0.3 if outage < 60 else 2)

    def follow(self, address: str) -> None:
        while address in self.candidates():
            try:
                with PasswordSession(address, self.config.password) as session:
                    while address in self.candidates() and session.run("select pg_is_in_recovery()") == [["t"]]:
                        self.heard[address] = time.monotonic()
                        time.sleep(0.01)
                    if address in self.candidates():
                        self.watch(address, session)
            except OSError as error:
                if isinstance(error, Refusal):
                    self.heard[address] = time.monotonic()
                self.complain(f"{address} says: {error}")
            finally:
                self.lose(address)
            time.sleep(1 if self.successor not in ("", address) or time.monotonic() - self.lost > 60 else 0.1)

    def watch(self, address: str, session: PasswordSession) -> None:
        """Returns when another primary is found. Postgres never demotes a server without ending its sessions."""
        farewell = select.poll()
        farewell.register(session.socket, select.POLLIN)
        while address in self.candidates():
            config = self.config
            facts = self.ask(session, config)
            if not facts.pop("lookup"):
                raise ConnectionError("the operator has not made the lookup function yet")
            if not self.primary or self.primary.address != address:
                LAST_ADDRESS.write_text(address)
            self.leader, self.trouble = address, ""
            self.heard = {address: time.monotonic()}
            self.primary = Primary(address, mark=config.mark, **facts)
            self.changed.set()
            # A server that is going away writes first.
            farewell.poll(1000)

    def ask(self, session: PasswordSession, config: Config) -> dict[str, Any]:
        names = ", ".join(f"to_json(array({query}))" for query in config.names.values())
        facts = session.row(
            FACTS.format(length=len(NAME), name=NAME, pools=literal(json.dumps(self.pools)), names=names, role=ROLE))
        return {**facts, "names": dict(zip(config.names, facts["names"], strict=True))}

    def lose(self, address: str) -> None:
        if self.primary and self.primary.address == address:
            self.primary, self.lost = None, time.monotonic()
            self.changed.set()

    def complain(self, trouble: str) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            print("hugepg: looking for the primary;", trouble, file=sys.stderr, flush=True)
