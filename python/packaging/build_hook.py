"""Puts the command and the extension module into the wheel.

One run of Cargo builds both, so that they share the engine's build. maturin packs only one of the
two, and setuptools-rust would build the engine twice.

`GYOJI_PROFILE` names Cargo's profile, which is otherwise `release`. `GYOJI_BUILT` names a folder
that holds both files already, and then nothing is compiled.
"""

import json
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

IS_WINDOWS = sys.platform == "win32"
COMMAND = "gyoji.exe" if IS_WINDOWS else "gyoji"
LIBRARY = {"win32": "gyoji_native.dll", "darwin": "libgyoji_native.dylib"}.get(
    sys.platform, "libgyoji_native.so"
)
MODULE = "gyoji/_native.pyd" if IS_WINDOWS else "gyoji/_native.abi3.so"
NO_RUST = (
    "Building Gyoji's wheel needs Rust 1.95 or later: see https://rustup.rs. A wheel that is built "
    "already needs none, and neither does `pip install ./sdk`, which is the Python code alone."
)


def compile_both(root: str) -> Path:
    """Gives the folder that holds them."""
    build = ["cargo", "build", "--locked", "--profile", os.environ.get("GYOJI_PROFILE", "release")]
    build += ["--package=gyoji", "--package=gyoji-python", "--bin=gyoji", "--lib"]
    build += ["--message-format=json-render-diagnostics"]
    messages = subprocess.check_output(build, cwd=root, encoding="utf-8").splitlines()
    programs = (json.loads(line).get("executable") for line in messages)
    return Path(next(filter(None, programs))).parent


class Hook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            sys.exit("The wheel cannot be editable. See docs/installing.md for a way to do that.")
        if not shutil.which("cargo"):
            sys.exit(NO_RUST)
        built = Path(os.environ.get("GYOJI_BUILT") or compile_both(self.root))
        self.scratch = TemporaryDirectory()
        notices = Path(self.scratch.name, "THIRD-PARTY.txt")
        # Hatch loads this file by its path, so its neighbours cannot be imported.
        write_notices = runpy.run_path(str(Path(__file__).with_name("notices.py")))["notices"]
        notices.write_text(write_notices(Path(self.root)), encoding="utf-8")

        platform = self.build_config.builder.get_best_matching_tag().rpartition("-")[2]
        build_data["tag"] = f"cp310-abi3-{platform}"
        build_data["pure_python"] = False
        build_data["shared_scripts"][str(built / COMMAND)] = COMMAND
        build_data["force_include"][str(built / LIBRARY)] = MODULE
        build_data["extra_metadata"][str(notices)] = notices.name

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
