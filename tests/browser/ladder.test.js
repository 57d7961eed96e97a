// The hosted ladder, from signing up to a verified replay.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { drawn } from "./scripts.js";
import { assertFit, built, scratch, shows, textOf, verdictOn, visit } from "./support.js";

/** Gives the ladder's address, and the one that invites its first author. */
function serve(folder, ...more) {
  const options = ["--port", "0", "--time-limit", "10s", "--pair-games", "2", "--rate", "10000", ...more];
  const server = spawn(built("gyoji-ladder"), ["serve", "--data", join(scratch, folder), ...options]);
  after(() => server.kill("SIGKILL"));
  const addressIn = (stream) => new Promise((found) => createInterface(stream).on("line", (line) => line.match(/http:\S+/)?.forEach(found)));
  return Promise.all([addressIn(server.stdout), addressIn(server.stderr)]);
}

const [[home, welcome], [ofScript, welcomeToScript]] = await Promise.all([serve("ladder"), serve("script", "--game", "liars-dice", "--seat-count", "3")]);

const MARKUP = "<img src=x onerror=alert(1)>";
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Presses a form's button as a double click does: the ladder gets the form twice, and the page shows only the second answer. */
async function pressTwice(page, name) {
  const status = await page.getByRole("button", { name, exact: true }).evaluate(async ({ form }) => {
    const fields = new FormData(form);
    const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams([...fields].map(([name, value]) => [name, `${value}`]));
    return (await fetch(form.action, { method: "POST", body, credentials: form.action.endsWith("/join") ? "omit" : "same-origin" })).status;
  });
  assert.equal(status, 200);
  await press(page, name);
}

const api = async (path) => (await fetch(`${home}api/${path}`)).json();

async function upload(page, name, source, fill) {
  await page.goto(`${home}account`);
  await fill?.();
  await page.getByLabel("File", { exact: true }).setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(source) });
  await pressTwice(page, "Upload");
  await page.waitForURL("**/bots/**");
}

let token;
const account = async () => (await fetch(`${home}api/me`, { headers: { authorization: `Bearer ${token}` } })).json();

async function signIn(t, options) {
  const page = await visit(t, `${home}join`, options);
  await page.getByLabel("Token").fill(token);
  await press(page, "Sign in");
  await page.waitForURL("**/account");
  return page;
}

test("an author signs up, learns why a bot failed, and enters one that plays", async (t) => {
  const page = await visit(t, welcome);
  await page.getByLabel("Name").fill("Tester");
  await pressTwice(page, "Sign up");
  token = await page.locator("code.token").textContent();
  await page.reload();
  await shows(page, "code.token", token);

  await upload(page, "broken.py", `raise SystemExit("${MARKUP}")`);
  await page.getByRole("alert").waitFor({ timeout: 120_000 });
  await shows(page, "pre", MARKUP);
  assert.equal(await page.locator("img").count(), 0);

  await upload(page, "starter.py", `${textOf("examples/bots/starter.py")}\nimport sys\nprint("my secret", file=sys.stderr)\n`);
  await page.getByText("Admitted.").waitFor({ timeout: 120_000 });
  while ((await api("standings/skirmish")).counted < 6) await page.waitForTimeout(50);
  await page.reload();
  await page.getByRole("link", { name: /^Match\s\d/ }).first().click();
  await shows(page, "pre", "my secret");
  assert.deepEqual((await account()).bots.map(({ name }) => name), ["tester/broken@1", "tester/starter@1"]);
});

test("a reader goes from the standings to a replay that the browser verifies, and sees nothing private", async (t) => {
  const page = await visit(t, home);
  await shows(page, ".lead", "6 rated games");
  await page.getByRole("link", { name: "tester/starter@1" }).click();
  await page.getByRole("link", { name: /^Match\s\d/ }).first().click();
  const [verdict, match] = [await verdictOn(page), await api(new URL(page.url()).pathname.slice(1))];
  assert.deepEqual([verdict.status, verdict.digest], ["verified", match.digest]);
  assert.doesNotMatch(await page.content(), /my secret/);
  const link = await page.getByRole("link", { name: "signed a ticket" }).getAttribute("href");
  const { ticket } = await api(link.replace("/api/", ""));
  assert.equal(ticket.statement.match, match.id);
  assert.equal((await page.goto(`${home}bots/tester/broken/1`)).status(), 404);
});

test("a log other than the one that was counted does not verify on the match's page", async (t) => {
  const [first, second] = (await api("matches?game=skirmish")).matches;
  const prepare = (page) => page.route("**/log", (route) => route.continue({ url: `${home}api/matches/${second.id}/log` }));
  assert.notEqual((await verdictOn(await visit(t, `${home}matches/${first.id}`, { prepare }))).status, "verified");
});

test("a reload makes no second token, and a double click neither revokes, retires nor signs out", async (t) => {
  const page = await signIn(t);
  await page.getByLabel("Label").fill("laptop");
  await pressTwice(page, "Make a token");
  const made = await page.locator("code.token").textContent();
  await page.reload();
  await shows(page, "code.token", made);
  const state = async () => account().then(({ tokens, bots }) => [tokens.length, bots[1].state]);
  const ask = (text) => page.locator("summary", { hasText: text }).last();

  await page.goto(`${home}account`);
  await ask("Revoke").dblclick();
  await ask("Sign out").dblclick();
  await page.goto(`${home}bots/tester/starter`);
  await ask("Retire this bot").dblclick();
  assert.deepEqual(await state(), [2, "active"]);

  await ask("Retire this bot").click();
  await pressTwice(page, "Retire it");
  await ask("Revoke").click();
  await pressTwice(page, "Revoke it");
  assert.deepEqual(await state(), [1, "retired"]);
  await page.getByRole("link", { name: "tester/starter@1" }).click();
  await pressTwice(page, "Bring this bot back");
  assert.deepEqual(await state(), [1, "active"]);

  await ask("Sign out").click();
  await press(page, "Sign out now");
  await page.getByRole("link", { name: "Join or sign in" }).waitFor();
});

test("the upload form keeps a bot's race and command, and a refused version does not hide the playing one", async (t) => {
  const page = await signIn(t);
  await upload(page, "swarm.js", textOf("examples/bots/swarm.js"), async () => {
    await page.getByLabel("Race").selectOption("orc");
    await page.getByLabel("Start command").fill("node swarm.js --rush");
  });
  await page.getByText("Admitted.").waitFor({ timeout: 120_000 });
  await upload(page, "swarm.js", "throw 1");
  await page.getByRole("alert").waitFor({ timeout: 120_000 });
  await shows(page, "p", "It is started with node swarm.js --rush, and plays orc.");
  await page.goto(`${home}account`);
  await shows(page, "tr", /swarm@1.*playing/);
  await shows(page, "tr", /swarm@2.*not admitted/);
});

for (const [width, colorScheme] of [[1280, "light"], [360, "dark"]]) {
  test(`every page fits ${width} px, and is accessible, in ${colorScheme}`, async (t) => {
    const page = await visit(t, `${home}join`, { viewport: { width, height: 800 }, colorScheme });
    await assertFit(page);
    await page.getByLabel("Token").fill(token);
    await press(page, "Sign in");
    const [{ id }] = (await api("matches?game=skirmish")).matches;
    for (const path of ["", "?game=werewolf", "matches", "guide", "account", "bots/tester/starter", "bots/tester/broken", "nowhere", `matches/${id}`]) {
      await page.goto(home + path);
      await assertFit(page);
    }
  });
}

test("an author enters a script's contest with the guide's bot, and a match verifies under the ladder's policy", async (t) => {
  const page = await visit(t, welcomeToScript, { viewport: { width: 360, height: 800 }, colorScheme: "dark" });
  await page.getByLabel("Name").fill("Tester");
  await press(page, "Sign up");
  await page.locator("code.token").waitFor();
  await page.goto(`${ofScript}guide`);
  await assertFit(page);
  const bot = await page.locator("pre", { hasText: "random.choice" }).textContent();
  await page.goto(`${ofScript}account`);
  await page.getByLabel("File", { exact: true }).setInputFiles({ name: "any.py", mimeType: "text/plain", buffer: Buffer.from(bot) });
  await press(page, "Upload");
  await page.getByText("Admitted.").waitFor({ timeout: 120_000 });
  while ((await (await fetch(`${ofScript}api/standings/liars-dice`)).json()).counted < 2) await page.waitForTimeout(50);
  await page.goto(ofScript);
  await assertFit(page);
  await page.getByRole("link", { name: "tester/any@1" }).first().click();
  await page.getByRole("link", { name: /^Match\s\d/ }).first().click();
  const { status, seats } = await verdictOn(page);
  assert.deepEqual([status, seats.length], ["verified", 3]);
  await drawn(page);
  await assertFit(page);
});
