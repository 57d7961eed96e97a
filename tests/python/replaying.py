"""A program that sends the replies in SEAT.json, and keeps all that it is sent in SEAT.sent."""

import json
import sys
from pathlib import Path

replies = iter(json.loads(Path(f"{sys.argv[1]}.json").read_bytes()))
with open(f"{sys.argv[1]}.sent", "wb", buffering=0) as sent:
    for line in sys.stdin.buffer:
        sent.write(line)
        if json.loads(line)["t"] == "ask":
            sys.stdout.buffer.write(next(replies).encode() + b"\n")
            sys.stdout.flush()
