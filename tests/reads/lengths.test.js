// Every length and width around the sizes at which the code changes course.
import assert from "node:assert/strict";
import { test } from "node:test";
import { allocate, compress, gatherElements, gatherND, index, put, take, upload } from "ndgather";
import { countBlocks, testMethodsTaken } from "../support/methods.js";
import * as reference from "../support/reference.js";
import {
  INDEX_DTYPES,
  MODES,
  assertMatches,
  fillFor,
  guardedOut,
  noise,
  owning,
  range,
  seeded,
  tensor,
  widthOf,
} from "../support/tensors.js";

const { FILLED, resolve } = reference;
const [BLOCK, INBOX_BYTES, TILE_BYTES, SLAB_BYTES] = [1024, 4096, 64 << 10, 8 << 20];
const around = (...sizes) => sizes.flatMap((size) => [size - 1, size, size + 1]);

/** Checks a call with plain and resident inputs, into a fresh, plain and resident result. */
function onEveryRoute(operation, x, indices, options, expected) {
  const { fillValue } = fillFor(x.dtype);
  for (const resident of [false, true]) {
    owning((owned) => {
      const inputs = [x, indices].map((each) =>
        resident ? owned[owned.push(upload(each)) - 1] : each,
      );
      for (const place of [null, "plain", "resident"]) {
        const guarded = place && guardedOut(expected.shape, x.dtype, place, owned);
        assertMatches(
          () => operation(...inputs, { ...options, fillValue, out: guarded?.out }),
          x,
          expected,
        );
        guarded?.checkSentinels();
      }
    });
  }
}

/** Takes `count` random entries on the middle axis of `[outer, length, inner]`. */
function checkTake({ outer = 1, length, inner = 1, count, dtype = "uint8", type = "int32", mode }) {
  const random = seeded(count + inner);
  const strays = mode !== undefined && mode !== "raise" && mode !== "fast";
  const indices = tensor(
    type,
    range(count, () => (strays ? random(3 * length) - length : random(length))),
  );
  const positions = Array.from(indices.data, (index) => resolve(index, length, { mode }));
  const sources = range(outer * count * inner, (i) => {
    const position = positions[Math.floor(i / inner) % count];
    const row = Math.floor(i / inner / count);
    return position === null ? FILLED : (row * length + position) * inner + (i % inner);
  });
  const x = noise([outer, length, inner], dtype);
  onEveryRoute(take, x, indices, { axis: 1, mode }, { shape: [outer, count, inner], sources });
}

test("a long list of indices whose first one outside the axis comes late", () => {
  const [length, count] = [37, 3 * BLOCK + 25];
  const x = noise([length], "float32");
  for (const type of ["int8", "int32", "int64"]) {
    for (const mode of MODES.filter((each) => each !== "fast")) {
      for (const at of [BLOCK - 1, BLOCK, 2 * BLOCK + 500, 3 * BLOCK + 15, count - 1]) {
        const values = range(count, (i) => (i * 7) % length).with(at, at % 2 ? length : -2);
        const indices = tensor(type, values);
        const expected = reference.take(
          [length],
          { shape: [count], values: [...indices.data] },
          { mode },
        );
        if (expected.culprit) assertMatches(() => take(x, indices, { mode }), x, expected);
        else onEveryRoute(take, x, indices, { mode }, expected);
      }
    }
  }
});

test("every index type and mode, at every count around a vector and a block", () => {
  for (const type of INDEX_DTYPES) {
    for (const mode of MODES) {
      for (const count of [...range(19), ...around(BLOCK), BLOCK + 9]) {
        checkTake({ length: 37, count, dtype: "float32", type, mode });
      }
    }
  }
});

test("every row width, with and without fills", () => {
  for (const inner of [...range(70, (i) => i + 1), ...around(128, 160, 256, 512, 1024, 3072)]) {
    for (const mode of ["raise", "fill"]) {
      checkTake({ length: 9, inner, count: 23, mode });
      // So few of these rows are read that the host moves them.
      checkTake({ length: Math.ceil(60000 / inner), inner, count: 11, mode });
    }
  }
  // The host reads ahead in a table that is too large to stage.
  for (const mode of ["raise", "fill"]) checkTake({ length: 2e6, inner: 5, count: 8300, mode });
});

test("every element width, at every count around the unrolled loops", () => {
  for (const dtype of ["uint8", "int16", "float32", "float64", "complex128"]) {
    for (const count of range(50)) checkTake({ length: 300, count, dtype });
  }
});

test("short axes under many outer rows", () => {
  for (const dtype of ["uint8", "int16", "float32"]) {
    for (const length of [1, 2, 3, 4, 5, 8, 16, 17]) {
      for (const count of [1, 2, 3, 4, 7, 16, 17]) {
        for (const outer of [5, 67, 200])
          checkTake({ outer, length, count, dtype, mode: outer === 67 ? "fill" : "wrap" });
      }
    }
  }
});

test("small tables", () => {
  for (const length of [1, 2, ...around(16, 32, 64, 128, 256)]) {
    for (const type of ["uint8", "int8", "int32"]) {
      for (const mode of ["wrap", "clip", "fill"])
        checkTake({ length, count: 8192 + 1021 + length, type, mode });
    }
    for (const dtype of ["uint8", "int16", "float32"])
      checkTake({ length, count: 2100, type: "uint8", dtype });
  }
});

test("enough bytes for a table of pairs, after some that need only its start", () => {
  for (const [type, length, mode] of [
    ["uint8", 256],
    ["uint8", 200, "fill"],
    ["int8", 128, "raise"],
  ]) {
    const random = seeded();
    const values = range(2 ** 17 + BLOCK + 5, (i) => random(i < 3 * BLOCK ? 16 : 256));
    const [x, indices] = [noise([length], "uint8"), tensor(type, values)];
    const expected = reference.take(
      [length],
      { shape: indices.shape, values: [...indices.data] },
      { mode },
    );
    // Another table's pairs must not last into the next call.
    take(x.data.toReversed(), indices, { mode });
    onEveryRoute(take, x, indices, { mode }, expected);
  }
});

test("an index that is just outside is found at every place in a group that is picked", () => {
  for (const dtype of ["float32", "float64"]) {
    const x = noise([5, 7], dtype);
    for (let at = 16; at < 32; at++) {
      const inside = range(48, (i) => i % 5);
      const refuses = (operation, indices, index) =>
        assert.throws(() => operation(x, indices), { name: "IndexError", index });
      refuses(take, Int32Array.from(inside).with(at, 35), 35);
      refuses(take, BigInt64Array.from(inside, BigInt).with(at, 2n ** 32n), 2n ** 32n);
      const data = Int32Array.from(inside.flatMap((index) => [index, index]));
      refuses(gatherND, { data: data.with(2 * at, 5), shape: [48, 2] }, 5);
      refuses(gatherND, { data: data.with(2 * at + 1, 7), shape: [48, 2] }, 7);
    }
  }
});

test("indices that lie as far apart as pairs do are not read as pairs", () => {
  const x = { data: Int32Array.from(range(35)), shape: [5, 7] };
  const data = Int32Array.from(range(200, (i) => (i * i) % 5));
  const everyOther = (offset) => ({ data, shape: [48], strides: [2], offset });
  const wanted = (gap) => Int32Array.from(range(48, (i) => 7 * data[2 * i] + data[2 * i + gap]));
  for (const gap of [0, 1, 3, 99]) {
    assert.deepEqual(index(x, [everyOther(0), everyOther(gap)]).data, wanted(gap));
    assert.deepEqual(gatherND(x, { data, shape: [48, 2], strides: [2, gap] }).data, wanted(gap));
  }
});

test("a plain table past the slab is staged in borrowed memory, which is given back", () => {
  const before = countBlocks();
  for (const length of [SLAB_BYTES / 4 + 1, 8 * 2 ** 20]) {
    const x = new Int32Array(length).map((_, i) => ~i);
    const random = seeded();
    const indices = new Int32Array(length / 4).map(() => random(length)).with(0, length - 1);
    assert.deepEqual(
      take(x, indices).data,
      indices.map((index) => ~index),
    );
    assert.deepEqual(
      take(x, indices, { dtype: "float32" }).data,
      Float32Array.from(indices, (index) => ~index),
    );
    assert.throws(() => take(x, indices.with(-1, length)), { name: "IndexError" });
    const expected = x.slice();
    for (const index of indices) expected[index]++;
    assert.deepEqual(put(x, indices, 1, { reduce: "sum" }), expected);
  }
  assert.equal(countBlocks(), before);
});

test("a byte that a small table refuses is found, at either end of the valid ones", () => {
  const x = noise([100], "uint8");
  for (const [type, index] of [
    ["uint8", 100],
    ["uint8", 255],
    ["int8", 100],
    ["int8", -101],
  ]) {
    const indices = tensor(
      type,
      range(9000, (i) => (i === 5000 ? index : type === "int8" ? (i % 200) - 100 : i % 100)),
    );
    assertMatches(() => take(x, indices), x, {
      culprit: { index, position: [5000], axis: 0, size: 100 },
    });
  }
});

test("short steps, forwards and backwards, at every length around the swizzles' batches", () => {
  for (const dtype of ["uint8", "int16", "float32", "float64"]) {
    for (const step of [-3, -2, -1, 2, 3, 5]) {
      for (const count of [...range(24, (i) => 62 + i), ...around(144, 160, 300)]) {
        const length = (count - 1) * Math.abs(step) + 1;
        const sources = range(count, (i) => (step < 0 ? length - 1 : 0) + i * step);
        const sliced = (x, _, { out }) => index(x, [`::${step}`], { out });
        onEveryRoute(sliced, noise([length], dtype), [0], {}, { shape: [count], sources });
      }
    }
  }
});

test("the host and the module agree at every count around the most that the host copies", () => {
  for (const dtype of ["uint8", "int16", "float32", "float64"]) {
    const x = noise([2, 5, 3], dtype);
    for (const count of [...range(10), ...around(32, 64)]) {
      const values = range(count, (i) => ((i * 7) % 4) - 2);
      for (const options of [
        { mode: "wrap" },
        { axis: 0, mode: "clip" },
        { axis: -2, mode: "reflect" },
      ]) {
        const expected = reference.take(x.shape, { shape: [count], values }, options);
        for (const indices of [values, tensor("int64", values).data, tensor("int8", values)]) {
          assertMatches(() => take(x, indices, options), x, expected);
          owning((owned) => {
            const [table, out] = [upload(x), allocate(expected.shape, dtype)];
            owned.push(table, out);
            assertMatches(() => take(table, indices, { ...options, out }), x, expected);
          });
        }
      }
    }
  }
});

test("indices, data and results around the inbox and a tile", () => {
  for (const [type, dtype] of [
    ["int32", "float32"],
    ["int64", "uint8"],
    ["uint8", "float64"],
  ]) {
    for (const bytes of [INBOX_BYTES, TILE_BYTES]) {
      for (const count of around(bytes / widthOf(type), bytes / widthOf(dtype))) {
        checkTake({ length: 100, count, dtype, type, mode: "fill" });
      }
      for (const length of around(bytes / widthOf(dtype))) {
        checkTake({ outer: 3, length, count: 900, dtype });
      }
    }
  }
  for (const outer of around(64, 128))
    checkTake({ outer, length: 256, count: 70, dtype: "float32" });
});

test("data around the largest slab that is staged", () => {
  for (const length of around(SLAB_BYTES / 16)) {
    const x = {
      data: new Float64Array(2 * length).map((_, i) => i),
      shape: [length],
      dtype: "complex128",
    };
    const sources = range(100000, (i) => length - 1 - ((i * 7919) % length));
    assertMatches(() => take(x, Int32Array.from(sources)), x, { shape: [100000], sources });
  }
});

test("elements and tuples over several tiles", () => {
  const random = seeded();
  for (const [rows, columns] of [
    [3, 9001],
    [9001, 3],
    [130, 130],
  ]) {
    const x = noise([rows, columns], "float32");
    const shape = [rows, columns];
    for (const axis of [0, 1]) {
      const values = range(rows * columns, () => random(shape[axis]));
      const sources = values.map((v, i) =>
        axis === 0 ? v * columns + (i % columns) : i - (i % columns) + v,
      );
      onEveryRoute(gatherElements, x, tensor("int64", values, shape), { axis }, { shape, sources });
    }
    for (const type of ["int16", "int32", "int64"]) {
      const sources = range(9003, () => random(rows * columns));
      const pairs = sources.flatMap((source) => [Math.floor(source / columns), source % columns]);
      onEveryRoute(gatherND, x, tensor(type, pairs, [9003, 2]), {}, { shape: [9003], sources });
    }
  }
});

test("masks of every length around a vector, a block and a tile, for every width", () => {
  const random = seeded();
  const masked = (x, mask, { out }) => compress(x, mask, { axis: 0, out });
  for (const width of [1, 2, 3, 4, 8, 16]) {
    for (const length of [...range(40), ...around(BLOCK, TILE_BYTES / 8, TILE_BYTES)]) {
      const density = 1 + (length % 4);
      const mask = tensor(
        "uint8",
        range(length, () => (random(4) < density ? 1 + random(255) : 0)),
      );
      const sources = range(length * width).filter((i) => mask.data[Math.floor(i / width)]);
      const expected = { shape: [sources.length / width, width], sources };
      onEveryRoute(masked, noise([length, width], "uint8"), mask, {}, expected);
    }
  }
});

test("a refused index is found at every place in a block and a tile", () => {
  const x = noise([50], "int32");
  for (const type of ["int8", "int32", "uint32", "int64"]) {
    for (const at of [...range(18), ...around(BLOCK, TILE_BYTES / 8, TILE_BYTES / 4), 20002]) {
      const indices = tensor(
        type,
        range(20003, (i) => (i < at ? 49 : i === at ? 50 : 51)),
      );
      const culprit = { index: indices.data[at], position: [at], axis: 0, size: 50 };
      assertMatches(() => take(x, indices), x, { culprit });
    }
  }
});

test("a short last block does not fill beyond itself", () => {
  const indices = tensor(
    "int32",
    range(9, (i) => (i % 8 ? 1 : 5)),
  );
  for (const outer of range(70, (i) => 113 + i)) {
    const sources = range(outer * 9, (i) =>
      indices.data[i % 9] > 1 ? FILLED : 2 * Math.floor(i / 9) + 1,
    );
    onEveryRoute(
      take,
      noise([outer, 2], "complex128"),
      indices,
      { axis: 1, mode: "fill" },
      { shape: [outer, 9], sources },
    );
  }
});

testMethodsTaken(/^(host_copy|route|borrowed|kernel)/);
