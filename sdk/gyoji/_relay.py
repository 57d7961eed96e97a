"""The program that the referee starts for a function's seat. It is run by path, and never imported.

It passes lines between the referee and the Python process that holds the function.
"""

import os
import signal
import socket
import sys
import threading
from contextlib import suppress


def pass_replies(connection: socket.socket) -> None:
    # If the connection ends, this program stays until the referee goes. Were it to leave first, the
    # referee might record the seat as unavailable.
    with suppress(OSError):
        while chunk := connection.recv(1 << 16):
            sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()


def main() -> None:
    # On Windows, Ctrl-C reaches every process of the console.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    port, secret = os.environ["GYOJI_RELAY"].split()
    connection = socket.create_connection(("127.0.0.1", int(port)))
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    connection.sendall(f"{secret} {sys.argv[1]}\n".encode())
    threading.Thread(target=pass_replies, args=[connection], daemon=True).start()
    for line in sys.stdin.buffer:
        with suppress(OSError):
            connection.sendall(line)
    os._exit(0)


if __name__ == "__main__":
    main()
