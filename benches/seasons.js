// Seasons of built-in bots for a benchmark to publish. They are really played, and kept between runs.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { ROOT } from "./support.js";

const KEPT = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "bench-seasons");
const PLAYERS = `seats = ["bot:diplomat", "bot:closer", "bot:diplomat", "bot:sniper", "bot:expander", "bot:diplomat"]
candidates = ["bot:fortress", "bot:random", "bot:diplomat"]

[site]
title = "The Spring Season"
description = "Built-in bots, which are scripts, play a game a day."
url = "https://example.org/spring/"
`;

/** The command, run in a folder that holds `spring.toml`, its logs and its key. */
function commandIn(gyoji, home) {
  const options = { cwd: home, env: { ...process.env, GYOJI_DATA_DIR: join(home, "data") }, maxBuffer: 1 << 28 };
  const setTerms = (terms) => writeFileSync(join(home, "spring.toml"), `${terms}\n${PLAYERS}`);
  const run = (...words) => promisify(execFile)(gyoji, words, options);
  return {
    home,
    run,
    async playUpTo(games) {
      setTerms(`pace = "fast"\ngames = ${games}`);
      await run("season", "spring.toml");
    },
    /** Leaves the next game in progress, with this many turns played. */
    async playInto(turn) {
      setTerms(`turn_time = "300ms"`);
      const referee = spawn(gyoji, ["season", "spring.toml"], { ...options, stdio: ["ignore", "ignore", "pipe"] });
      const ended = once(referee, "exit");
      for await (const line of createInterface(referee.stderr)) if (line.includes(`Turn ${turn} is played`)) break;
      referee.kill();
      await ended;
    },
  };
}

/** A scratch copy of a season that has this many finished games. */
export async function seasonOf(gyoji, games) {
  const [kept, copy] = [join(KEPT, String(games)), mkdtempSync(join(tmpdir(), "gyoji-site-"))];
  mkdirSync(kept, { recursive: true });
  await commandIn(gyoji, kept).playUpTo(games);
  cpSync(kept, copy, { recursive: true });
  return commandIn(gyoji, copy);
}
