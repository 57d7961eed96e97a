"""Script games: the time to verify one, and Connect Four's speed beside TextArena's.

`cargo xtask bench script` runs this, with the paths of `gyoji`, of engine/script/benches/decisions.rs as
built without and with the feature `compiler`, and of a folder for the logs.
"""

import random
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import textarena

from timing import compare, peer

GYOJI, INTERPRETED, COMPILED, FOLDER = sys.argv[1:]
PLAYER = "exec:python3 ladder/carried/any_move.py"
chance = random.Random(0)
courses: dict[tuple[str, ...], str] = {}


def log_of(game: str, turns: int, *options: str) -> Path:
    """A random game of at least so many turns, with every prompt and reply."""
    log = Path(FOLDER, f"{game}.jsonl")
    while not log.exists() or turns_of(log) < turns:
        words = ["play", game, *options, "--out", str(log), "--force", "--seat", PLAYER, PLAYER]
        subprocess.run([GYOJI, *words], check=True, capture_output=True)
    return log


def turns_of(log: Path) -> int:
    return log.read_text().count('"type":"turn"')


def seconds(*command: str) -> float:
    def once() -> float:
        start = time.perf_counter()
        assert '"status":"verified"' in subprocess.check_output(command, text=True)
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(5))


def connect_four(variant: str) -> int:
    env = textarena.make(variant)
    env.reset(num_players=2)
    done, decisions = False, 0
    while not done:
        env.get_observation()
        top = env.state.game_state["board"][0]
        free = [column for column, cell in enumerate(top) if cell == "."]
        done, _ = env.step(f"[col {chance.choice(free)}]")
        decisions += 1
    assert decisions >= 7
    return decisions


def ours(program: str, *words: str) -> float:
    output = subprocess.check_output([program, "examples/games/connect-four.js", *words], text=True)
    rate, course = output.split()
    assert courses.setdefault(words, course) == course, "the two runtimes disagree"
    return float(rate)


if __name__ == "__main__":
    print(f"{'gyoji verify, median of 5':<42} {'turns':>6} {'seconds':>8}")
    floor = Path("examples/logs/bots.jsonl")
    for log in [floor, log_of("connect-four", 30), log_of("chess", 160, "--option", "moves=80")]:
        taken = seconds(GYOJI, "verify", "--json", str(log))
        print(f"{log.name:<42} {turns_of(log):>6} {taken:>8.3f}")
    compare(
        "decisions/s",
        {
            "ConnectFour-v0": partial(peer, partial(connect_four, "ConnectFour-v0")),
            "connect-four.js, with prompts": partial(ours, INTERPRETED, "prompts"),
            "connect-four.js, with none": partial(ours, INTERPRETED),
            "the same, compiled, with prompts": partial(ours, COMPILED, "prompts"),
            "the same, compiled, with none": partial(ours, COMPILED),
        },
    )
