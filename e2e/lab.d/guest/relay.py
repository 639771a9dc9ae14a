"""Copies Ethernet frames between a network interface and a serial port: relay.py INTERFACE PORT.

On the port each frame follows its length, in four bytes, as QEMU's stream backend has it.
"""

import os
import socket
import sys
import threading

ETH_P_ALL = 3

interface = socket.socket(socket.AF_PACKET, socket.SOCK_RAW)
interface.bind((sys.argv[1], ETH_P_ALL))
port = os.open(sys.argv[2], os.O_RDWR)


def outward():
    with open(port, "wb", closefd=False) as frames:
        while True:
            frame = interface.recv(65536)
            frames.write(len(frame).to_bytes(4, "big") + frame)
            frames.flush()


def inward():
    with open(port, "rb", closefd=False) as frames:
        while length := frames.read(4):
            frame = frames.read(int.from_bytes(length, "big"))
            try:
                interface.send(frame)
            except OSError as error:  # A link may drop a frame.
                print(error, file=sys.stderr)


threading.Thread(target=outward, daemon=True).start()
inward()
