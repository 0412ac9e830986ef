"""Where a server listens."""

from __future__ import annotations

import errno
import socket

from pensionati.words import InputError, Text, quote

HOST = "127.0.0.1"
"""The address that only this machine can reach."""
LEARN_PORT, GAME_PORT = 8866, 8877
OTHER_PORTS = 50
"""How many further ports are tried when a usual one is taken."""


def listen(host: str, port: int, retries: int) -> socket.socket:
    for tried in range(port, min(port + retries, 65535) + 1):
        try:
            listener = socket.create_server((host, tried), backlog=256)
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                raise InputError(Text("serve.not_an_address", value=quote(host))) from None
        else:
            listener.setblocking(False)
            return listener
    raise InputError(Text("learn.busy", port=port))
