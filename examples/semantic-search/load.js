// Fetches what the search needs.
import { openTable } from "ndgather/files";
import { Encoder } from "./encoder.js";
import { Vocabulary } from "./vocabulary.js";

/** @import { ProgressListener } from "ndgather/files" */

/** The sample has hundreds. What has fewer is a server's apology, or a part. */
const FEWEST_SENTENCES = 100;

/** Its message is for the visitor, and its cause for whoever runs the site. */
class LoadError extends Error {
  name = "LoadError";
}

/** @type {(what: string, cause: Error) => never} */
function fail(what, cause) {
  throw new LoadError(`The ${what} could not be loaded.`, { cause });
}

/** @param {URL} url */
async function fetchText(url) {
  // A copy in the browser's cache may be the very one that was cut short.
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`the server answered HTTP ${response.status}`);
  // text() drops a byte order mark.
  const text = await response.text();
  if (text.trim() === "") throw new Error("the file is empty");
  // A sign-in page, or a site's page for every unknown address, comes with HTTP 200.
  if (response.headers.get("content-type")?.includes("html") || /^\s*[<{]/.test(text))
    throw new Error("the server sent a web page or a message in place of the file");
  if (!text.endsWith("\n")) throw new Error("the file is cut short: its last line has no end");
  return text;
}

/** @param {string} path */
async function fetchLines(path) {
  const url = new URL(path, import.meta.url);
  const text = await fetchText(url).catch((cause) => {
    throw new Error(`${url}: ${cause.message}`, { cause });
  });
  return text.trimEnd().split(/\r?\n/);
}

async function loadSentences() {
  const sentences = await fetchLines("sentences.txt");
  if (sentences.length >= FEWEST_SENTENCES) return sentences;
  throw new Error(
    `sentences.txt should have ${FEWEST_SENTENCES} lines or more, not ${sentences.length}`,
  );
}

/** @param {ProgressListener} onProgress */
async function loadVectors(onProgress) {
  const url = new URL("../glove/vectors.safetensors", import.meta.url);
  const file = await openTable(url, { name: "vectors", scales: "scales" });
  return file.load({ onProgress }).finally(() => file.close());
}

/** @param {ProgressListener} onProgress */
export async function loadSearch(onProgress) {
  const [table, words, sentences] = await Promise.all([
    loadVectors(onProgress).catch((cause) => fail("meanings of the words", cause)),
    fetchLines("../glove/words.txt").catch((cause) => fail("list of words", cause)),
    loadSentences().catch((cause) => fail("sample text", cause)),
  ]);
  const [rows] = table.shape;
  if (words.length !== rows)
    fail("list of words", new Error(`words.txt should list ${rows} words, not ${words.length}`));
  const vocabulary = new Vocabulary(words);
  return { vocabulary, encoder: new Encoder(table, vocabulary, sentences.join("\n")), sentences };
}
