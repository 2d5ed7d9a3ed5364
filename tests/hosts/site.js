// Serves a project's folder, and reads what its pages report.
import { serve } from "./server.js";

export const POLICY = { "content-security-policy": "script-src 'self' 'wasm-unsafe-eval'" };

/** Serves a folder until the test ends, and gives its origin. */
export async function serveFolder(t, folder, headers = {}) {
  const { origin, close } = await serve(folder, {}, headers);
  t.after(close);
  return origin;
}

/** Opens a page and gives the JSON that it logs. Rejects if it throws or a script does not load. */
export async function reportOf(browser, url) {
  const page = await browser.newPage();
  const report = new Promise((resolve, reject) => {
    page.on("console", (message) => message.type() === "log" && resolve(message.text()));
    // Firefox lists what a policy blocks among the errors, even where the page catches it.
    page.on("pageerror", (error) => {
      if (!error.message.startsWith("Content-Security-Policy")) reject(error);
    });
    page.on("response", (response) => {
      if (response.status() === 404 && response.url().endsWith(".js"))
        reject(new Error(`${response.url()} is missing`));
    });
    AbortSignal.timeout(60_000).onabort = () => reject(new Error(`${url} reported nothing`));
  });
  try {
    const [text] = await Promise.all([report, page.goto(url)]);
    return JSON.parse(text);
  } finally {
    await page.close();
  }
}

/** Goes first in a page whose report is read by `recordOf`. */
export const RECORDER = '<!doctype html><script src="/src/record.js"></script>';

/** `reportOf` for WebKit, whose driver has no events. */
export async function recordOf(browser, url) {
  const page = await browser.newPage();
  try {
    await page.goto(url);
    const { text, error } = await page.waitForFunction(() => globalThis.outcome);
    if (error) throw new Error(error);
    return JSON.parse(text);
  } finally {
    await page.close();
  }
}

export const pageWith = (script, importMap) => `<!doctype html>
${importMap ? `<script type="importmap">${JSON.stringify(importMap)}</script>` : ""}
<script type="module" src="${script}"></script>`;
