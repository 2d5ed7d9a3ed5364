// Calls that move a few hundred bytes, as a decode loop makes them, against the loop that each
// replaces. They share one thread, as they do in such a program. It runs on any host.

import { assign, index, put, take, takeEach, upload } from "../../../js/index.js";
import { formatRatio, formatTime } from "../format.js";
import { floats, halves, seededRandom } from "../inputs.js";
import { appendPosition } from "../jobs/loop.js";
import { findDifference } from "../reference.js";
import { timeInterleaved } from "../timing.js";

const random = seededRandom();
const POSITION = 256;

function readPosition({ data, shape: [texts, heads, length, size] }, position) {
  const out = new Uint16Array(texts * heads * size);
  for (let head = 0; head < texts * heads; head++) {
    const from = (head * length + position) * size;
    out.set(data.subarray(from, from + size), head * size);
  }
  return out;
}

function pickRows({ data, shape: [rows] }, ids, out) {
  const width = data.length / rows;
  for (let i = 0; i < ids.length; i++) {
    const id = ids[i];
    if (!(id >= 0 && id < rows)) throw new RangeError(`no row ${id}`);
    out.set(data.subarray(id * width, (id + 1) * width), i * width);
  }
  return out;
}

// Each case gives the rival's call and ours. Both return an array that holds their work.

function appending(write) {
  const [theirs, values] = [halves([4, 2, 512, 64])(random), halves([4, 2, 1, 64])(random)];
  const ours = { ...theirs, data: theirs.data.slice() };
  return [
    () => (appendPosition(theirs, POSITION, values.data), theirs.data),
    () => write(ours, values).data,
  ];
}

function reading() {
  const cache = halves([4, 2, 512, 64])(random);
  return [() => readPosition(cache, POSITION), () => index(cache, [":", ":", "256:257"]).data];
}

function reordering() {
  const newCaches = () => Array.from({ length: 20 }, () => floats([4, 2, 32, 64])(random));
  const [caches, theirs, out] = [newCaches(), newCaches(), newCaches()];
  const beams = Int32Array.of(1, 1, 3, 0);
  return [
    () => caches.map((cache, i) => pickRows(cache, beams, theirs[i].data)).at(-1),
    () => takeEach(caches, beams, { out }).at(-1).data,
  ];
}

/** Each call gets the next of some ids, as tokens come. */
function withTokens(count, limit, call) {
  const ids = Array.from({ length: 1024 }, () =>
    Int32Array.from({ length: count }, () => random(limit)),
  );
  return call.map((each) => {
    let next = 0;
    return () => each(ids[next++ & 1023]);
  });
}

function tokenRow() {
  const plain = floats([30522, 384])(random);
  const [table, theirs, out] = [upload(plain), new Float32Array(384), new Float32Array(384)];
  return withTokens(1, 30522, [
    (ids) => pickRows(plain, ids, theirs),
    (ids) => take(table, ids, { axis: 0, out }).data,
  ]);
}

function speltOut(options, fields) {
  const x = floats([64, 16])(random);
  const [spelt, theirs, ours] = [{ ...x, ...fields }, new Float32Array(32), new Float32Array(32)];
  const [plainOptions, speltOptions] = [
    { axis: 0, out: theirs },
    { axis: 0, out: ours, ...options },
  ];
  return withTokens(2, 64, [
    (ids) => take(x, ids, plainOptions).data,
    (ids) => take(spelt, ids, speltOptions).data,
  ]);
}

const CASES = {
  "A position of a cache, by put": () =>
    appending((cache, values) => put(cache, [POSITION], values, { axis: 2 })),
  "The same, by assign": () =>
    appending((cache, values) => assign(cache, [":", ":", "256:257"], values)),
  "The same, read by index": reading,
  "The beams of 20 caches, by takeEach": reordering,
  "A token's row, into a reused array": tokenRow,
  "fromEnd: true, against the plain take": () => speltOut({ fromEnd: true }),
  "Row-major strides, against the plain take": () => speltOut({}, { strides: [16, 1] }),
};

export async function run(isWanted) {
  const table = [["Call", "Time", "Ratio"]];
  for (const name of Object.keys(CASES).filter(isWanted ?? Boolean)) {
    const calls = CASES[name]();
    const difference = findDifference(calls[1](), calls[0]());
    if (difference) throw new Error(`${name}: ${difference}`);
    const [theirs, ours] = await timeInterleaved(
      calls.map((run) => ({ run })),
      3,
    );
    table.push([name, formatTime(ours.medianMs), formatRatio(theirs.medianMs / ours.medianMs)]);
  }
  return table;
}
