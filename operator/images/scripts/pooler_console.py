"""The PgBouncer process of a pooler pod, and its console."""
import resource
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from pooler_config import INI, LOOKUP_DATABASE, quoted
from wire import Conversation, Refusal, connect

Line = dict[str, str]

# PgBouncer has one thread, so a console that is silent for this long means that no client is served either.
HUNG_SECONDS = 20
QUIET_SECONDS = 1


class Bouncer:
    def __init__(self, files: dict[Path, str]) -> None:
        self.files: dict[Path, str] = {}
        self.write(files)
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        self.process = subprocess.Popen(["pgbouncer", str(INI)])
        self.console = self.open_console()
        self.pool_size = 0

    def open_console(self) -> Conversation:
        while self.process.poll() is None:
            with suppress(FileNotFoundError, ConnectionRefusedError):
                return Conversation(connect(None, HUNG_SECONDS), {"user": "pgbouncer", "database": "pgbouncer"})
            time.sleep(0.01)
        raise SystemExit("hugepg: PgBouncer did not start")

    def write(self, files: dict[Path, str]) -> None:
        for path, text in files.items():
            path.write_text(text, errors="surrogateescape")
        self.files = files

    def show(self, what: str) -> list[Line]:
        rows = self.console.run("show " + what)
        names, rest = [], self.console.description[2:]
        while rest:
            name, _, rest = rest.partition(b"\0")
            names.append(name.decode())
            rest = rest[18:]
        return [{name: value or "" for name, value in zip(names, row, strict=True)} for row in rows]

    def pools(self) -> list[Line]:
        """Those of users' databases that have a client or a server."""
        return [pool for pool in self.show("pools") if pool["database"] not in ("pgbouncer", LOOKUP_DATABASE)
                and (servers(pool) or int(pool["cl_active"]) or int(pool["cl_waiting"]))]

    def set(self, name: str, value: int) -> None:
        self.console.run(f"set {name} = {value}")

    def size_pools(self, size: int) -> None:
        if size != self.pool_size:
            self.set("default_pool_size", size)
            self.pool_size = size

    def reload(self, files: dict[Path, str]) -> None:
        """It also undoes every SET, and reads the certificates again."""
        self.write(files)
        self.console.run("reload")
        self.pool_size = 0

    def paused(self) -> bool:
        return any(line["key"] == "paused" and line["value"] == "yes" for line in self.show("state"))

    def pause(self, paused: bool) -> None:
        """By signal, since the command would block the console until the last transaction had ended."""
        self.process.send_signal(signal.SIGUSR1 if paused else signal.SIGUSR2)
        while self.paused() != paused:
            time.sleep(0.001)

    def quieten(self) -> None:
        """Waits until no server connection is being opened, and has the pools open no more.

        PgBouncer counts one that a pause or a RECONNECT cuts short as a failed login. It would then disconnect each
        client that asks before the next login has succeeded.
        """
        self.size_pools(1)
        deadline = time.monotonic() + QUIET_SECONDS
        while any(int(pool["sv_login"]) for pool in self.show("pools")) and time.monotonic() < deadline:
            time.sleep(0.002)

    def reconnect(self) -> None:
        """Replaces each server connection when its transaction ends."""
        self.quieten()
        self.console.run("reconnect")

    def keep_databases(self) -> None:
        """Names each database that is in use, which takes it off PgBouncer's list of idle ones.

        It gets there if its first client is still signing in when the janitor comes, and would then be dropped after
        autodb_idle_timeout, with all its clients.
        """
        for database in {pool["database"] for pool in self.pools()}:
            with suppress(Refusal):
                self.console.run("enable " + quoted(database))

    def busy(self) -> list[Line]:
        """The server connections that a client holds. A replication client never lets go of its own."""
        return [server for server in self.show("servers")
                if server["state"] == "active" and server["replication"] == "none"]

    def clients_of(self, held: list[Line]) -> list[Line]:
        links = {server["link"] for server in held} - {""}
        return [client for client in self.show("clients") if client["ptr"] in links] if links else []

    def give_up_all_but(self, address: str | None) -> None:
        """Ends the transactions on other servers. TCP would wait a quarter of an hour for a dead node."""
        for client in self.clients_of([server for server in self.show("servers") if server["addr"] != address]):
            with suppress(Refusal):
                self.console.run("kill_client " + client["id"])


def servers(pool: Line) -> int:
    return sum(int(pool["sv_" + state]) for state in ("active", "idle", "used", "tested", "login"))
