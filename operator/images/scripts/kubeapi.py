"""Calls the API server with the instance's token. As a program, it sets an annotation on its own pod: KEY VALUE."""
import json
import os
import ssl
import sys
import urllib.request
from pathlib import Path
from typing import Any

ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")


def trust(authority: Path) -> ssl.SSLContext:
    """Verifies the chain and the name. Python 3.13 would also demand key identifiers, which older authorities lack."""
    context = ssl.create_default_context(cafile=authority)
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context


def server() -> str:
    """From the container's first process, as Patroni keeps these variables from Postgres and all that it starts."""
    variables = dict(entry.partition("=")[::2] for entry in Path("/proc/1/environ").read_text().split("\0"))
    host = variables["KUBERNETES_SERVICE_HOST"]
    return (f"[{host}]" if ":" in host else host) + ":" + variables["KUBERNETES_SERVICE_PORT"]


def call(method: str, path: str, body: object = None) -> Any:
    request = urllib.request.Request(
        f"https://{server()}/api/v1/namespaces/{(ACCOUNT / 'namespace').read_text()}/{path}",
        method=method,
        data=json.dumps(body).encode() if body else None,
        headers={"Authorization": "Bearer " + (ACCOUNT / "token").read_text(),
                 "Content-Type": "application/merge-patch+json"},
    )
    tls = urllib.request.HTTPSHandler(context=trust(ACCOUNT / "ca.crt"))
    with urllib.request.build_opener(urllib.request.ProxyHandler({}), tls).open(request, timeout=5) as answer:
        return json.load(answer)


def annotate(pod: str, key: str, value: str) -> None:
    call("PATCH", "pods/" + pod, {"metadata": {"annotations": {key: value}}})


if __name__ == "__main__":
    annotate(os.environ["HUGEPG_POD"], sys.argv[1], sys.argv[2])
