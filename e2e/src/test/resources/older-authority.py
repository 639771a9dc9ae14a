"""Shakes hands in memory with a server whose authority has no key identifiers, and prints who trusts it."""
import ssl
import subprocess
import sys

sys.path.insert(0, "/etc/hugepg/patroni")
from kubeapi import trust  # noqa: E402


def certificate(name, *options):
    subprocess.run(
        ["openssl", "req", "-x509", "-config", "/dev/null", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=" + name,
         "-keyout", f"/tmp/{name}.key", "-out", f"/tmp/{name}.crt", "-addext", "subjectKeyIdentifier=none",
         "-addext", "authorityKeyIdentifier=none", *options], check=True, capture_output=True)


def verdict(context, name):
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    serving.load_cert_chain("/tmp/api.crt", "/tmp/api.key")
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    client, server = context.wrap_bio(down, up, server_hostname=name), serving.wrap_bio(up, down, server_side=True)
    for side in client, server, client:
        try:
            side.do_handshake()
        except ssl.SSLWantReadError:
            continue
        except ssl.SSLCertVerificationError:
            return "refused"
    return "trusted" if client.getpeercert() else "unfinished"


for authority in "ca", "other":
    certificate(authority, "-addext", "basicConstraints=critical,CA:TRUE", "-addext", "keyUsage=keyCertSign")
certificate("api", "-CA", "/tmp/ca.crt", "-CAkey", "/tmp/ca.key", "-addext", "subjectAltName=DNS:api")
print("strict:", verdict(ssl.create_default_context(cafile="/tmp/ca.crt"), "api"))
print("ours:", verdict(trust("/tmp/ca.crt"), "api"))
print("other name:", verdict(trust("/tmp/ca.crt"), "elsewhere"))
print("other authority:", verdict(trust("/tmp/other.crt"), "api"))
