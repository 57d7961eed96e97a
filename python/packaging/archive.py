"""Makes an archive of the command from a wheel, so that both ship the same tried program.

Usage: python archive.py WHEEL NAME
It writes NAME.tar.gz, or on Windows NAME.zip, beside the wheel.
"""

import shutil
import sys
import zipfile
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

MODES = {"gyoji": 0o755, "gyoji.exe": 0o755, "LICENSE": 0o644, "THIRD-PARTY.txt": 0o644}


def archive(wheel: Path, name: str) -> str:
    with TemporaryDirectory() as scratch, zipfile.ZipFile(wheel) as files:
        folder = Path(scratch, name)
        folder.mkdir()
        for member in files.infolist():
            file = folder / PurePosixPath(member.filename).name
            if file.name in MODES and not member.is_dir():
                file.write_bytes(files.read(member))
                file.chmod(MODES[file.name])
        if len(list(folder.iterdir())) != 3:
            sys.exit(f"{wheel} lacks the command or its licences.")
        form = "zip" if (folder / "gyoji.exe").exists() else "gztar"
        return shutil.make_archive(str(wheel.with_name(name)), form, scratch, name)


if __name__ == "__main__":
    print(archive(Path(sys.argv[1]).resolve(strict=True), sys.argv[2]))
