import json
import time
from pathlib import Path

import psutil
from gyoji import _command

ROOT = Path(__file__).resolve().parents[2]
LOGS = ROOT / "examples/logs"


def command_json(*arguments):
    """What the command itself prints, a value for each line."""
    output = _command.run(*arguments, "--json", ok=range(4))
    return [json.loads(line) for line in output.stdout.split("\n") if line]


def records(log):
    return [json.loads(line) for line in Path(log).read_bytes().splitlines()]


def sheet(question, **members):
    """A legal reply in Land Wars, which gives no orders."""
    others = (seat for seat in range(6) if seat != question.view["seat"])
    attitudes = [{"seat": seat, "score": 0, "reason": "-"} for seat in others]
    return {"strategy": "Wait.", "attitudes": attitudes, **members}


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE or not process.is_running()
    except psutil.NoSuchProcess:
        return True
