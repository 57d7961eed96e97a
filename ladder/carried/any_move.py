"""A whole bot for a script's game: it plays one of the legal moves, by lot."""

import json
import random
import sys

for line in sys.stdin:
    message = json.loads(line)
    if message["t"] == "ask":
        print(
            json.dumps({"id": message["id"], "move": random.choice(message["moves"])}),
            flush=True,
        )
