// Drives the headless browsers that are installed on PATH.
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";
import which from "which";
import { launchWebKit } from "./webkit.js";

const BROWSERS = {
  chromium: {
    commands: ["chromium", "chromium-browser", "google-chrome"],
    browser: "chrome",
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      // Chromium refuses to start as root with its sandbox.
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  },
  firefox: {
    commands: ["firefox-esr", "firefox"],
    browser: "firefox",
    extraPrefsFirefox: { "network.dns.disabled": true },
  },
};

export const BROWSER_NAMES = [...Object.keys(BROWSERS), "webkit"];

/** @param {keyof typeof BROWSERS | "webkit"} name */
export function launchBrowser(name) {
  if (name === "webkit") return launchWebKit();
  const { commands, ...options } = BROWSERS[name];
  const executablePath = commands.map((each) => which.sync(each, { nothrow: true })).find(Boolean);
  if (!executablePath) throw new Error(`Install ${name}: PATH has none of ${commands.join(", ")}`);
  return puppeteer.launch({ ...options, executablePath });
}

/** Keeps a browser for the suite that is being described. Its tests get it from the result. */
export function browserForSuite(name) {
  let browser;
  before(async () => (browser = await launchBrowser(name)));
  after(() => browser?.close());
  return () => browser;
}

/** A new page, and a list that collects its uncaught exceptions and console errors. */
export async function watchedPage(browser) {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  return { page, errors };
}

/** What axe-core finds wrong with a page as it now stands, one line for each element. */
export async function accessibilityViolations(page) {
  await page.addScriptTag({ path: fileURLToPath(import.meta.resolve("axe-core")) });
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  return violations.flatMap(({ help, nodes }) => nodes.map(({ target }) => `${target}: ${help}`));
}
