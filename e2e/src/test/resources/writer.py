"""Inserts numbered rows through the Service, and notes each one only after its commit was acknowledged."""
import socket
import sys
import time

import psycopg2

writer = sys.argv[1]
# Resolved once: a client that is cut off from DNS must still reach whatever its node leads it to.
address = socket.gethostbyname(open("/secret/host").read())
session = None
with open("/tmp/acknowledged", "w", buffering=1) as acknowledged:
    for row in range(100_000):
        try:
            session = session or psycopg2.connect(
                open("/secret/uri").read(), hostaddr=address, connect_timeout=2, tcp_user_timeout=3000,
                keepalives_idle=1, keepalives_interval=1, keepalives_count=2)
            with session, session.cursor() as cursor:
                cursor.execute("insert into written values (%s, %s)", (writer, row))
            print(row, file=acknowledged)
        except psycopg2.Error:
            if session:
                session.close()
            session = None
        time.sleep(0.05)
