"""The licences of others' work that is compiled into the command, its pages and the extension."""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import Any

SHIPPED = re.compile(r"gyoji(-python|-web-.+)?")
LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice|ofl", re.IGNORECASE)
HEADING = """\
Gyoji is under the MIT licence. Its programs also hold the standard library of Rust, which is under
the MIT licence or the Apache License 2.0, and work from the projects below, under their own terms.
The source of each crate is published under its name and version on crates.io.
"""


def shipped_crates(root: Path) -> list[dict[str, Any]]:
    """Others' crates, as `cargo metadata` describes them. It may list some that add no code."""
    ask = ["cargo", "metadata", "--locked", "--format-version=1"]
    ask += ["--filter-platform=host-tuple", "--filter-platform=wasm32-unknown-unknown"]
    metadata = json.loads(subprocess.check_output(ask, cwd=root))
    crates = {crate["id"]: crate for crate in metadata["packages"]}
    dependencies = {node["id"]: node["deps"] for node in metadata["resolve"]["nodes"]}
    waiting = [id for id in metadata["workspace_members"] if SHIPPED.fullmatch(crates[id]["name"])]
    reached = set()
    while waiting:
        if (id := waiting.pop()) not in reached:
            reached.add(id)
            for dependency in dependencies[id]:
                if any(use["kind"] is None for use in dependency["dep_kinds"]):
                    waiting.append(dependency["pkg"])
    others = (crates[id] for id in reached if crates[id]["source"])
    return sorted(others, key=lambda crate: (crate["name"], crate["version"]))


def notices(root: Path) -> str:
    """A list of the crates, and then each distinct text once, with those that it is for."""
    listed = []
    holders = defaultdict(list)
    quickjs = root / "engine/script/src/sandbox/NOTICE"
    holders[quickjs.read_text(encoding="utf-8").strip()].append("QuickJS")
    for crate in shipped_crates(root):
        name = f"{crate['name']} {crate['version']}"
        facts = [crate["license"], ", ".join(crate["authors"]), crate["repository"]]
        listed.append(f"{name}: {'; '.join(filter(None, facts))}")
        for file in sorted(Path(crate["manifest_path"]).parent.rglob("*")):
            if LICENCE_FILE.match(file.name) and file.suffix != ".rs" and file.is_file():
                holders[file.read_text(encoding="utf-8", errors="replace").strip()].append(name)
    texts = (f"{'=' * 79}\nFor {', '.join(names)}:\n\n{text}\n" for text, names in holders.items())
    return "\n".join([HEADING, *listed, "", *texts])
