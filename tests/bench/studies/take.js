// A take on the middle axis of `[outer, length, width]` bytes, and the loops that one would write.

import { integers, seededRandom } from "../inputs.js";

const POSITION = {
  raise: "if (p < 0) p += n; if (p < 0 || p >= n) throw new RangeError();",
  fast: "if (p < 0) p += n;",
  wrap: "if (p < 0 || p >= n) { p %= n; if (p < 0) p += n; }",
  clip: "p = p < 0 ? 0 : p >= n ? n - 1 : p;",
  fill: "if (p < 0) p += n; if (p < 0 || p >= n) { for (let k = 0; k < inner; k++) out[to++] = 0; continue; }",
  reflect: "p = Math.abs(p); if (p >= n) { p %= 2 * n - 2; if (p >= n) p = 2 * n - 2 - p; }",
};
const READ_TWO_WORDS =
  "let p = words[2 * i]; if (words[2 * i + 1] !== p >> 31) throw new RangeError();";
const COPIES = [
  "for (let k = 0; k < inner; k++) out[to++] = x[from + k];",
  "out.set(x.subarray(from, from + inner), to); to += inner;",
];

/** Compiles a loop for one case alone, so that it is monomorphic and its sizes are constants. */
export const compile = (parameters, body) =>
  // The random comment keeps the engine from sharing this code with an equal case.
  new Function(parameters, `${body} // ${Math.random()}`);

/** Statements that set `p` to the position that `indices[i]` reads, on an axis of `n`. */
export const readPosition = (type, mode) =>
  `${type.endsWith("64") ? READ_TWO_WORDS : "let p = indices[i];"} ${POSITION[mode]}`;

function compileLoop({ outer, length, type, mode }, inner, copy) {
  const body = `
    const n = ${length}, inner = ${inner};
    const words = new Int32Array(indices.buffer, 0, indices.byteLength >> 2);
    out ??= new x.constructor(${outer} * indices.length * inner);
    for (let row = 0, to = 0; row < ${outer}; row++) {
      for (let i = 0; i < indices.length; i++) {
        ${readPosition(type, mode)}
        const from = (row * n + p) * inner;
        ${inner === 1 ? "out[to++] = x[from];" : copy}
      }
    }
    return out;`;
  return compile("x, shape, indices, out", body);
}

// The corners of a cell's two triangles, as steps down and across.
const CORNERS = [
  [0, 0],
  [1, 0],
  [0, 1],
  [0, 1],
  [1, 0],
  [1, 1],
];

function gridCorner(i, length) {
  const [down, across] = CORNERS[i % 6];
  return (Math.floor(i / 6) + down * Math.round(Math.sqrt(length)) + across) % length;
}

export const ORDERS = {
  random: (data) => data,
  sorted: (data) => data.sort(),
  repeated: (data) => data.map((_, i) => data[i >> 6]),
  consecutive: (data, length) => data.map((_, i) => i % length),
  grid: (data, length) => data.map((_, i) => gridCorner(i, length)),
  // Half of these lie within one period outside the axis.
  outside: (data, length) => data.map((index) => 2 * index - (length >> 1)),
  far: (data) => data.map((index) => index * 1001 - 77777),
};

const DEFAULTS = {
  outer: 1,
  length: 4096,
  width: 4,
  type: "int32",
  mode: "raise",
  order: "random",
};

/** Gives `{ x, indices, options }`. Without `count`, the result is about 1 MB. */
export function makeTake(given) {
  const spec = { ...DEFAULTS, ...given };
  const { outer, length, width, type, mode, order } = spec;
  const count = spec.count ?? Math.ceil(2 ** 20 / Math.max(width, 4) / outer);
  const Class = [Int32Array, Uint16Array, Uint8Array].find(
    (each) => width % each.BYTES_PER_ELEMENT === 0,
  );
  const inner = width / Class.BYTES_PER_ELEMENT;
  const data = new Class(outer * length * inner);
  for (let i = 0; i < data.length; i++) data[i] = Math.imul(i, 0x9e3779b1) >> 8;
  const drawn = integers(type, [count], length)(seededRandom()).data;
  return {
    x: { data, shape: [outer, length, inner] },
    indices: ORDERS[order](drawn, length),
    options: { axis: 1, mode },
  };
}

/** The loops that might be fastest for what `makeTake(given)` gave, called as those of loops.js. */
export function compileLoops(given, { shape: [, , inner] }) {
  const spec = { ...DEFAULTS, ...given };
  return COPIES.slice(0, inner < 16 ? 1 : 2).map((copy) => compileLoop(spec, inner, copy));
}

/** Runs `body(keep)`, and disposes of the resident tensors that it passed to `keep`. */
export async function keeping(body) {
  const kept = [];
  try {
    return await body((tensor) => kept[kept.push(tensor) - 1]);
  } finally {
    for (const tensor of kept) tensor.dispose();
  }
}
