"""Sessions with Postgres, for the scripts beside this one.

An image has whichever driver its Patroni needs, and neither kind can send a standby's feedback. So the little of the
protocol that our sessions use is here.
"""
import json
import os
import socket
import struct
from collections.abc import Iterator
from types import TracebackType
from typing import Any, Literal, Self

TLS = "/etc/hugepg/tls/"
REPLICATION_ROLE = "hugepg_replication"
TOO_MANY_CONNECTIONS = "53300"
# The bytes around the only value in a binary COPY.
COPY_HEAD, COPY_TAIL = 25, 2

# What users have set for their own sessions must not bend or block ours.
SETTINGS = {
    "role": "none", "search_path": "pg_catalog", "synchronous_commit": "local", "client_encoding": "UTF8",
    "default_transaction_read_only": "off", "default_transaction_isolation": "read\\ committed",
    "statement_timeout": "0", "lock_timeout": "0", "transaction_timeout": "0", "idle_session_timeout": "0",
    "idle_in_transaction_session_timeout": "0", "exit_on_error": "off", "jit": "off",
    "standard_conforming_strings": "on", "bytea_output": "hex", "local_preload_libraries": "",
}
# The replication role may not ask for these until the operator has made it a superuser.
SUPERUSER_SETTINGS = {
    "event_triggers": "off", "session_preload_libraries": "", "log_statement": "none", "log_duration": "off",
    "log_min_duration_statement": "-1", "log_replication_commands": "off", "pg_stat_statements.track": "none",
}
REMOTE_OPTIONS = " ".join(f"-c {name}={value}" for name, value in SETTINGS.items())
OPTIONS = REMOTE_OPTIONS + "".join(f" -c {name}={value}" for name, value in SUPERUSER_SETTINGS.items())

Row = dict[str, Any]
# An ordinary backend; or a WAL sender, which speaks SQL too if it has a database, and takes none of max_connections.
Kind = Literal["backend", "database", "physical"]


class Refusal(OSError):
    """An error that Postgres sent."""

    def __init__(self, body: bytes) -> None:
        fields = {field[:1]: field[1:].decode(errors="replace") for field in body.split(b"\0")}
        super().__init__(fields.get(b"M", ""))
        self.state = fields.get(b"C", "")
        self.points_at_statement = b"P" in fields


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def lsn(text: str) -> int:
    high, low = text.split("/")
    return (int(high, 16) << 32) + int(low, 16)


def lsn_text(position: int) -> str:
    return f"{position >> 32:X}/{position & 0xFFFFFFFF:X}"


def position(wal_file: str) -> int:
    """Of a WAL file, whatever its timeline. A folder holds 256 files of 16 MB."""
    return int(wal_file[8:16], 16) * 256 + int(wal_file[16:24], 16)


def wal_file(timeline: int, lsn: int) -> str:
    return f"{timeline:08X}{lsn >> 32:08X}{lsn >> 24 & 255:08X}"


def connect(host: str | None, patience: float, certificate: bool = True) -> socket.socket:
    """To this pod's socket, or over TLS to an instance, with the replication role's certificate if so asked."""
    if host is None:
        local = socket.socket(socket.AF_UNIX)
        local.settimeout(patience)
        try:
            local.connect(os.environ["PGHOST"] + "/.s.PGSQL.5432")
        except OSError:
            local.close()
            raise
        return local
    # It takes several MiB, which a single instance never needs to spend.
    import ssl

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    # A pod's address is in no certificate, so only the chain is checked.
    context.check_hostname = False
    context.load_verify_locations(TLS + "trust.crt")
    if certificate:
        context.load_cert_chain(TLS + "replication.crt", TLS + "replication.key")
    with socket.create_connection((host, 5432), timeout=patience) as plain:
        plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        plain.sendall(struct.pack("!II", 8, 80877103))
        if plain.recv(1) != b"S":
            raise ConnectionError(f"{host} does not offer TLS")
        return context.wrap_socket(plain)


class Conversation:
    """The protocol, on a socket that is connected. Every failure is an OSError."""

    def __init__(self, connected: socket.socket, fields: dict[str, str]) -> None:
        self.socket = connected
        self.answers = self.socket.makefile("rb")
        self.description = b""
        start = struct.pack("!I", 3 << 16) + "".join(f"{key}\0{value}\0" for key, value in fields.items()).encode()
        try:
            self.send(b"", start + b"\0")
            list(self.until(b"Z"))
        except OSError:
            self.close()
            raise

    def authenticate(self, request: bytes) -> None:
        if request != bytes(4):
            raise PermissionError("the server asks for a password")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None,
                 trace: TracebackType | None) -> None:
        self.close()

    def close(self) -> None:
        try:
            self.send(b"X", b"")
        except OSError:
            pass  # It is closed either way.
        self.answers.close()
        self.socket.close()

    def send(self, kind: bytes, body: bytes) -> None:
        self.socket.sendall(_message(kind, body))

    def until(self, last: bytes) -> Iterator[bytes]:
        """The rows, or COPY's data, that come before a message of that type."""
        refusal = None
        while len(head := self.answers.read(5)) == 5:
            kind, body = head[:1], self.answers.read(struct.unpack("!I", head[1:])[0] - 4)
            if kind == b"E":
                refusal = Refusal(body)
            elif kind in (last, b"Z"):
                if refusal:
                    raise refusal
                return
            elif kind in (b"D", b"d"):
                yield body
            elif kind == b"T":
                self.description = body
            elif kind == b"R":
                self.authenticate(body)
        raise refusal or ConnectionError("Postgres closed the session")

    def run(self, statement: str) -> list[list[str | None]]:
        self.send(b"Q", statement.encode() + b"\0")
        return [_columns(row) for row in self.until(b"Z")]

    def fetch(self, expression: str) -> bytes:
        """A bytea, without the cost of writing it as text."""
        self.send(b"Q", f"copy (select {expression}) to stdout (format binary)\0".encode())
        return b"".join(self.until(b"Z"))[COPY_HEAD:-COPY_TAIL]

    def call(self, function: int, arguments: list[list[str]]) -> None:
        """Calls the function with this OID once for each list, in one transaction and one round trip."""
        calls = (struct.pack("!Ihh", function, 0, len(texts))
                 + b"".join(struct.pack("!i", len(text)) + text for text in map(str.encode, texts)) + bytes(2)
                 for texts in arguments)
        messages = [(b"Q", b"begin\0"), *((b"F", call) for call in calls), (b"Q", b"commit\0")]
        self.socket.sendall(b"".join(_message(*message) for message in messages))
        first = None
        for _ in messages:
            try:
                list(self.until(b"Z"))
            except Refusal as refusal:
                first = first or refusal
        if first:
            raise first

    def rows(self, query: str) -> list[Row]:
        answer = self.run(f"select json_agg(answer) from ({query}) as answer")[0][0]
        return list(json.loads(answer or "[]"))

    def row(self, query: str) -> Row:
        return self.rows(query)[0]


class Session(Conversation):
    """With this pod's Postgres, or with another instance's if a host is given."""

    def __init__(self, host: str | None = None, kind: Kind = "backend", database: str = "postgres",
                 name: str = "hugepg-helper", patience: float = 5, login: dict[str, str] | None = None) -> None:
        self.host = host
        self.kind = kind
        super().__init__(connect(host, patience), {
            "user": REPLICATION_ROLE if host else "postgres", "database": database, "application_name": name,
            "replication": {"backend": "false", "database": "database", "physical": "true"}[kind],
            "options": REMOTE_OPTIONS if host else OPTIONS, **(login or {})})


def _message(kind: bytes, body: bytes) -> bytes:
    return kind + struct.pack("!I", len(body) + 4) + body


def _columns(row: bytes) -> list[str | None]:
    columns: list[str | None] = []
    at = 2
    while at < len(row):
        (length,) = struct.unpack_from("!i", row, at)
        columns.append(None if length < 0 else row[at + 4:at + 4 + length].decode(errors="replace"))
        at += 4 + max(length, 0)
    return columns


def get_in(host: str | None = None, name: str = "hugepg-helper", patience: float = 5, database: str = "postgres",
           options: str | None = None) -> Session:
    """A session for SQL, even when clients hold every connection."""
    login = {"options": options} if options else None
    try:
        return Session(host, "backend", database, name, patience, login)
    except Refusal as refusal:
        if refusal.state != TOO_MANY_CONNECTIONS:
            raise
        return Session(host, "database", database, name, patience, login)
