"""Serves GET /metrics on port 9187 from postgres-exporter, which it starts at the first scrape and whenever it has died.

The exporter itself listens only on the loopback. Its /probe connects wherever the caller says, so on the pod's address
it would lend anyone the trusted Unix socket. Nothing that a caller sends is passed on, and scrapes run one at a time.
"""
import os
import signal
import socket
import time

PORT = 9187
EXPORTER = ("127.0.0.1", 19187)
SCRIPTS = "/etc/hugepg/patroni"
LOG = "/tmp/exporter.log"
COMMAND = [
    "prometheus-postgres-exporter",
    "--web.listen-address=%s:%d" % EXPORTER,
    "--config.file=/dev/null",
    "--log.level=error",
    "--collector.stat_checkpointer",
    "--collector.database_wraparound",
    # These grow with the number of tables, and the exporter's memory counts toward the limit of Postgres.
    "--no-collector.stat_user_tables",
    "--no-collector.statio_user_tables",
]
ENVIRONMENT = {
    "PATH": os.environ["PATH"],
    "DATA_SOURCE_NAME": f"host={os.environ['PGHOST']} user=postgres dbname=postgres sslmode=disable role=pg_monitor"
    " application_name=hugepg-exporter connect_timeout=3 statement_timeout=5s",
    "GOMAXPROCS": "1",
    "GOMEMLIMIT": "16MiB",
}


def start_exporter():
    # Not the container's log, which the operator reads for the reason why Postgres does not start.
    log = (os.POSIX_SPAWN_OPEN, 2, LOG, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
    os.posix_spawnp(COMMAND[0], COMMAND, ENVIRONMENT, file_actions=[log])


def connect():
    for attempt in range(50):
        try:
            return socket.create_connection(EXPORTER, timeout=30)
        except ConnectionRefusedError:
            if attempt == 0:
                start_exporter()
            time.sleep(0.1)
    raise TimeoutError


def request_line(client):
    """Reads all of the request's head, since closing with some unread would reset the connection."""
    head, deadline = b"", time.monotonic() + 2
    while b"\r\n\r\n" not in head:
        client.settimeout(max(deadline - time.monotonic(), 0.001))
        part = client.recv(4096)
        head += part
        if not part or len(head) > 16384:
            raise ConnectionAbortedError
    return head.split(b"\r\n")[0]


def own_metrics(page: bytes) -> bytes:
    """In a process of its own, so that its memory is spent only for a moment."""
    import subprocess

    return subprocess.run(["python3", "-B", SCRIPTS + "/queries.py"], input=page, stdout=subprocess.PIPE).stdout


def answer(client):
    line = request_line(client)
    client.settimeout(10)
    if not line.startswith((b"GET /metrics ", b"GET /metrics?")):
        client.sendall(b"HTTP/1.0 404 Not Found\r\n\r\nOnly GET /metrics is served.\n")
        return
    # The log holds the last scrape's errors, and so cannot fill the volume.
    open(LOG, "w").close()
    with connect() as exporter:
        exporter.sendall(b"GET /metrics HTTP/1.0\r\n\r\n")
        page = b"".join(iter(lambda: exporter.recv(65536), b""))
    client.sendall(page)
    # The exporter's page is too long to get a Content-Length, so more can follow it.
    if page.startswith(b"HTTP/1.0 200") and any(name.startswith("queries-") for name in os.listdir(SCRIPTS)):
        client.sendall(own_metrics(page))


# An exporter that dies leaves no zombie.
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
both = socket.has_dualstack_ipv6()
server = socket.create_server(("", PORT), family=socket.AF_INET6 if both else socket.AF_INET, dualstack_ipv6=both)
while True:
    with server.accept()[0] as connection:
        try:
            answer(connection)
        except OSError:
            pass  # The scraper sees a failed scrape, and comes again.
