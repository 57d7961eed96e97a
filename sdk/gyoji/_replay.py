"""A replay that shows itself in a notebook."""

import base64
import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from . import _arguments, _command
from ._command import StrPath

# Runs in the notebook's page. The frame is told the theme, by the colour of the text around it, and
# may set nothing but its own height.
ON_LOAD = """
this.nextElementSibling.hidden = true;
const frame = this.contentWindow;
const resize = ({ source, data }) => {
  if (!this.isConnected) window.removeEventListener('message', resize);
  else if (source === frame && data.height > 0) this.style.height = Math.min(data.height, 9999) + 'px';
};
window.addEventListener('message', resize);
const [, green] = getComputedStyle(this).color.match(/[0-9.]+/g);
frame.postMessage(green > 127 ? 'dark' : 'light', '*');
"""
# Seen where the frame is removed, as on GitHub or in a notebook that is not trusted.
STAND_IN = "A replay is shown here if the notebook is run, or trusted. Nothing has been checked."


@dataclass(frozen=True)
class Replay:
    """The reader's browser verifies the log again, in a frame that can reach nothing."""

    file: str
    # One HTML page, which holds the log and the engine.
    page: str = field(repr=False)
    attributes: Mapping[str, str] = field(repr=False)

    def _repr_html_(self) -> str:
        script = Path(__file__).with_name("_frame.js").read_text(encoding="utf-8")
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        # The page's policy comes before anything that a log or a roster wrote.
        page = self.page.replace("script-src ", f"script-src 'sha256-{digest}' ", 1)
        page += (
            f'<meta name="replay-attributes" content="{escape(json.dumps(self.attributes))}">'
            f'<script type="module">{script}</script>'
        )
        # Without `allow-same-origin`, nothing in the frame can touch the notebook or its kernel.
        return (
            f'<div><iframe title="A replay of {escape(self.file)}" '
            'sandbox="allow-scripts allow-downloads" '
            'style="display: block; width: 100%; max-width: 1180px; height: 720px; border: 0" '
            f'onload="{escape(ON_LOAD)}" srcdoc="{escape(page)}"></iframe><p>{STAND_IN}</p></div>'
        )


def replay(
    log: StrPath | bytes,
    /,
    *,
    turn: int | None = None,
    seat: int | Literal["all"] | None = None,
    theme: Literal["light", "dark"] | None = None,
    private: bool = False,
    trust_players: bool = False,
    digest: str | None = None,
    signer: str | None = None,
    header: str | None = None,
    plan: str | None = None,
    trust: str | None = None,
    keys: Mapping[str, str] | None = None,
) -> Replay:
    """A replay of one log, with the plan and seals beside it. It needs no network.

    Since notebooks are shared, prompts, replies and memories are left out unless `private`.
    """
    with TemporaryDirectory(prefix="gyoji-") as folder:
        if isinstance(log, bytes):
            file = Path(folder, "game.jsonl")
            file.write_bytes(log)
        else:
            file = Path(_arguments.path(log)).absolute()
        if file.is_dir():
            raise IsADirectoryError(f"a replay is of one log, and {file} is a folder")
        out = Path(folder, "page.html")
        flags = _arguments.flags({"private": private, "trust_players": trust_players, "out": out})
        _command.run("publish", "--single-file", *flags, file)
        page = out.read_text(encoding="utf-8")
    attributes = {
        "turn": turn,
        "seat": seat,
        "theme": theme,
        "digest": digest,
        "signer": signer,
        "header": header,
        "plan": plan,
        "trust": trust,
        "keys": ",".join(f"{name}={key}" for name, key in keys.items()) if keys else None,
    }
    given = {name: str(value) for name, value in attributes.items() if value is not None}
    return Replay(file.name, page, given)
