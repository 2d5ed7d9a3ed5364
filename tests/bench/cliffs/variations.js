// Other ways to make each call, and the worst step in its time as its data grows.

import { CALLS, callAt } from "./calls.js";

const SIZE = 2 ** 18;
const [SMALLEST, LARGEST] = [2 ** 10, 2 ** 22];
const FEW_PERCENT = 1.04;

function recast(tensor, Class) {
  const data = Class.from(tensor.data ?? tensor, Class === BigInt64Array ? BigInt : undefined);
  return tensor.shape ? { data, shape: tensor.shape } : data;
}

/** The `[label, allowed multiple, yardstick, call]` of each other way to make a function's call. */
export function variationsOf(name) {
  const { indices, values, out, defaults, subscript } = CALLS[name];
  const { args, bind } = callAt(name, SIZE);
  const plain = bind(args);
  const as = (at, Class) => bind(args.with(at, recast(args[at], Class)));
  const others = [
    out && ["out", 1.3, bind(args, { out: plain() })],
    defaults && ["defaults spelt out", 1.3, bind(args, defaults)],
    subscript && ["as a subscript", 1.3, () => subscript(...args)],
    indices >= 0 && ["uint32 indices", 1.3, as(indices, Uint32Array)],
    indices >= 0 && ["int64 indices", 1.3, as(indices, BigInt64Array)],
    values >= 0 && ["float64 values", 2, as(values, Float64Array)],
    values >= 0 && ["int32 values", 2, as(values, Int32Array)],
  ];
  return others.filter(Boolean).map(([label, most, call]) => [label, most, plain, call]);
}

/** With `out` where there is one, since the cost of a fresh array has steps of the host's own. */
function callOfSize(name, n) {
  const { args, bind } = callAt(name, n);
  return CALLS[name].out ? bind(args, { out: bind(args)() }) : bind(args);
}

/** A rough time: the least of a few batches. */
function roughMs(call) {
  let [least, calls] = [Infinity, 1];
  for (let batches = 0, spent = 0; batches < 3 || spent < 10; batches++) {
    const start = performance.now();
    for (let i = 0; i < calls; i++) call();
    const elapsed = performance.now() - start;
    spent += elapsed;
    if (elapsed < 1) calls *= 2;
    else least = Math.min(least, elapsed / calls);
  }
  return least;
}

/** Finds the doubling that costs most, and halves it down to a few percent. */
export function steepestStep(name) {
  const pointAt = (n) => ({ n, ms: roughMs(callOfSize(name, n)) });
  const points = [];
  for (let n = LARGEST; n >= SMALLEST; n /= 2) points.unshift(pointAt(n));
  const rise = ([low, high]) => high.ms / low.ms;
  const steepest = (steps) => steps.sort((a, b) => rise(b) - rise(a))[0];
  let [low, high] = steepest(points.slice(1).map((point, i) => [points[i], point]));
  while (high.n / low.n > FEW_PERCENT) {
    const middle = pointAt(Math.round(Math.sqrt(low.n * high.n)));
    [low, high] = steepest([
      [low, middle],
      [middle, high],
    ]);
  }
  const label = `${high.n} elements, against ${low.n}`;
  return [label, 1.5, callOfSize(name, low.n), callOfSize(name, high.n)];
}
