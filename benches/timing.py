"""Times several jobs in turn, and prints their rates side by side."""

import statistics
import time
from collections.abc import Callable

ROUNDS = 5


def peer(game: Callable[[], int]) -> float:
    start, done = time.perf_counter(), 0
    while time.perf_counter() - start < 1:
        done += game()
    return done / (time.perf_counter() - start)


def compare(unit: str, jobs: dict[str, Callable[[], float]]) -> None:
    """Ratios are to the first job. They take turns, so that a busy machine slows all alike."""
    rounds = [[job() for job in jobs.values()] for _ in range(ROUNDS)]
    rates = [statistics.median(measured) for measured in zip(*rounds, strict=True)]
    print(f"\n{f'median of {ROUNDS}':<42} {unit:>12} {'ratio':>7}")
    for name, rate in zip(jobs, rates, strict=True):
        print(f"{name:<42} {rate:>12,.0f} {rate / rates[0]:>7.3g}")
