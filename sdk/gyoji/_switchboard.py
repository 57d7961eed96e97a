"""Takes the connections of `_relay.py`, and hands on each question with the way to answer it."""

import secrets
import shlex
import socket
import socketserver
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

VARIABLE = "GYOJI_RELAY"
GREETING_BYTES_MAX = 100
GREETING_SECONDS = 30

Send = Callable[[str], None]


def relay_player(number: int) -> str:
    """The roster's player for the function of this number. It needs no installed package."""
    relay = Path(__file__).with_name("_relay.py").absolute()
    return "exec:" + shlex.join([sys.executable, "-I", "-S", str(relay), str(number)])


@contextmanager
def listening(deliver: Callable[[int, bytes, Send], None]) -> Iterator[str]:
    """Listens on loopback, and gives the value of `VARIABLE`, which holds the port and a secret.

    `deliver` is called on the connection's thread, with the function's number and each message.
    """
    secret = secrets.token_hex(32)

    class Connection(socketserver.StreamRequestHandler):
        timeout = GREETING_SECONDS
        disable_nagle_algorithm = True

        def handle(self) -> None:
            with suppress(OSError):
                given, _, number = self.rfile.readline(GREETING_BYTES_MAX).partition(b" ")
                if not secrets.compare_digest(given, secret.encode()):
                    return
                self.connection.settimeout(None)
                for line in self.rfile:
                    # A relay that is ended may leave half a line.
                    if line.endswith(b"\n"):
                        deliver(int(number), line, self.send)

        def send(self, reply: str) -> None:
            # The referee ends the relay of a seat that has missed its deadline.
            with suppress(OSError):
                self.connection.sendall(reply.encode() + b"\n")

    class Server(socketserver.ThreadingTCPServer):
        daemon_threads = True
        request_queue_size = socket.SOMAXCONN

    with Server(("127.0.0.1", 0), Connection) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"{server.server_address[1]} {secret}"
        finally:
            server.shutdown()
