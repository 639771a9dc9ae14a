"""Patroni streams only as the cluster's own role. So it streams from a PgBouncer here, which signs in to the source."""
import subprocess
from contextlib import suppress

from standby_source import WORK
from view import write
from wire import Row, literal

CONFIG = WORK / "relay.ini"
SOCKET, HIDDEN = WORK / ".s.PGSQL.5432", WORK / "hidden-socket"


class Relay:
    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.login: Row | None = None

    def keep(self, login: Row | None, admitting: bool = True) -> None:
        """While it is not admitting, a stream that is open goes on."""
        if self.process and (login != self.login or self.process.poll() is not None):
            self.process.kill()
            self.process.wait()
            self.process = None
        if self.process:
            with suppress(FileNotFoundError):
                (HIDDEN if admitting else SOCKET).rename(SOCKET if admitting else HIDDEN)
        elif login and admitting:
            HIDDEN.unlink(missing_ok=True)
            server = " ".join(f"{key}={literal(str(login[name]))}" for key, name in
                              [("host", "host"), ("port", "port"), ("user", "username"), ("password", "password")])
            settings = {
                "unix_socket_dir": WORK, "unix_socket_mode": "0700", "listen_port": 5432, "auth_type": "any",
                "server_tls_sslmode": login["sslmode"],
                "server_tls_ca_file": WORK / "ca.crt" if login["authority"] else "",
                # The source may have a synchronous replica of the same name as this instance.
                "application_name_add_host": 1,
                "ignore_startup_parameters": "options", "server_reset_query": "", "server_idle_timeout": 5,
                "server_login_retry": 1, "server_connect_timeout": 10, "query_wait_timeout": 10, "pkt_buf": 65536,
                "dns_max_ttl": 5, "dns_nxdomain_ttl": 2, "log_connections": 0, "log_disconnections": 0, "log_stats": 0}
            lines = "".join(f"{key} = {value}\n" for key, value in settings.items())
            write(CONFIG, f"[databases]\n* = dbname=postgres {server}\n[pgbouncer]\n{lines}".encode())
            # It ends with this process, however that ends.
            self.process = subprocess.Popen(["setpriv", "--pdeathsig=KILL", "pgbouncer", "--quiet", CONFIG])
        self.login = login
