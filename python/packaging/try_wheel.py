"""Installs a wheel in a new environment with no Rust, and has it play, verify and publish.

Usage: python try_wheel.py WHEEL
"""

import os
import subprocess
import sys
import time
import venv
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

FROM_PYTHON = """
import gyoji, gyoji._native
print("gyoji", gyoji._native.VERSION)
assert gyoji.verify("games/played.jsonl").status == "verified"
seats = [lambda question: {"move": question.moves[0]}] * 2
assert gyoji.play("connect-four", seats, out="function.jsonl", progress=False).claims.replies
assert all(it.fallbacks == 0 for it in gyoji.ratings("function.jsonl").players)
assert "<iframe" in gyoji.replay("function.jsonl")._repr_html_()
"""


def try_wheel(wheel: Path, folder: Path) -> None:
    venv.create(folder / "environment", with_pip=True, symlinks=sys.platform != "win32")
    programs = folder / "environment" / ("Scripts" if sys.platform == "win32" else "bin")
    variables = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("GYOJI_", "PYTHON", "CARGO", "RUST"))
    }
    variables |= {"PATH": str(programs), "GYOJI_DATA_DIR": str(folder / "keys")}

    def run(program: str, *arguments: str | Path) -> None:
        subprocess.run([programs / program, *arguments], cwd=folder, env=variables, check=True)

    began = time.perf_counter()
    run("pip", "install", "--quiet", "--disable-pip-version-check", "--no-cache-dir", wheel)
    installed = time.perf_counter()
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "unpacked")
    unpacked = time.perf_counter()

    run("gyoji", "play", "landwars", "--out", "games/played.jsonl")
    run("gyoji", "play", "connect-four", "--out", "games/script.jsonl.gz")
    run("gyoji", "verify", "games")
    run("gyoji", "publish", "games", "--out", "site")
    for wanted in ["index.html", "games/played.png", "pkg/*/landwars_bg.wasm"]:
        if not any((folder / "site").glob(wanted)):
            sys.exit(f"The published site has no {wanted}.")
    run("python", "-c", FROM_PYTHON)
    print(
        f"{wheel.name}, of {wheel.stat().st_size / 1e6:.1f} MB, plays, verifies and publishes.\n"
        f"With no Rust on the path, pip installed it in {installed - began:.1f} s. "
        f"Unzipping it takes {unpacked - installed:.1f} s."
    )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        try_wheel(Path(sys.argv[1]).resolve(strict=True), Path(scratch))
