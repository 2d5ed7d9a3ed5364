// Draws one result. Text only ever goes in as text, never as markup.
import { runsOf } from "./spelling.js";

/**
 * @import { Passage } from "./lines.js"
 * @import { Query } from "./search.js"
 */

/** @type {(tag: string, properties: object) => HTMLElement} */
const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** @type {(result: { passage: Passage, score: number }, query: Query) => HTMLElement} */
export function resultItem({ passage, score }, { terms, hasMeaning }) {
  const runs = runsOf(passage.text, terms).map(({ text, isTerm }) =>
    isTerm ? create("mark", { textContent: text }) : text,
  );
  const text = create("span", { className: "passage" });
  text.append(passage.startsLine ? "" : "…", ...runs, passage.endsLine ? "" : "…");

  const item = document.createElement("li");
  item.append(
    create("span", { className: "note", textContent: `Line ${passage.lineNumber}` }),
    text,
  );
  if (hasMeaning) item.append(create("data", { value: score, textContent: score.toFixed(2) }));
  return item;
}
