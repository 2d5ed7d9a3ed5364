// Prints the words nearest to each word given, by the cosine of their GloVe vectors:
//   node examples/similar-words.js kitten
import { readFileSync } from "node:fs";
import { take } from "ndgather";

const NEIGHBOURS = 8;

const words = readFileSync(new URL("glove/words.txt", import.meta.url), "utf8")
  .trimEnd()
  .split(/\r?\n/);
const file = readFileSync(new URL("glove/vectors.safetensors", import.meta.url));
const start = 8 + Number(file.readBigUInt64LE());
const {
  shape,
  data_offsets: [from, to],
} = JSON.parse(file.toString("utf8", 8, start)).vectors;
// A cosine ignores each row's scale, so the bytes are enough.
const table = {
  data: new Int8Array(file.buffer, file.byteOffset + start + from, to - from),
  shape,
};

/** @param {Int8Array} query */
function cosinesTo(query) {
  const length = Math.hypot(...query);
  return Float32Array.from(words, (_, row) => {
    let [dot, squares] = [0, 0];
    for (let i = 0; i < query.length; i++) {
      const value = table.data[row * query.length + i];
      dot += value * query[i];
      squares += value * value;
    }
    return dot / (length * Math.sqrt(squares));
  });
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
  const cosines = cosinesTo(take(table, id, { axis: 0 }).data);
  const ranked = [...words.keys()].sort((a, b) => cosines[b] - cosines[a]);
  const nearest = ranked.filter((row) => row !== id).slice(0, NEIGHBOURS);
  const scores = take(cosines, nearest).data;
  console.log(word);
  take(words, nearest).data.forEach((name, i) => console.log(`  ${scores[i].toFixed(3)}  ${name}`));
}
