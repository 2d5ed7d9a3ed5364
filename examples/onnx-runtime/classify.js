// Sorts words into topics with an ONNX Runtime model. ndgather reads the model's input from the
// GloVe file, only the rows needed, and gathers from the model's output tensors as they are:
//   npm ci --prefix examples/onnx-runtime
//   node examples/onnx-runtime/classify.js violin otter
import { readFileSync } from "node:fs";
import { take, takeAlongAxis } from "ndgather";
import { openTable } from "ndgather/files";
import { InferenceSession, Tensor } from "onnxruntime-web";
import { encodeClassifier } from "./model.js";

const TOPICS = {
  animals: ["dog", "deer", "bird", "whale"],
  clothing: ["shirt", "dress", "shoes", "hat"],
  food: ["bread", "soup", "cheese", "fruit"],
  medicine: ["doctor", "disease", "surgery", "drug"],
  music: ["song", "piano", "orchestra", "jazz"],
  sport: ["football", "tennis", "athlete", "tournament"],
  transport: ["car", "train", "ship", "airplane"],
  weather: ["rain", "snow", "wind", "storm"],
};
const TOPICS_SHOWN = 2;
const SAMPLE = ["violin", "otter", "noodles", "blizzard", "ambulance", "sweater", "hockey"];

const vocabulary = readFileSync(new URL("../glove/words.txt", import.meta.url), "utf8")
  .trim()
  .split(/\r?\n/);
/** @param {string[]} words */
const idsOf = (words) => words.map((word) => vocabulary.indexOf(word));

const asked = process.argv.slice(2).map((word) => word.trim().toLowerCase());
const words = asked.length > 0 ? asked : SAMPLE;
const unknown = words.filter((word) => !vocabulary.includes(word));
if (unknown.length > 0) {
  console.error(`not among the ${vocabulary.length} words in the table: ${unknown.join(", ")}`);
  process.exit(1);
}

const table = await openTable(new URL("../glove/vectors.safetensors", import.meta.url), {
  name: "vectors",
  scales: "scales",
});
const topicVectors = await table.embeddingBag(Object.values(TOPICS).map(idsOf));
const rows = await table.embedding(idsOf(words));
table.close();

const session = await InferenceSession.create(encodeClassifier(topicVectors, TOPICS_SHOWN));
const { cosines, best } = await session.run({ inputs_embeds: new Tensor(rows.data, rows.shape) });

// Both are ONNX Runtime's own tensors, and `best` holds int64 indices.
const scores = takeAlongAxis(cosines, best).toArray();
const names = take(Object.keys(TOPICS), best).toArray();
await session.release();

for (const [row, word] of words.entries()) {
  /** @type {(name: string, i: number) => string} */
  const scored = (name, i) => `${scores[row][i].toFixed(2)} ${name.padEnd(10)}`;
  console.log([word.padEnd(14), ...names[row].map(scored)].join(" ").trimEnd());
}
