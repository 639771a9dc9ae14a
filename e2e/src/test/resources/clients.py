"""Writes to every cluster under /secrets, and notes each acknowledged commit: CLUSTER SENT ACKNOWLEDGED TERM.

With the argument "service" it goes through each Service. With "local" it goes straight to every instance on its own
node, which it still reaches when the node is cut off. SENT is also the row's key. The times come from the machine's one
monotonic clock.
"""
import os
import socket
import sys
import threading
import time

import psycopg2

INSERT = """insert into written values (%s)
  returning left(pg_walfile_name(pg_current_wal_lsn()), 8) || '/' || extract(epoch from pg_postmaster_start_time())"""
record = os.open("/record/acknowledged", os.O_WRONLY | os.O_APPEND | os.O_CREAT)


def session(cluster, address):
    with open(f"/secrets/{cluster}/uri") as uri:
        opened = psycopg2.connect(uri.read(), hostaddr=address, connect_timeout=2, tcp_user_timeout=3000,
                                  keepalives_idle=1, keepalives_interval=1, keepalives_count=2)
    opened.autocommit = True
    return opened


def write(cluster, address, rows, wanted):
    """Each session ends after so many rows, so that a Service which leads nowhere shows."""
    while wanted():
        try:
            with session(cluster, address).cursor() as cursor:
                for _ in range(rows):
                    cursor.execute("select pg_is_in_recovery()")
                    if not cursor.fetchone()[0]:
                        sent = time.monotonic_ns()
                        cursor.execute(INSERT, (sent,))
                        os.write(record, f"{cluster} {sent} {time.monotonic_ns()} {cursor.fetchone()[0]}\n".encode())
                    time.sleep(0.2)
        except (psycopg2.Error, OSError):
            time.sleep(0.5)


def write_locally(cluster):
    subnet = os.environ["POD_IP"].rpartition(".")[0] + "."
    writers = {}
    while True:
        try:
            found = {it for it in socket.gethostbyname_ex(cluster + "-all")[2] if it.startswith(subnet)}
        except OSError:
            found = set(writers)
        for address in set(writers) - found:
            writers.pop(address).set()
        for address in found - set(writers):
            gone = writers[address] = threading.Event()
            threading.Thread(target=write, args=(cluster, address, 300, lambda it=gone: not it.is_set())).start()
        time.sleep(2)


for name in os.listdir("/secrets"):
    if sys.argv[1] == "local":
        threading.Thread(target=write_locally, args=(name,)).start()
    else:
        threading.Thread(target=write, args=(name, None, 15, lambda: True)).start()
