// The operations, written to be read: one output element at a time, with bigint indices.
//
// Data is only a shape. Indices are `{ shape, values }`, row-major. Each function gives
// `{ shape, sources }`, where a source is the row-major position in the data that the element comes
// from, or FILLED; or else `{ culprit }`, with the fields of the IndexError.

export const FILLED = -1;

export const sizeOf = (shape) => shape.reduce((size, length) => size * length, 1);

export function unravel(position, shape) {
  return shape.map((length, axis) => Math.floor(position / sizeOf(shape.slice(axis + 1))) % length);
}

export const ravel = (at, shape) => at.reduce((position, c, axis) => position * shape[axis] + c, 0);

export const coordinatesIn = (shape) =>
  Array.from({ length: sizeOf(shape) }, (_, position) => unravel(position, shape));

const modulo = (a, b) => ((a % b) + b) % b;

/** The position that an index reads on an axis; null for a fill; undefined for an error. */
export function resolve(index, length, { mode = "raise", fromEnd }, window = 1) {
  const n = BigInt(length - window + 1);
  fromEnd ??= mode !== "clip" && mode !== "reflect";
  const i = fromEnd && index < 0 ? BigInt(index) + BigInt(length) : BigInt(index);
  if (i >= 0 && i < n) return Number(i);
  if (mode === "fill") return null;
  if (mode === "raise" || n === 0n) return undefined;
  if (mode === "wrap") return Number(modulo(i, n));
  if (mode === "clip") return i < 0 ? 0 : Number(n - 1n);
  if (mode === "fast") throw new Error("the reference leaves `fast` outside the axis undefined");
  if (n === 1n) return 0;
  const phase = modulo(i, 2n * (n - 1n));
  return Number(phase < n ? phase : 2n * (n - 1n) - phase);
}

/** The first refused index. `axisAt` gives the axis that the index at some coordinates is for. */
export function findCulprit(shape, indices, options, axisAt, windows = []) {
  for (const [i, position] of coordinatesIn(indices.shape).entries()) {
    const axis = axisAt(position);
    const [index, size] = [indices.values[i], shape[axis]];
    if (resolve(index, size, options, windows[axis]) === undefined) {
      return { culprit: { index, position, axis, size } };
    }
  }
}

/** Reads a tensor at coordinates that it is broadcast to. */
export function valueAt({ shape, values }, at) {
  const own = at.slice(at.length - shape.length).map((c, axis) => (shape[axis] === 1 ? 0 : c));
  return values[ravel(own, shape)];
}

/** `sourceAt` maps the result's coordinates to the data's, in which null stands for a fill. */
export function tabulate(dataShape, shape, sourceAt) {
  const sources = coordinatesIn(shape).map((at) => {
    const source = sourceAt(at);
    return source.includes(null) ? FILLED : ravel(source, dataShape);
  });
  return { shape, sources };
}

export function take(shape, indices, options) {
  if (options.axis === undefined) return take([sizeOf(shape)], indices, { ...options, axis: 0 });
  const axis = modulo(options.axis, shape.length);
  const batch = options.batchDims ?? 0;
  const picked = indices.shape.slice(batch);
  const result = [...shape.slice(0, axis), ...picked, ...shape.slice(axis + 1)];
  return (
    findCulprit(shape, indices, options, () => axis) ??
    tabulate(shape, result, (at) => {
      const end = axis + picked.length;
      const index = valueAt(indices, [...at.slice(0, batch), ...at.slice(axis, end)]);
      return [...at.slice(0, axis), resolve(index, shape[axis], options), ...at.slice(end)];
    })
  );
}

function elements(shape, indices, options, axis, result) {
  return (
    findCulprit(shape, indices, options, () => axis) ??
    tabulate(shape, result, (at) =>
      at.map((c, a) => {
        if (a === axis) return resolve(valueAt(indices, at), shape[axis], options);
        return shape[a] === 1 ? 0 : c;
      }),
    )
  );
}

export function takeAlongAxis(shape, indices, options) {
  const axis = modulo(options.axis ?? -1, shape.length);
  const result = indices.shape.map((size, a) => (a !== axis && size === 1 ? shape[a] : size));
  return elements(shape, indices, options, axis, result);
}

export function gatherElements(shape, indices, options) {
  return elements(shape, indices, options, modulo(options.axis ?? 0, shape.length), indices.shape);
}

export function gatherND(shape, indices, options) {
  const batch = options.batchDims ?? 0;
  const outer = indices.shape.slice(0, -1);
  const length = indices.shape.at(-1);
  return (
    findCulprit(shape, indices, options, (at) => batch + at.at(-1)) ??
    tabulate(shape, [...outer, ...shape.slice(batch + length)], (at) => {
      const tuple = Array.from({ length }, (_, c) =>
        resolve(valueAt(indices, [...at.slice(0, outer.length), c]), shape[batch + c], options),
      );
      return [...at.slice(0, batch), ...tuple, ...at.slice(outer.length)];
    })
  );
}

export function compress(shape, mask, options) {
  if (options.axis === undefined) return compress([sizeOf(shape)], mask, { axis: 0 });
  const axis = modulo(options.axis, shape.length);
  const kept = mask.values.flatMap((value, i) => (value ? [i] : []));
  const index = kept.find((i) => i >= shape[axis]);
  if (index !== undefined)
    return { culprit: { index, position: [index], axis, size: shape[axis] } };
  return take(shape, { shape: [kept.length], values: kept }, { axis });
}

export function asStrided(dataShape, { shape, strides, offset, mode, fromEnd = false }) {
  const values = coordinatesIn(shape).map((at) =>
    at.reduce((sum, c, a) => sum + c * strides[a], offset),
  );
  return take(dataShape, { shape, values }, { mode, fromEnd });
}

export function gatherSlices(shape, starts, options) {
  const { offsetDims, startIndexMap, sliceSizes, indexVectorDim: vector } = options;
  const { operandBatchingDims: batching, startIndicesBatchingDims: partners } = options;
  const rule = {
    mode: options.mode === "fast" ? "clip" : options.mode,
    fromEnd: options.fromEnd ?? false,
  };
  const dropped = [...options.collapsedSliceDims, ...batching];
  const windowAxes = [...shape.keys()].filter((axis) => !dropped.includes(axis));
  const result = starts.shape.toSpliced(vector, 1);
  for (const [i, dim] of offsetDims.entries()) result.splice(dim, 0, sliceSizes[windowAxes[i]]);
  return (
    findCulprit(shape, starts, rule, (at) => startIndexMap[at[vector] ?? 0], sliceSizes) ??
    tabulate(shape, result, (at) => {
      const batch = at.filter((_, dim) => !offsetDims.includes(dim));
      const startAt = (c) => (vector < starts.shape.length ? batch.toSpliced(vector, 0, c) : batch);
      return shape.map((length, axis) => {
        if (batching.includes(axis)) return startAt(0)[partners[batching.indexOf(axis)]];
        const c = startIndexMap.indexOf(axis);
        const start =
          c < 0 ? 0 : resolve(valueAt(starts, startAt(c)), length, rule, sliceSizes[axis]);
        return start === null ? null : start + (at[offsetDims[windowAxes.indexOf(axis)]] ?? 0);
      });
    })
  );
}

/** The positions of a Python slice. */
function slicePositions(text, length) {
  const [start, stop, step = 1] = text.split(":").map((part) => (part ? Number(part) : undefined));
  const [from, to] = [start, stop].map((end) => (end < 0 ? end + length : end));
  const all = [...Array(length).keys()];
  const passed =
    step > 0
      ? all.filter((p) => p >= (from ?? 0) && p < (to ?? length))
      : all.filter((p) => p <= (from ?? length) && p > (to ?? -1)).reverse();
  return passed.filter((_, i) => i % step === 0);
}

/** An item is a slice, "...", null, indices, or `{ shape, values, isMask: true }`. */
export function index(shape, items, options) {
  const axesOf = (item) =>
    item === null || item === "..." ? 0 : item.isMask ? item.shape.length : 1;
  const spare = items.reduce((left, item) => left - axesOf(item), shape.length);
  // The result's axes that one item owns, and for each axis of the data, how to find its coordinate.
  const [owned, finders, groupShapes] = [[], [], []];
  const addSlice = (text) => {
    const positions = slicePositions(text, shape[finders.length]);
    const place = owned.push(positions.length) - 1;
    finders.push((own) => positions[own[place]]);
  };
  let groupAt;
  for (const item of items.includes("...") ? items : [...items, "..."]) {
    const axis = finders.length;
    if (item?.values) groupAt ??= owned.length;
    if (item === null) owned.push(1);
    else if (item === "...") for (let i = 0; i < spare; i++) addSlice(":");
    else if (!item.values) addSlice(item);
    else if (item.isMask) {
      const values = coordinatesIn(item.shape).filter((_, i) => item.values[i]);
      const trues = { shape: [values.length], values };
      groupShapes.push(trues.shape);
      finders.push(...item.shape.map((_, a) => (_, group) => valueAt(trues, group)[a]));
    } else {
      const failure = findCulprit(shape, item, options, () => axis);
      if (failure) return failure;
      groupShapes.push(item.shape);
      finders.push((_, group) => resolve(valueAt(item, group), shape[axis], options));
    }
  }
  const rank = Math.max(0, ...groupShapes.map((each) => each.length));
  const group = Array.from(
    { length: rank },
    (_, a) => groupShapes.map((each) => each.at(a - rank) ?? 1).find((size) => size !== 1) ?? 1,
  );
  const separated = /pb+p/.test(items.map((item) => (item?.values ? "p" : "b")).join(""));
  const first = separated ? 0 : (groupAt ?? 0);
  return tabulate(shape, owned.toSpliced(first, 0, ...group), (at) =>
    finders.map((find) => find(at.toSpliced(first, rank), at.slice(first, first + rank))),
  );
}
