// The check that every page's test relies on must itself be able to fail.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pageWith } from "./elsewhere.js";
import { assertFit, visit } from "./support.js";

const FAULTS = {
  "is too wide": ['<p style="width: 2000px">Wide</p>', /1280/],
  "has one letter to a line": ['<p style="width: 4px; overflow-wrap: anywhere">Pia was found dead at dawn.</p>', /Pia was/],
  "cuts a name short": ['<p style="width: 60px; overflow: hidden; white-space: nowrap">A name of some length</p>', /is cut off/],
  "draws one label over another": ['<svg><text x="9" y="20">11</text><text x="12" y="20">12</text></svg>', /overlaps/],
  "wraps a headline within a word": ['<h1 lang="ja" style="width: 4em">審判の対局</h1>', /wraps within 対局/],
  "has faint text": ['<p style="color: #ddd">Faint</p>', /color-contrast/],
  "has a nameless button in a frame": ['<iframe title="Inner" srcdoc="<html lang=en><title>Inner</title><button></button>"></iframe>', /button-name/],
};

for (const [fault, [body, message]] of Object.entries(FAULTS)) {
  test(`a page that ${fault} does not fit`, async (t) => {
    const page = await visit(t, pageWith(body));
    await assert.rejects(assertFit(page), (error) => message.test(JSON.stringify([error.actual, error.expected])));
  });
}

test("a plain page fits", async (t) => assertFit(await visit(t, pageWith("<p>Pia was found dead at dawn.</p>"))));
