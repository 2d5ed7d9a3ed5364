// Prints the words nearest to a word, or to a sum of words, by the cosine of their GloVe vectors:
//   node examples/similar-words.js king - man + woman
import { arange, embeddingBag, isIn, logicalNot, nearest, take } from "ndgather";
import { idsOrExit, openVectors, words } from "./glove/glove.js";

const asked = process.argv.slice(2).join(" ").trim().toLowerCase() || "king - man + woman";
const terms = [...asked.matchAll(/(?:([+-])\s*)?(\S[^\s+]*)/g)];
const ids = idsOrExit(terms.map(([, , word]) => word));
const weights = terms.map(([, sign]) => (sign === "-" ? -1 : 1));
const mask = logicalNot(isIn(arange(words.length), ids));

const table = await (await openVectors()).load();
const sum = embeddingBag(table, ids, { weights, reduce: "sum" }).data;
const { indices, scores } = nearest(table, sum, 8, { mask });

console.log(asked);
take(words, indices).data.forEach((word, i) =>
  console.log(`  ${scores.data[i].toFixed(3)}  ${word}`),
);
