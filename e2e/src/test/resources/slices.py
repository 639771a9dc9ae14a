"""Runs pgbench against two servers, which take turns of a twentieth of a second. A machine's speed changes slower.

Arguments: the two hosts, the rounds, and pgbench's command. Each line of output is a round, which is one second of new
sessions: for each host, its transactions a second while it had its turn, and its container's CPU microseconds for each.
"""
import math
import random
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psycopg2

TURNS = 20
SETTLING_SECONDS = 0.6

hosts, rounds, command = sys.argv[1:3], int(sys.argv[3]), sys.argv[4:]
meters = {host: psycopg2.connect(host=host) for host in hosts}
order = random.Random()


def cpu(host):
    with meters[host], meters[host].cursor() as cursor:
        cursor.execute("select cpu_seconds()")
        return cursor.fetchone()[0]


def sleep_until(moment):
    time.sleep(max(0, moment - time.time()))


def give(client, until):
    began = time.time()
    client.send_signal(signal.SIGCONT)
    sleep_until(until)
    client.send_signal(signal.SIGSTOP)
    return time.time() - began


def measure(logs):
    """pgbench sums up its log by the clock's seconds, so the round is one of those."""
    second = math.ceil(time.time() + SETTLING_SECONDS)
    clients = {host: subprocess.Popen(
        [*command, "--host", host, "--time", "60", "--log", "--aggregate-interval=1", f"--log-prefix={logs / host}"],
        stdout=subprocess.PIPE, text=True) for host in order.sample(hosts, 2)}
    sleep_until(second - 0.05)
    for client in clients.values():
        client.send_signal(signal.SIGSTOP)
    sleep_until(second - 0.02)
    used = {host: cpu(host) for host in hosts}
    sleep_until(second)
    seconds = dict.fromkeys(hosts, 0)
    for turn in range(0, TURNS, 2):
        for place, host in enumerate(order.sample(hosts, 2)):
            seconds[host] += give(clients[host], second + (turn + place + 1) / TURNS)
    used = {host: cpu(host) - used[host] for host in hosts}
    for client in clients.values():
        client.send_signal(signal.SIGCONT)
    time.sleep(0.03)
    for client in clients.values():
        client.send_signal(signal.SIGALRM)
    for host in hosts:
        summary = clients[host].communicate()[0]
        assert clients[host].returncode == 0 and "failed transactions: 0 " in summary, summary
        lines = (line.split() for log in logs.glob(f"{host}.*") for line in log.read_text().splitlines())
        done = sum(int(words[1]) for words in lines if int(words[0]) == second)
        yield from (done / seconds[host], 1e6 * used[host] / done)


for _ in range(rounds):
    with tempfile.TemporaryDirectory() as folder:
        print(*measure(Path(folder)))
