"""Runs pgbench against two servers, which take turns of a tenth of a second. A shared machine's speed changes slower.

Arguments: the two hosts, the rounds, each round's seconds, and pgbench's command. Each line of output is a round:
for each host, its transactions a second while it had its turn, and its container's CPU microseconds for each.
"""
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import psycopg2

TURNS = 10
SETTLING = 1

hosts, rounds, length, command = sys.argv[1:3], int(sys.argv[3]), int(sys.argv[4]), sys.argv[5:]
logs = Path(tempfile.mkdtemp())
meters = {host: psycopg2.connect(host=host) for host in hosts}
order = random.Random(1)


def cpu(host):
    with meters[host], meters[host].cursor() as cursor:
        cursor.execute("select cpu_seconds()")
        return cursor.fetchone()[0]


def give(host, until):
    began = time.time()
    clients[host].send_signal(signal.SIGCONT)
    time.sleep(max(0, until - time.time()))
    clients[host].send_signal(signal.SIGSTOP)
    return time.time() - began


clients = {host: subprocess.Popen(
    [*command, "--host", host, "--time", str(SETTLING + rounds * length + 2), "--log", "--aggregate-interval=1",
     f"--log-prefix={logs / host}"], stdout=subprocess.PIPE, text=True) for host in hosts}
first = int(time.time()) + 1 + SETTLING
time.sleep(first - 0.2 - time.time())
for client in clients.values():
    client.send_signal(signal.SIGSTOP)
used = [{host: cpu(host) for host in hosts}]
time.sleep(max(0, first - time.time()))

seconds = Counter()
for number in range(rounds):
    for turn in range(0, length * TURNS, 2):
        for place, host in enumerate(order.sample(hosts, 2)):
            seconds[host, number] += give(host, first + number * length + (turn + place + 1) / TURNS)
    used.append({host: cpu(host) for host in hosts})
time.sleep(0.05)

done = Counter()
for client in clients.values():
    client.send_signal(signal.SIGCONT)
for host, client in clients.items():
    summary = client.communicate()[0]
    assert client.returncode == 0 and "failed transactions: 0 " in summary, summary
    for log in logs.glob(f"{host}.*"):
        for line in log.read_text().splitlines():
            second, transactions = map(int, line.split()[:2])
            done[host, (second - first) // length] += transactions

for number in range(rounds):
    print(*(figure for host in hosts for figure in (
        done[host, number] / seconds[host, number],
        1e6 * (used[number + 1][host] - used[number][host]) / done[host, number])))
