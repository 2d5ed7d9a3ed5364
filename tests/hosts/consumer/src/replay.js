// Replays every fixture, in a page or as a Worker. Entries load by URL: a Worker has no import map.
import { FRAMEWORKS, replay } from "../fixtures/replay.js";

const ROOT = "/node_modules/ndgather/";
const fetchText = async (url) => (await fetch(url)).text();

const { exports } = JSON.parse(await fetchText(`${ROOT}package.json`));
const modules = {};
const loadEntry = (name) =>
  (modules[name] ??= import(ROOT + exports[name ? `./${name}` : "."].default));

const outcomes = {};
for (const name of FRAMEWORKS)
  outcomes[name] = await replay(await fetchText(`/fixtures/${name}.jsonl`), loadEntry);

const report = globalThis.document ? console.log : postMessage;
report(JSON.stringify(outcomes));
