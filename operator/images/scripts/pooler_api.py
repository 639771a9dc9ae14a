"""What a pooler pod answers: the kubelet's probes and metrics over HTTP, and the operator over TLS."""
import json
import socket
import socketserver
import ssl
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from pooler_config import CERTIFICATE, KEY
from pooler_console import Line
from wire import TLS

CONTROL_PORT = 8008
METRICS_PORT = 9127
OPERATOR = (("commonName", "hugepg-operator"),)
PATIENCE_SECONDS = 30

Message = dict[str, Any]


def listen(port: int, converse: Callable[[socket.socket], None]) -> None:
    both = socket.has_dualstack_ipv6()

    class Handler(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            self.request.settimeout(PATIENCE_SECONDS)
            self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            with suppress(OSError):
                converse(self.request)

    server = socketserver.ThreadingTCPServer(("", port), Handler, bind_and_activate=False)
    server.daemon_threads = True
    server.socket.close()
    server.socket = socket.create_server(("", port), family=socket.AF_INET6 if both else socket.AF_INET,
                                         dualstack_ipv6=both)
    threading.Thread(target=server.serve_forever, args=[3600], daemon=True).start()


def serve_operator(answer: Callable[[Message], Message]) -> None:
    """One line of JSON for each request and each answer."""
    def converse(caller: socket.socket) -> None:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.verify_mode = ssl.CERT_REQUIRED
        context.load_verify_locations(TLS + "ca.crt")
        context.load_cert_chain(CERTIFICATE, KEY)
        with context.wrap_socket(caller, server_side=True) as link:
            if (link.getpeercert() or {}).get("subject") == (OPERATOR,):
                for line in link.makefile("rb"):
                    link.sendall(json.dumps(answer(json.loads(line))).encode() + b"\n")

    listen(CONTROL_PORT, converse)


def serve_pages(pages: dict[str, Callable[[], str | None]]) -> None:
    """A page that returns nothing fails."""
    def converse(caller: socket.socket) -> None:
        with caller.makefile("rb") as request:
            path = b"".join(request.readline(1024).split()[1:2]).partition(b"?")[0].decode(errors="replace")
            # Closing with some of the request unread would reset the connection.
            for _ in range(100):
                if not request.readline(4096).strip():
                    break
        text = pages[path]() if path in pages else None
        status = "200 OK" if text is not None else "503 Service Unavailable" if path in pages else "404 Not Found"
        caller.sendall(f"HTTP/1.0 {status}\r\nContent-Type: text/plain; version=0.0.4\r\n\r\n{text or ''}".encode())

    listen(METRICS_PORT, converse)


def metrics(pools: list[Line], totals: list[Line], gauges: dict[str, tuple[str, float]]) -> str:
    def family(name: str, kind: str, meaning: str, samples: list[tuple[str, float]]) -> Iterator[str]:
        yield f"# HELP hugepg_pooler_{name} {meaning}\n# TYPE hugepg_pooler_{name} {kind}\n"
        yield from (f"hugepg_pooler_{name}{labels} {value}\n" for labels, value in samples)

    def label(text: str) -> str:
        return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'

    def by_pool(value: Callable[[Line], float]) -> list[tuple[str, float]]:
        return [(f"{{database={label(pool['database'])},user={label(pool['user'])}}}", value(pool)) for pool in pools]

    def count(*columns: str) -> list[tuple[str, float]]:
        return by_pool(lambda pool: sum(int(pool[column]) for column in columns))

    total = {line["name"]: int(line["value"]) for line in totals}
    families = [
        family("clients", "gauge", "Connected clients", count("cl_active", "cl_waiting")),
        family("clients_waiting", "gauge", "Clients that wait for a server connection", count("cl_waiting")),
        family("longest_wait_seconds", "gauge", "How long the first of those has waited",
               by_pool(lambda pool: int(pool["maxwait"]) + int(pool["maxwait_us"]) / 1e6)),
        family("servers_active", "gauge", "Server connections that a client holds", count("sv_active")),
        family("servers_idle", "gauge", "Server connections that are free", count("sv_idle", "sv_used", "sv_tested")),
        family("transactions_total", "counter", "Transactions", [("", total["total_xact_count"])]),
        family("wait_seconds_total", "counter", "Time that clients waited", [("", total["total_wait_time"] / 1e6)]),
        *(family(name, "gauge", meaning, [("", value)]) for name, (meaning, value) in gauges.items()),
    ]
    return "".join(line for lines in families for line in lines)
