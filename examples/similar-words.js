// Prints the words nearest to each word given, by the cosine of their GloVe vectors:
//   node examples/similar-words.js kitten
import { readFileSync } from "node:fs";
import { embedding, take } from "ndgather";
import { openTable } from "ndgather/files";

const NEIGHBOURS = 8;

const words = readFileSync(new URL("glove/words.txt", import.meta.url), "utf8")
  .trim()
  .split(/\r?\n/);
const file = await openTable(new URL("glove/vectors.safetensors", import.meta.url), {
  name: "vectors",
  scales: "scales",
});
const table = await file.load();
file.close();
const vectors = embedding(table, [...words.keys()]).data;
table.dispose();

/** @param {number} id */
const vectorOf = (id) => vectors.subarray(id * file.shape[1], (id + 1) * file.shape[1]);

/** @type {(a: Float32Array, b: Float32Array) => number} */
function cosine(a, b) {
  let [dot, squaresOfA, squaresOfB] = [0, 0, 0];
  for (let i = 0; i < a.length; i++) {
    dot += a[i] * b[i];
    squaresOfA += a[i] * a[i];
    squaresOfB += b[i] * b[i];
  }
  return dot / Math.sqrt(squaresOfA * squaresOfB);
}

const asked = process.argv.slice(2).map((word) => word.trim().toLowerCase());
if (asked.length === 0) {
  console.error("usage: node examples/similar-words.js WORD...");
  process.exitCode = 2;
}
for (const word of asked) {
  const id = words.indexOf(word);
  if (id < 0) {
    console.error(`${JSON.stringify(word)} is not among the ${words.length} words in the table`);
    process.exitCode = 1;
    continue;
  }
  const cosines = Float32Array.from(words, (_, row) => cosine(vectorOf(id), vectorOf(row)));
  const ranked = [...words.keys()].sort((a, b) => cosines[b] - cosines[a]);
  const nearest = ranked.filter((row) => row !== id).slice(0, NEIGHBOURS);
  const scores = take(cosines, nearest).data;
  console.log(word);
  take(words, nearest).data.forEach((name, i) => console.log(`  ${scores[i].toFixed(3)}  ${name}`));
}
