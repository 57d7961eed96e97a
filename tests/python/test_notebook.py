"""The worked notebook, and replays as a notebook's reader gets them."""

import json
import subprocess
from pathlib import Path

import gyoji
import nbclient
import nbformat
from support import LOGS, ROOT


def in_browser(outputs, style=""):
    page = Path("page.html").absolute()
    head = f'<!doctype html><meta charset="utf-8"><body style="{style}">'
    page.write_text(head + "".join(outputs), encoding="utf-8")
    reader = Path(__file__).with_name("read_replays.js")
    seen = json.loads(subprocess.check_output(["node", reader, page], timeout=120))
    # Nothing of a log is outside its frame, and the note for readers with no frames is hidden.
    assert (seen["faults"], seen["text"].strip()) == ([], "")
    return seen["replays"]


def test_the_notebook_tells_its_two_prompts_apart_and_draws_a_figure_and_a_replay(monkeypatch):
    monkeypatch.setenv("TMPDIR", str(Path.cwd()))
    notebook = nbformat.read(ROOT / "examples/ablation.ipynb", as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    # With dice of its own, a short league would now and then leave the two in doubt.
    (cell,) = (cell for cell in notebook.cells if "games=12," in cell.source)
    cell.source = cell.source.replace("games=12,", 'games=12, seed="test",')
    check = """
assert comparison.told_apart and comparison.difference > 0, comparison
assert {(it.kind, it.fallbacks) for it in ratings.players} == {("bot", 0)}
assert len(tables["chat"]) == 12 * 72
"""
    notebook.cells.append(nbformat.v4.new_code_cell(check))
    nbclient.execute(notebook, timeout=120)
    outputs = [it.get("data", {}) for cell in notebook.cells for it in cell.get("outputs", [])]
    assert sum("image/png" in it for it in outputs) == 1
    (replay,) = in_browser([outputs[-1]["text/html"]])
    assert replay["verdict"]["claims"]["plan"]["status"] == "holds"
    assert (replay["verdict"]["status"], replay["turn"], replay["theme"]) == (
        "verified",
        "6",
        "light",
    )


def test_the_browser_judges_each_log_itself_and_its_text_stays_text():
    markup = '"></iframe></script><b>bold</b>'

    def writer(question):
        return {"move": question.moves[0], "memory": "private"}

    log = gyoji.play("connect-four", [gyoji.Seat(writer, name=markup)], out="a&lt;'b.jsonl").file
    replays = [
        gyoji.replay(log),
        gyoji.replay(log, private=True, theme="light"),
        gyoji.replay((LOGS / "forged-die.jsonl").read_bytes()),
        gyoji.replay(LOGS / "werewolf-table.jsonl.gz", digest=markup),
    ]
    seen = in_browser([it._repr_html_() for it in replays], "color: white; background: black")
    statuses = [it["verdict"]["status"] for it in seen]
    assert statuses == ["verified", "verified", "invalid", "invalid"]
    assert [it["verdict"]["replies"]["checked"] > 0 for it in seen[:2]] == [False, True]
    assert markup in seen[0]["text"]
    assert [it["theme"] for it in seen[:2]] == ["dark", "light"]
    assert {(it["origin"], it["offersEmbed"]) for it in seen} == {("null", False)}
