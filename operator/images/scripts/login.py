"""Tells libpq of a server outside the cluster, in files, so that no command line has its password."""
import re
from pathlib import Path

from view import write
from wire import Row


def write_service(name: str, folder: Path, source: Row) -> None:
    folder.mkdir(exist_ok=True)
    write(folder / "password", ("*:*:*:*:" + re.sub(r"[\\:]", r"\\\g<0>", source["password"])).encode())
    write(folder / "ca.crt", source["authority"].encode())
    trusted = folder / "ca.crt" if source["authority"] else "system" if source["sslmode"] == "verify-full" else ""
    service = {"host": source["host"], "port": source["port"], "user": source["username"],
               "passfile": folder / "password", "sslmode": source["sslmode"], "sslrootcert": trusted,
               "options": "", "connect_timeout": 10, "keepalives_idle": 10, "keepalives_interval": 5,
               "keepalives_count": 4}
    lines = "".join(f"{key}={value}\n" for key, value in service.items())
    write(Path.home() / ".pg_service.conf", f"[{name}]\n{lines}".encode())
