// The browsers in which a verdict must be the same.

import { homedir } from "node:os";
import { join } from "node:path";
import puppeteer from "puppeteer-core";
import { visit } from "./support.js";

const FIREFOX = process.env.FIREFOX ?? join(homedir(), ".cache/gyoji/firefox/bin/FirefoxApp/firefox");

async function inFirefox(t, url) {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: FIREFOX, timeout: 120_000 });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(url);
  return page;
}

/** Each opens a page, which has `evaluate`. */
export const BROWSERS = { Chromium: visit, Firefox: inFirefox };
