"""What the operator gives a pooler pod, and the files that PgBouncer gets from it."""
import json
import os
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from wire import TLS

MOUNT = Path("/etc/hugepg/pooler")
WORK = Path("/tmp")
INI = WORK / "pgbouncer.ini"
ADDRESS = os.environ["POD_IP"]
ROLE = "hugepg_pooler"
LOOKUP_DATABASE = "hugepg_lookup"
CERTIFICATE, KEY = TLS + "pooler.crt", TLS + "pooler.key"

WIRING = {
    "listen_addr": "*", "listen_port": "5432", "unix_socket_dir": str(WORK),
    "auth_type": "hba", "auth_hba_file": str(WORK / "hba"), "auth_file": str(WORK / "users"),
    "auth_user": ROLE, "auth_dbname": LOOKUP_DATABASE, "auth_query": f"select * from {ROLE}.lookup($1)",
    "client_tls_sslmode": "require", "client_tls_cert_file": CERTIFICATE, "client_tls_key_file": KEY,
    # A pod's address is in no certificate, so only the chain is checked.
    "server_tls_sslmode": "verify-ca", "server_tls_ca_file": TLS + "trust.crt",
}


@dataclass(frozen=True)
class Config:
    """`names` has a query for each file of names that `hba` includes. `kept` and `percent` are those of the budget."""

    cluster: str
    mark: str
    pods: int
    kept: int
    percent: int
    parameters: dict[str, str]
    hba: str
    names: dict[str, str]
    password: str
    tls_version: str

    @classmethod
    def load(cls) -> Self:
        given = json.loads((MOUNT / "pooler.json").read_text())
        return cls(given["cluster"], given["mark"], given["pods"], given["kept"], given["percent"], given["parameters"],
                   given["hba"], given["names"], Path(TLS, "pooler-password").read_text(), versions()[1])

    @property
    def session_mode(self) -> bool:
        return self.parameters["pool_mode"] == "session"


def versions() -> tuple[str, str]:
    """The kubelet swaps these links when the ConfigMap or the Secret changes."""
    return os.readlink(MOUNT / "..data"), os.readlink(TLS + "..data")


def peer_id(address: str) -> int:
    return zlib.crc32(address.encode()) % 16383 + 1


def files(config: Config, primary: str, peers: list[str], names: dict[str, list[str | None]],
          limits: dict[str, int]) -> dict[Path, str]:
    """`limits` has the server connections that a role may open from this pod, with 0 for any number."""
    settings = {**config.parameters, **WIRING, "peer_id": str(peer_id(ADDRESS))}
    ini = [
        "[databases]",
        f"* = host={primary} auth_user={ROLE}",
        f"{LOOKUP_DATABASE} = host={primary} dbname=postgres pool_mode=transaction pool_size=1 reserve_pool_size=0",
        # A lookup that went to a dead node would hold that one connection, and so every sign-in.
        "[users]",
        f"{ROLE} = query_timeout=10",
        *(f"{role} = max_user_connections={most}" for role, most in sorted(limits.items())),
        # A request to cancel comes on a new connection, which the Service may give to another pod.
        "[peers]",
        *(f"{peer_id(peer)} = host={peer} port=5432" for peer in peers if peer != ADDRESS),
        "[pgbouncer]",
        *(f"{name} = {value}" for name, value in settings.items()),
    ]
    return {
        INI: "\n".join(ini) + "\n",
        WORK / "hba": config.hba,
        WORK / "users": f'"{ROLE}" "{config.password}"\n',
        **{WORK / file: "".join(quoted(name) + "\n" for name in names.get(file, [])) for file in config.names},
    }


def quoted(name: str | None) -> str:
    return "all" if name is None else '"' + name.replace('"', '""') + '"'
