// `npx gyoji verify`: arguments in, one call of the bundle, words out.

import { readFileSync } from "node:fs";
import process from "node:process";
import { parseArgs, stripVTControlCharacters } from "node:util";
import { compiler } from "./lib/compiled.js";
import { diskOf, isFolder, messageOf, sourcesOf } from "./lib/disk.js";
import { quickJs } from "./lib/quickjs.js";
import init, { install, printable, verify } from "./verifier.js";

const HELP = `Replay logs, and say what holds

Logs that are linked by \`previous\` are also checked against each other, and the games of a league or
a season against the plan and the seals that lie beside them.

Usage: npx gyoji verify [OPTIONS] <PATH>...

Arguments:
  <PATH>...                  Logs, folders of logs, or - for standard input

Options:
      --json                 Print one line of JSON for each log
      --digest <HEX>         The digest that each log must have
      --signer <HEX>         The public key that must have signed each log
      --header <HEX>         The hash that each log's header must have
      --seat-key <NAME=HEX>  The key with which a player must have signed every input. Repeat it for more
      --plan <HEX>           The digest of the plan that each log must be a game of, or of an amendment
      --trust <HEX>          The digest of a beacon and witnesses to trust, in place of the public ones
  -h, --help                 Print help
  -V, --version              Print version

Exit status: 0 verified, 1 invalid, 2 unreadable or unsupported, 3 incomplete.
With several logs, the lowest that is not 0. With --plan, a folder that lacks a planned game is incomplete.

This package only verifies. The other commands, and --receipts, are in the native gyoji.`;

/** Not 1, which tells a script that a log is invalid. */
const COULD_NOT_RUN = 2;
const FLAG = /** @type {const} */ ({ type: "boolean" });
const TEXTS = /** @type {const} */ ({ type: "string", multiple: true });
const OPTIONS = { json: FLAG, help: { ...FLAG, short: "h" }, version: { ...FLAG, short: "V" }, digest: TEXTS, signer: TEXTS, header: TEXTS, plan: TEXTS, trust: TEXTS, "seat-key": TEXTS, receipts: TEXTS };

/** Gives the exit status. */
async function run() {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const [command, ...paths] = positionals;
  if (values.help || values.version) {
    const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
    console.log(values.help ? HELP : `gyoji ${version}`);
    return 0;
  }
  if (command && command !== "verify") throw new Error(`this package has only the command verify. For ${command}, install the native gyoji`);
  if (!paths.length) throw new Error("name a log or a folder, as in `npx gyoji verify game.jsonl`. See --help");
  if (values.receipts) throw new Error("this package cannot check receipts. For --receipts, install the native gyoji");
  /** To keep only the last of two would leave a pin unchecked. @param {"digest" | "signer" | "header" | "plan" | "trust"} name */
  const pin = (name) => {
    if ((values[name]?.length ?? 0) > 1) throw new Error(`--${name} can be given only once`);
    return values[name]?.[0];
  };
  const pins = { digest: pin("digest"), signer: pin("signer"), header: pin("header"), plan: pin("plan"), trust: pin("trust"), keys: values["seat-key"]?.join() };

  install(await quickJs());
  const [sources, isOneFile] = [paths.flatMap(sourcesOf), paths.length === 1 && !isFolder(paths[0])];
  const columns = values.json ? undefined : process.stdout.columns || 80;
  const { report, notes, status } = verify(await diskOf(sources), sources.map(({ path }) => path), pins, isOneFile, columns);
  process.stdout.write(values.json || (process.stdout.isTTY && process.stdout.hasColors()) ? report : stripVTControlCharacters(report));
  for (const note of notes) console.error(note);
  return status;
}

// `npx gyoji verify … | head` still tells the truth by its exit status.
process.stdout.on("error", (error) => {
  if (error.code !== "EPIPE") process.exitCode = COULD_NOT_RUN;
});
// Node's own status for a crash is 1.
process.on("uncaughtException", (error) => {
  console.error("gyoji: the verifier could not run:", error);
  process.exit(COULD_NOT_RUN);
});

await init({ module_or_path: await compiler(new URL("./verifier_bg.wasm", import.meta.url))() });
process.exitCode = await run().catch((error) => {
  console.error(`gyoji: ${printable(messageOf(error))}`);
  return COULD_NOT_RUN;
});
