// Connects the search to the page. Text only ever goes in as text, never as markup.
import { loadSearch } from "./load.js";

const RESULTS_SHOWN = 10;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const progress = /** @type {HTMLProgressElement} */ (element("progress"));
const query = /** @type {HTMLInputElement} */ (element("query"));

/** @param {number} bytes */
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

/** @type {import("ndgather/files").ProgressListener} */
function showProgress({ loaded, total }) {
  progress.value = loaded / total;
  element("loaded").textContent = `${megabytes(loaded)} of ${megabytes(total)} MB`;
}

/** @param {{ sentence: string, score: number }} match */
function resultItem({ sentence, score }) {
  const cosine = document.createElement("data");
  cosine.value = String(score);
  cosine.textContent = score.toFixed(2);
  const item = document.createElement("li");
  item.append(sentence, cosine);
  return item;
}

function showResults() {
  const start = performance.now();
  const { matches, unknown } = search.rank(query.value);
  const elapsed = performance.now() - start;

  element("summary").textContent = matches.length
    ? `Ranked ${matches.length} sentences in ${elapsed.toFixed(1)} ms`
    : "Type an English word or two, or pick a query above.";
  element("unknown").textContent = `Unknown words, left out: ${unknown.join(", ")}`;
  element("unknown").hidden = unknown.length === 0;
  element("results").replaceChildren(...matches.slice(0, RESULTS_SHOWN).map(resultItem));
}

const search = await loadSearch(showProgress);

query.addEventListener("input", showResults);
for (const suggestion of element("suggestions").querySelectorAll("button")) {
  suggestion.addEventListener("click", () => {
    query.value = suggestion.innerText;
    showResults();
  });
}
showResults();
element("loading").hidden = true;
element("search").hidden = false;
