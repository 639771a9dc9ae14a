"""Patroni's callback, called with ACTION ROLE CLUSTER.

A primary that was cut off keeps its role label, and the Service would go on sending it clients. Its successor removes
that label, so that this needs no operator.
"""
import os
import sys
import time
import urllib.parse

from kubeapi import call

ROLE = "hugepg.io/role"


def remove_stale_labels(cluster, me):
    selector = urllib.parse.quote(f"hugepg.io/cluster={cluster},{ROLE}=primary")
    pods = [pod["metadata"] for pod in call("GET", "pods?labelSelector=" + selector)["items"]]
    # Asked after the list, and each patch names the version listed, so a later primary never loses its label.
    if call("GET", f"configmaps/{cluster}-leader")["metadata"].get("annotations", {}).get("leader") != me:
        return
    for pod in pods:
        if pod["name"] != me:
            patch = {"metadata": {"resourceVersion": pod["resourceVersion"], "labels": {ROLE: None}}}
            call("PATCH", "pods/" + pod["name"], patch)
            print("removed the stale role label of", pod["name"])


if sys.argv[2] in ("primary", "standby_leader"):
    for _ in range(300):
        try:
            remove_stale_labels(sys.argv[3], os.environ["HUGEPG_POD"])
            break
        except OSError as error:
            print("could not remove stale role labels yet:", error, flush=True)
            time.sleep(1)
