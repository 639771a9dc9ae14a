"""Admits pods as OpenShift's restricted-v2 does, under the given user ID, and injects a sidecar into instances."""
import base64
import json
import ssl
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

USER = int(sys.argv[1])


def add(path, value):
    return {"op": "add", "path": path, "value": value}


def answer(pod):
    context = pod["spec"].get("securityContext", {})
    if context.keys() & {"runAsUser", "runAsGroup", "fsGroup"}:
        return {"allowed": False, "status": {"message": "a fixed ID is outside the namespace's range"}}
    patch = [add("/spec/securityContext", {**context, "runAsUser": USER, "runAsGroup": 0, "fsGroup": USER})]
    if "hugepg.io/instance" in pod["metadata"].get("labels", {}):
        first = pod["spec"]["containers"][0]
        patch.append(add("/spec/containers/0", {"name": "proxy", "image": first["image"],
                                                "command": ["tini", "sleep", "infinity"],
                                                "securityContext": first["securityContext"]}))
    return {"allowed": True, "patchType": "JSONPatch", "patch": base64.b64encode(json.dumps(patch).encode()).decode()}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        review = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = review.pop("request")
        body = json.dumps({**review, "response": {"uid": request["uid"], **answer(request["object"])}}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
tls.load_cert_chain("/tmp/tls.crt", "/tmp/tls.key")
server = HTTPServer(("", 8443), Handler)
server.socket = tls.wrap_socket(server.socket, server_side=True)
server.serve_forever()
