// Drives WebKit, Safari's engine, by W3C WebDriver. Puppeteer cannot, so this has a few of its methods.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import which from "which";

const TIMEOUT_MS = 60_000;
/** WebDriver's codes for the keys that type no character. */
const KEYS = {
  Backspace: "\uE003",
  Tab: "\uE004",
  Enter: "\uE007",
  Shift: "\uE008",
  Control: "\uE009",
  ArrowLeft: "\uE012",
  ArrowUp: "\uE013",
  ArrowRight: "\uE014",
  ArrowDown: "\uE015",
};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** The first truthy value that `probe` gives. */
async function until(probe, awaited, timeout = TIMEOUT_MS) {
  for (const end = Date.now() + timeout; Date.now() < end; await pause(50)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`WebKit waited ${timeout} ms for ${awaited}`);
}

/** Starts the driver on a display of its own. */
async function startDriver() {
  for (const command of ["WebKitWebDriver", "xvfb-run", "xauth"]) {
    if (!which.sync(command, { nothrow: true }))
      throw new Error(`Install webkit2gtk-driver, xvfb and xauth: PATH has no ${command}`);
  }
  const [port, folder] = [await freePort(), mkdtempSync(join(tmpdir(), "ndgather-webkit-"))];
  const env = { ...process.env, TMPDIR: folder, XDG_CACHE_HOME: folder, XDG_DATA_HOME: folder };
  // In a process group, so that one signal ends the display, the driver and the browser.
  const options = { env, detached: true, stdio: "ignore" };
  const child = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], options);
  function stop() {
    process.off("exit", stop);
    if (child.exitCode === null) process.kill(-child.pid);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
  process.on("exit", stop);

  async function send(method, path, body) {
    const init = { method, body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, init);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }
  return { send, stop };
}

/** @typedef {(path: string, body: object) => Promise<any>} Post Sends to the session. */

/** @param {Post} post */
function keyboardOf(post) {
  const act = (actions) => post("/actions", { actions: [{ type: "key", id: "keys", actions }] });
  const move = (type, key) => ({ type, value: KEYS[key] ?? key });
  const stroke = (key) => [move("keyDown", key), move("keyUp", key)];
  return {
    down: (key) => act([move("keyDown", key)]),
    up: (key) => act([move("keyUp", key)]),
    press: (key) => act(stroke(key)),
    type: (text) => act([...text].flatMap(stroke)),
  };
}

/** @param {Post} post */
function pageOf(post) {
  const goto = (url) => post("/url", { url });

  /** Awaits a function in the page. Its arguments and result travel as JSON. */
  async function evaluate(action, ...args) {
    const script = `const done = arguments[1];
      (async () => JSON.stringify({ value: await (${action})(...JSON.parse(arguments[0])) }))()
        .then(done, (error) => done(JSON.stringify({ error: String(error) })));`;
    const reply = await post("/execute/async", { script, args: [JSON.stringify(args)] });
    const { value, error } = JSON.parse(reply);
    if (error !== undefined) throw new Error(error);
    return value;
  }

  /** Evaluates a function until its result is truthy, and gives that result itself. */
  const waitForFunction = (action, { timeout } = {}, ...args) =>
    until(() => evaluate(action, ...args), action, timeout);

  const onFound =
    (find) =>
    (selector, action, ...args) =>
      evaluate(
        `(selector, ...args) => (${action})((${find})(selector), ...args)`,
        selector,
        ...args,
      );
  const $eval = onFound((selector) => document.querySelector(selector));
  const $$eval = onFound((selector) => [...document.querySelectorAll(selector)]);

  /** Takes plain CSS, and gives no handle. */
  async function waitForSelector(selector, { visible = false, timeout } = {}) {
    const isThere = (node, visible) => node !== null && (!visible || node.checkVisibility());
    await until(() => $eval(selector, isThere, visible), selector, timeout);
  }

  async function click(selector) {
    const [id] = Object.values(await post("/element", { using: "css selector", value: selector }));
    await post(`/element/${id}/click`, {});
  }

  /**
   * The window is never narrower than its toolbar, 447 px, so a phone is a frame in an empty page
   * of the same origin. Later calls reach into the frame, until the next navigation.
   */
  async function gotoInFrame(url, { width, height }) {
    await goto(new URL("/no-such-page", url).href);
    const embed = (src, width, height) =>
      new Promise((onload) => {
        const frame = document.createElement("iframe");
        document.body.replaceChildren(Object.assign(frame, { src, width, height, onload }));
      });
    await evaluate(embed, url, width, height);
    await post("/frame", { id: 0 });
  }

  return {
    goto,
    gotoInFrame,
    reload: () => post("/refresh", {}),
    goBack: () => post("/back", {}),
    evaluate,
    $eval,
    $$eval,
    waitForFunction,
    waitForSelector,
    click,
    focus: (selector) => $eval(selector, (node) => node.focus()),
    keyboard: keyboardOf(post),
    close: () => goto("about:blank"),
  };
}

/**
 * A browser with one window, so with one page at a time.
 * @param {{ timeout?: number }} [options] The milliseconds that one `evaluate` may take.
 */
export async function launchWebKit({ timeout = TIMEOUT_MS } = {}) {
  const { send, stop } = await startDriver();
  try {
    await until(() => send("GET", "/status").catch(() => null), "its driver");
    const { sessionId, capabilities } = await send("POST", "/session", { capabilities: {} });
    const session = `/session/${sessionId}`;
    const post = (path, body) => send("POST", session + path, body);
    await post("/timeouts", { script: timeout });
    return {
      version: async () => `WebKitGTK/${capabilities.browserVersion}`,
      newPage: async () => pageOf(post),
      close: () => send("DELETE", session).finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}
