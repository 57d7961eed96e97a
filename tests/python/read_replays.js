// Opens an HTML file in Chromium, with no network, and prints what became of the replays in it.

import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const page = await browser.newPage({ offline: true, viewport: { width: 800, height: 900 } });
const [faults, replays] = [[], []];
page.on("pageerror", (error) => faults.push(error.message));
page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
page.on("request", (request) => request.url().startsWith("http") && faults.push(request.url()));
await page.goto(pathToFileURL(process.argv[2]).href);
for (const element of await page.locator("iframe").elementHandles()) {
  await element.scrollIntoViewIfNeeded();
  const frame = await element.contentFrame();
  await frame.locator("gyoji-replay[status] .tools").first().waitFor();
  // The frame grows to fit, so that nothing scrolls within it.
  await frame.waitForFunction(() => Math.abs(document.documentElement.getBoundingClientRect().height - innerHeight) <= 1);
  const seen = await frame.evaluate(() => {
    const replay = document.querySelector("gyoji-replay");
    return {
      verdict: replay.verdict,
      text: replay.shadowRoot.textContent,
      turn: replay.getAttribute("turn"),
      theme: replay.getAttribute("theme"),
      offersEmbed: replay.shadowRoot.querySelector(".tools .embed").checkVisibility(),
      origin: window.origin,
    };
  });
  replays.push(seen);
}
console.log(JSON.stringify({ faults, replays, text: await page.innerText("body") }));
await browser.close();
