// Connects the search to the page. Text only ever goes in as text, never as markup.
import { Corpus } from "./corpus.js";
import { element } from "./elements.js";
import { linesOf } from "./lines.js";
import { loadSearch } from "./load.js";
import { rankByLoop } from "./plain-loop.js";
import { resultItem } from "./result-item.js";
import { search } from "./search.js";
import { termsOf } from "./spelling.js";
import { watchTextBox } from "./text-box.js";
import { timeEach } from "./timing.js";

/** @import { Query } from "./search.js" */

const RESULTS_SHOWN = 10;
const MORE_RESULTS = 50;
const MANY_LINES = 20_000;
const SAMPLE = "the sample";
const OWN_TEXT = "your text";

const progress = /** @type {HTMLProgressElement} */ (element("progress"));
const queryBox = /** @type {HTMLInputElement} */ (element("query"));

/** @param {number} bytes */
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
/** @param {number} count */
const lineCount = (count) => `${count.toLocaleString("en")} ${count === 1 ? "line" : "lines"}`;
/** @param {number} time */
const milliseconds = (time) => `${time.toLocaleString("en", { maximumSignificantDigits: 2 })} ms`;

/** @type {import("ndgather/files").ProgressListener} */
function showProgress({ loaded, total }) {
  progress.value = loaded / total;
  element("loaded").textContent = `${megabytes(loaded)} of ${megabytes(total)} MB`;
}

/** @param {Float32Array} wanted */
async function showTimes(wanted) {
  const { vectors } = corpus;
  const calls = [
    () => corpus.rank(wanted, RESULTS_SHOWN),
    () => rankByLoop(vectors, wanted, RESULTS_SHOWN),
  ];
  const times = await timeEach(calls, timing.signal);
  if (!times) return;
  const [library, loop] = times.map(milliseconds);
  element("times").textContent = `ndgather: ${library} · plain loop: ${loop}`;
}

/** @type {(query: Query, matchingLines: number) => string} */
function summaryOf({ terms, hasMeaning }, matchingLines) {
  if (terms.length === 0) return "Type a word or two, or pick a query above.";
  const matching = `${lineCount(matchingLines)} with your words`;
  if (!hasMeaning) return matchingLines > 0 ? `Found ${matching}` : "No line has your words.";
  const ranked = `Ranked ${lineCount(corpus.lineCount)}`;
  return matchingLines > 0 ? `${ranked}, starting with ${matching}` : ranked;
}

function showResults(count = RESULTS_SHOWN) {
  timing.abort();
  timing = new AbortController();
  const vector = new Float32Array(encoder.columns);
  const [{ ids }] = encoder.encode([queryBox.value], vector);
  const query = { terms: termsOf(queryBox.value, vocabulary), vector, hasMeaning: ids.length > 0 };
  const { results, matchingLines, hasMore } = search(corpus, query, count);
  const unknown = query.terms.filter(({ isUnknown }) => isUnknown).map(({ folded }) => folded);

  element("summary").textContent = summaryOf(query, matchingLines);
  element("times").textContent = query.hasMeaning ? "Timing…" : "";
  element("unknown").textContent = `Looked for by spelling only: ${unknown.join(", ")}`;
  element("unknown").hidden = unknown.length === 0;
  element("results").replaceChildren(...results.map((result) => resultItem(result, query)));
  element("more").hidden = !hasMore;
  if (query.hasMeaning) showTimes(vector);
}

/** The query goes after the address's #, where it outlives a reload and is sent to no server. */
function useQuery() {
  showResults();
  history.replaceState(null, "", `#${new URLSearchParams({ q: queryBox.value })}`);
}

function restoreQuery() {
  queryBox.value = new URLSearchParams(location.hash.slice(1)).get("q") ?? queryBox.defaultValue;
}

/**
 * Makes this text the corpus. The last one answers until it is ready.
 * @param {string} text
 * @param {string} name
 */
async function useText(text, name) {
  encoding.abort();
  encoding = new AbortController();
  const status = element("corpus");
  const lines = linesOf(text);
  const size = lineCount(lines.length);
  const encoded = await Corpus.encode(lines, encoder, {
    signal: encoding.signal,
    onProgress: (done) => (status.textContent = `Reading ${size}: ${Math.floor(100 * done)}%`),
  }).catch((error) => {
    if (!(error instanceof RangeError)) throw error;
    status.textContent = `This browser has no room for ${size}. The results are still from the text before.`;
  });
  if (!encoded) return;
  corpus?.dispose();
  corpus = encoded;
  const { unknownLines } = corpus;
  const source = `Searching ${size} of ${name}`;
  status.textContent = unknownLines ? `${source}, ${unknownLines} with no known word` : source;
  element("reset").hidden = name === SAMPLE;
  element("enlarge").hidden = name !== SAMPLE;
  element("own").hidden = name === OWN_TEXT || !hasOwnText();
  showResults();
}

const hasOwnText = () => /\S/.test(ownText());
const useSample = () => useText(sentences.join("\n"), SAMPLE);
const useOwnText = () => (hasOwnText() ? useText(ownText(), OWN_TEXT) : useSample());

/** Joins each sentence to the next, then each to the next but one, and so on. */
function usePairs() {
  const { length } = sentences;
  const pairs = Array.from({ length: MANY_LINES }, (_, i) => {
    const gap = 1 + Math.floor(i / length);
    return `${sentences[i % length]} ${sentences[(i + gap) % length]}`;
  });
  return useText(pairs.join("\n"), "paired sample sentences");
}

element("awaited").textContent = "Loading the meanings of 40,000 words";
const { vocabulary, encoder, sentences } = await loadSearch(showProgress);
/** @type {Corpus} */
let corpus;
let encoding = new AbortController();
let timing = new AbortController();
const ownText = watchTextBox(useOwnText);
restoreQuery();
// The sample is quick to read, and answers while a long text that was kept is read again.
await useSample();
if (hasOwnText()) useOwnText();

element("reset").addEventListener("click", useSample);
element("own").addEventListener("click", useOwnText);
element("enlarge").addEventListener("click", usePairs);
element("more").addEventListener("click", () =>
  showResults(element("results").childElementCount + MORE_RESULTS),
);
queryBox.addEventListener("input", useQuery);
addEventListener("hashchange", () => {
  restoreQuery();
  showResults();
});
for (const suggestion of element("suggestions").querySelectorAll("button")) {
  suggestion.addEventListener("click", () => {
    queryBox.value = suggestion.innerText;
    useQuery();
  });
}
element("loading").hidden = true;
element("search").hidden = false;
