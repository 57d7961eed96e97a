"""The wheel's file, and what is made from it. `cargo xtask test python` names it in GYOJI_WHEEL."""

import os
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from support import LOGS, ROOT


@pytest.fixture
def wheel():
    return Path(os.environ["GYOJI_WHEEL"])


def test_it_holds_the_package_the_extension_and_the_command_and_no_litter(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    sources = (file for file in (ROOT / "sdk/gyoji").iterdir() if file.is_file())
    package = {f"gyoji/{file.name}" for file in sources if file.suffix not in (".so", ".pyd")}
    assert package < names
    command, extension = sorted(names - package)
    assert ".data/scripts/gyoji" in command and extension.startswith("gyoji/_native.")
    assert "-cp310-abi3-" in wheel.name and not wheel.name.endswith("-any.whl")


def test_uvx_runs_the_command(wheel, tmp_path):
    words = ["--from", wheel, "gyoji", "verify", LOGS / "forged-die.jsonl"]
    options = ["--python", sys.executable, "--cache-dir", tmp_path / "cache"]
    uvx = Path(sys.executable).with_name("uvx")
    done = subprocess.run([uvx, *options, *words], capture_output=True, text=True, check=False)
    assert (done.returncode, "forged-die.jsonl: invalid" in done.stdout) == (1, True), done.stderr


def test_an_archive_has_the_command_and_the_licences_of_what_is_in_it(wheel, tmp_path):
    # A debug build is slow to compress, so the programs are cut short.
    with zipfile.ZipFile(wheel) as whole, zipfile.ZipFile(tmp_path / wheel.name, "w") as short:
        for name in whole.namelist():
            short.writestr(name, whole.open(name).read(4_000_000))
    script = ROOT / "python/packaging/archive.py"
    words = [sys.executable, script, tmp_path / wheel.name, "gyoji-here"]
    with tarfile.open(subprocess.check_output(words, text=True).strip()) as archive:
        modes = {file.name: file.mode for file in archive if file.isfile()}
        notices = archive.extractfile("gyoji-here/THIRD-PARTY.txt").read().decode()
    assert modes == {
        "gyoji-here/LICENSE": 0o644,
        "gyoji-here/THIRD-PARTY.txt": 0o644,
        "gyoji-here/gyoji": 0o755,
    }
    for words in ["For QuickJS:", "SIL OPEN FONT LICENSE", "\npyo3 ", "\nring ", "\nrawzip "]:
        assert words in notices
    assert "temporalio" not in notices
