"""The command at two sizes of each job, and on one core and two.

`cargo xtask bench scale` runs this, with the paths of benches/rates.rs and of `gyoji` as built.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

RATES, GYOJI = sys.argv[1:]
ROUNDS = 3
WEREWOLF = str(Path("examples/scenarios/nine.en.yaml").resolve())


def cost(words: list[str], cores: int = 1) -> tuple[float, float]:
    """Seconds, and MB at the peak. GNU time measures it, as a child of Python starts as large."""
    timed = ["time", "--format=%M", GYOJI, *words]
    start = time.perf_counter()
    ended = subprocess.run(
        timed,
        env={**os.environ, "RAYON_NUM_THREADS": str(cores), "GYOJI_DATA_DIR": "keys"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        check=True,
    )
    return time.perf_counter() - start, int(ended.stderr.split()[-1]) * 1024 / 1e6


def compare(name: str, *jobs: Callable[[], tuple[float, float]]) -> None:
    rounds = [[job() for job in jobs] for _ in range(ROUNDS)]
    (seconds, memory), (later_seconds, later_memory) = (
        [statistics.median(figures) for figures in zip(*costs, strict=True)]
        for costs in zip(*rounds, strict=True)
    )
    print(
        f"{name:<44} {seconds:>7.3f} {later_seconds:>7.3f} s {later_seconds / seconds:>5.2f}"
        f" {memory:>6.1f} {later_memory:>6.1f} MB {later_memory / memory:>5.2f}",
        flush=True,
    )


def tenfold(name: str, size: int, prepare: Callable[[int], list[str]]) -> None:
    usual, large = prepare(size), prepare(10 * size)
    compare(f"{name}: {size:,} and {10 * size:,}", lambda: cost(usual), lambda: cost(large))


def folder(logs: int) -> list[str]:
    path = Path(f"folder-{logs}")
    if not path.exists():
        path.mkdir()
        subprocess.run([RATES, "write", path, str(logs)], check=True)
    return ["verify", str(path)]


def season(games: int) -> list[str]:
    candidates = [{"player": "bot:random", "name": f"newcomer {n}"} for n in range(games + 2)]
    tables = "".join(
        f"[[candidates]]\nplayer = {it['player']!r}\nname = {it['name']!r}\n" for it in candidates
    )
    Path(f"season-{games}.toml").write_text(
        f"seats = ['bot:closer']\npace = 'fast'\ngames = {games}\n{tables}"
    )
    if not Path(f"season-{games}").exists():
        cost(["season", f"season-{games}.toml"])
    return ["verify", f"season-{games}"]


def league(game: str, games: int) -> list[str]:
    out = tempfile.mkdtemp(dir=".")
    cost(["league", game, "--games", str(games), "--out", out, "--seed", "scale"], cores=2)
    return ["ratings", out]


def export(logs: str, *options: str) -> list[str]:
    return ["export", logs, "--out", f"{logs}-tables", "--force", *options]


def corridor(rooms: int, turns: int) -> str:
    """Each room has an item, and a trigger that waits for it. The game lasts so many turns."""
    scenario = {
        "title": "A corridor",
        "start": "room0",
        "initial_stats": {"left": turns},
        "locations": {
            f"room{n}": {
                "description": "A bare room.",
                "items": {f"key{n}": {"kind": "always"}},
                "exits": [{"to": f"room{(n + 1) % rooms}"}],
            }
            for n in range(rooms)
        },
        "triggers": [
            {
                "id": "clock",
                "when": {"kind": "always"},
                "repeatable": True,
                "effects": [{"op": "adjust_stat", "key": "left", "delta": -1}],
            },
            *(
                {"id": f"found{n}", "when": {"kind": "has_item", "item": f"key{n}"}, "effects": []}
                for n in range(rooms)
            ),
        ],
        "goals": [{"id": "end", "when": {"kind": "stat_at_most", "key": "left", "value": 0}}],
    }
    path = Path(f"corridor-{rooms}-{turns}.yaml")
    path.write_text(json.dumps(scenario, indent=1))
    return str(path)


def played(*words: str) -> list[str]:
    log = f"{tempfile.mkdtemp(dir='.')}/game.jsonl"
    cost(["play", *words, "--out", log, "--seed", "scale"])
    return ["verify", log]


def main() -> None:
    print(f"{f'medians of {ROUNDS}':<44} {'time':>17} {'ratio':>5} {'memory':>16} {'ratio':>5}")
    many = folder(10_000)
    compare("10,000 logs, on two cores and on one", lambda: cost(many, 2), lambda: cost(many))
    tenfold("verify, logs", 1000, folder)
    tenfold("verify a season, games", 30, season)
    tenfold("export it with --chat, games", 30, lambda games: export(season(games)[1], "--chat"))
    chat = export(season(300)[1], "--chat")
    compare("that export, on two cores and on one", lambda: cost(chat, 2), lambda: cost(chat))
    tenfold(
        "export werewolf as Parquet, games",
        18,
        lambda games: export(league(WEREWOLF, games)[1], "--format", "parquet"),
    )
    tenfold("rate a league, games", 60, lambda games: league("landwars", games))
    tenfold("rate a werewolf league, games", 18, lambda games: league(WEREWOLF, games))
    tenfold("verify a scenario's log, turns", 90, lambda turns: played(corridor(4, turns)))
    idle = ["skirmish", "--seat", "bot:idle", "bot:idle", "--time-limit"]
    tenfold("verify a match, minutes", 6, lambda minutes: played(*idle, f"{minutes}m"))
    tenfold(
        "load and play a scenario, rooms",
        40,
        lambda rooms: ["play", corridor(rooms, 30), "--out", "-", "--seed", "scale"],
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main()
