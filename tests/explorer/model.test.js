// The explorer's one-line calls, menus and comparisons, without a browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { compare } from "../../examples/explorer/model/agreement.js";
import { attempt } from "../../examples/explorer/model/attempt.js";
import { withCall } from "../../examples/explorer/model/edit.js";
import { FUNCTIONS, MODES, functionNamed } from "../../examples/explorer/model/functions.js";
import { TooLarge } from "../../examples/explorer/model/limits.js";
import { modeTable } from "../../examples/explorer/model/modes.js";
import { printCall } from "../../examples/explorer/model/print.js";
import { sceneOf } from "../../examples/explorer/model/scene.js";
import { sentenceFor } from "../../examples/explorer/model/sentence.js";
import { parseShape } from "../../examples/explorer/model/shape-field.js";
import { parseCall as parseOn } from "../../examples/explorer/model/snippet/run.js";
import { ParseError } from "../../examples/explorer/model/snippet/tokens.js";
import { switchFunction } from "../../examples/explorer/model/switch.js";
import { SNIPPETS } from "../oracles/snippets.js";
import { check } from "../support/arbitraries.js";

const parseCall = (text, shape = [3, 4]) => parseOn(text, shape);
const sceneFor = ({ call, shape }) => sceneOf(parseCall(call, parseShape(shape)));
const answerTo = (state) => {
  const { result, refusal } = sceneFor(state);
  return result?.values.join(" ") ?? refusal.name;
};
/** The text after choosing a function from the menu. */
function switched(text, fn, shape) {
  const call = parseCall(text, shape);
  return withCall(text, call, switchFunction(call, fn));
}

test("Python's and JavaScript's spellings are read alike", () => {
  for (const [canonical, ...spellings] of [
    [
      "np.take(x, [0, -1], axis=1)",
      "numpy.take(x, (0, −1), 1)",
      "np.take(x, [0, -1n,], { axis: 1 });",
      "np.take(indices=np.array([0, -1], dtype=np.int64), a=x, axis=(1))",
    ],
    [
      'jnp.take(x, 0, mode="clip")',
      "jax.numpy.take(x, 0, mode=“clip”, axis=None)",
      "jax.take(x, 0, {'mode': ‘clip’})",
    ],
    ["torch.gather(x, 1, [[0]])", "torch.gather(x, dim=1, index=torch.tensor([[0]]))"],
    ["take(x, [0], { batchDims: 0, fromEnd: true })", "take(x, [0], batch_dims=0, from_end=True)"],
    [
      "x[..., None, 1::-1, [True]]",
      "x[…, np.newaxis, 1:None:-1, (true,)]",
      'index(x, ["...", null, "1::-1", [true]])',
    ],
    ["x[0, 1]", "x[(0, 1)]", "x[0, 1] # it's one", "x[0, 1]; // one"],
    ["torch.gather(x, 1, [[0, 2]])", "x.gather(1, torch.tensor([[0,2]]))"],
    ["torch.index_select(x, 0, [0, 1])", "x.index_select(dim=0, index=torch.arange(2))"],
    ["np.take(x, [3, 1], axis=1)", "x.take(np.arange(3, 0, -2), axis=1)"],
    ["x[[0, 1]]", "x[(0, 1),]"],
  ]) {
    for (const text of [canonical, ...spellings])
      assert.equal(printCall(parseCall(text)), canonical);
  }
  for (const text of ["2,3", "(2, 3,)", "[2, 3]", "2×3", "2 x 3", "torch.Size([2,3])"])
    assert.deepEqual(parseShape(text), [2, 3]);
  assert.deepEqual(parseShape("()"), []);
});

test("an error points at the offending token", () => {
  for (const [text, token, message, parse = parseCall] of [
    ["x[0 1]", "1", /Expected a comma or \]/],
    ["x[np.arange(9999)]", "np.arange(9999)", /up to 4096/],
    ["x[0,", "", /the text ends/],
    ["x[1.5:]", "1.5", /whole number/],
    ["np.gather(x, 0)", "np.gather", /Try torch\.gather/],
    ["constructor(x)", "constructor", /not a function/],
    ["take(x, idx)", "idx", /no value/],
    ["take(x, [0], dim=1)", "dim", /no argument dim/],
    ["take(x, [0], { __proto__: 1 })", "__proto__", /no argument/],
    ["take(x, [0], 1)", "1", /unnamed/],
    ["take(x, { data: 0 })", "{ data: 0 }", /without braces/],
    ["take(None, [0])", "None", /Write the data here/],
    ["torch.gather(x, 1)", ")", /also needs index/],
    ["take(x, 0, mode='clip)", "'", /not closed/],
    [`x${"[".repeat(50)}`, "[", /nest only/],
    [`x[${" ".repeat(4998)}]`, "]", /longer than/],
    ["2, -3", "-", /A size/, parseShape],
    ["1, 2, 3, 4, 5", "5", /up to 4 axes/, parseShape],
  ]) {
    const error = attempt(() => parse(text));
    assert.match(error.message, message);
    assert.equal(text.slice(error.start, error.end), token);
  }
});

test("any text gives a picture or a clean error", () => {
  const pieces = [
    "",
    ..."[](){},:=x-07'",
    "-9",
    "1.5",
    "[]",
    "None",
    "True",
    "...",
    "axis=",
    '"a"',
    "1e99",
  ];
  const samples = [
    ...FUNCTIONS.map((fn) => switched("x[:]", fn)),
    ...SNIPPETS.map(({ text }) => text),
  ];
  const mutated = fc
    .tuple(fc.constantFrom(...samples), fc.noBias(fc.nat()), fc.constantFrom(...pieces), fc.nat(1))
    .map(([text, at, piece, cut]) => {
      const parts = text.match(/\w+|[^]/g);
      return parts.toSpliced(at % parts.length, cut, piece).join("");
    });
  const texts = fc.oneof(fc.string({ unit: "binary" }), { weight: 9, arbitrary: mutated });
  const shapes = fc.constantFrom([3, 4], [3, 4], [5], [2, 3, 4], [], [0, 2]);
  const property = fc.property(texts, shapes, (text, shape) => {
    for (const read of [attempt(() => parseShape(text)), attempt(() => parseCall(text, shape))]) {
      if (read instanceof Error)
        assert.ok(read instanceof ParseError && read.end <= text.length, read);
    }
    const call = attempt(() => parseCall(text, shape));
    if (call instanceof Error) return;
    compare(call);
    const scene = attempt(() => sceneOf(call));
    if (scene instanceof TooLarge) return;
    // The library's messages start with the operation.
    if (scene instanceof Error) return assert.match(scene.message, /^[\w.]+: /);
    if (!scene.result) return;
    const again = sceneOf(parseCall(withCall(text, call, call), shape));
    assert.deepEqual(again.result.values, scene.result.values);
    for (const cell of call.fn.writes ? [] : scene.result.values.keys()) {
      assert.doesNotMatch(
        sentenceFor(scene.result, scene.operands, cell),
        /\[.*(NaN|undefined).*\]/,
      );
    }
  });
  check(property, 1000);
});

test("every function starts from a working call, on any shape that has elements", () => {
  for (const shape of [[3, 4], [5], [1], [], [1, 1], [2, 3, 4], [2, 1, 3, 2], [13, 14]]) {
    for (const fn of FUNCTIONS) {
      const text = switched("x[...]", fn, shape);
      const call = parseCall(text, shape);
      assert.equal(call.fn, fn, text);
      assert.ok(sceneOf(call).result.values.length, text);
    }
  }
});

test("the starter of torch.gather has different rows", () => {
  const { index } = parseCall(switched("x[...]", functionNamed("torch.gather"))).args;
  assert.equal(new Set(index.map(String)).size, 3);
});

test("a sentence gives the arithmetic", () => {
  for (const [call, cell, sentence] of [
    ["take(x, [0, -1], axis=1)", 1, "out[0, 1] = x[0, indices[1]] = x[0, -1 → 2] = 12"],
    ["take(x, [-1])", 0, "out[0] = x.flat[indices[0]] = x.flat[-1 → 5] = 15"],
    ["jnp.take(x, [7], axis=1)", 1, "out[1, 0] = x[1, indices[0]] = x[1, 7] = NaN, the fill value"],
    [
      "jnp.take(x, [7], fill_value=-1)",
      0,
      "out[0] = x.flat[indices[0]] = x.flat[7] = -1, the fill value",
    ],
    ["x[:, [2, 0]]", 0, "out[0, 0] = x[0, index[0]] = x[0, 2] = 12"],
    ["x[[False, True]]", 0, "out[0, 0] = x[1, 0] = 13, since mask[1] is true"],
    ["x[::-1, 1:]", 0, "out[0, 0] = x[1, 1] = 14"],
    ["torch.as_strided(x, [2], [3], 1)", 1, "out[1] = x.flat[1 + 1×3] = x.flat[4] = 14"],
  ]) {
    const { result, operands } = sceneFor({ call, shape: "2, 3" });
    assert.equal(sentenceFor(result, operands, cell), sentence);
  }
});

test("what a framework leaves open is undefined, not our value", () => {
  for (const [call, answer] of [
    ["relax.take(x, [-1, 1, 3])", "undefined 11 undefined"],
    ['take(x, [-1, -4], mode="fast")', "12 undefined"],
    ['take(x, [-1], mode="fast", fromEnd=False)', "undefined"],
    ["torchMlir.index_hacked_twin(x, [[-1, 3]])", "12 undefined"],
    ["topi.gather_nd(x, [[2, -1, 3]])", "12 undefined undefined"],
    ["relax.scatter_elements(x, [-1], [7])", "10 11 7"],
    ["relax.scatter_nd(x, [[-1]], [7])", "undefined undefined undefined"],
    ["torchMlir.index_select(x, 0, [4, -1])", "11 undefined"],
    ["torchMlir.as_strided(x, [2], [5], storage_offset=-1)", "undefined 11"],
    ['jnp.take_along_axis(x, [1, 3], mode="promise_in_bounds")', "11 undefined"],
  ]) {
    assert.equal(answerTo({ call, shape: "3" }), answer);
  }
});

test("a refusal names its cell, and large tensors are refused", () => {
  assert.deepEqual(sceneFor({ call: "x[[0, 5], [0, 5]]", shape: "9, 2" }).culprit, {
    operand: 1,
    cell: 1,
  });
  for (const [call, shape] of [
    ["x[0]", "100, 100"],
    ["x[:, -9999999999]", "0, 999999999"],
    ["torch.as_strided(x, [1000, 1000], [0, 0])", "3"],
  ]) {
    assert.throws(() => sceneFor({ call, shape }), TooLarge);
  }
});

const summary = (call, shape) => {
  const { groups, lacking } = compare(parseCall(call, shape));
  const names = (members) => members.map(({ framework }) => framework).join(" ");
  return [
    ...groups.map(({ kind, answer, members }) => `${answer || kind}: ${names(members)}`),
    lacking,
  ];
};
const rowOf = (framework, call, shape = [3, 4]) =>
  compare(parseCall(call, shape))
    .groups.flatMap(({ members }) => members)
    .find((each) => each.framework === framework);

test("frameworks are grouped by answer", () => {
  assert.deepEqual(summary('take(x, [-1], mode="clip")', [3]), [
    "[10]: ndgather NumPy TVM JAX",
    "error: PyTorch TensorFlow",
    "[12]: ONNX WebNN",
    [],
  ]);
  assert.deepEqual(summary("gatherND(x, [[-1]])", [3]), [
    "[12]: ndgather NumPy PyTorch ONNX JAX WebNN",
    "[undefined]: TVM",
    "error: TensorFlow",
    [],
  ]);
});

test("a reduced loss is compared by its terms", () => {
  const call = "F.nll_loss(x, [2, -100, 0])";
  assert.deepEqual(summary(call, [3, 4]).slice(0, 2), [
    "[-12, 0, -18]: ndgather PyTorch",
    "error: ONNX",
  ]);
  assert.equal(compare(parseCall(call, [3, 4])).groups[0].reduction, "mean");
  assert.match(rowOf("PyTorch", "F.nll_loss(x, [0, 0, 0], reduction='max')").error, /reduction/);
  const { lines } = sceneFor({ call: "F.nll_loss(x, [7, -100, 0])", shape: "3, 4" });
  assert.deepEqual([...lines[0].paths.values()], ["error", "skip", 0]);
});

test("what is too large to draw is still compared", () => {
  const { groups } = compare(parseCall("torch.gather(x, 1, [[0, 1]])", [32, 1000]));
  assert.deepEqual(
    groups.map(({ kind, shape }) => shape ?? kind),
    [[1, 2], [32, 2], "error"],
  );
  assert.match(summary("x[0]", [32, 1000])[0], /^\[10, 11, .{50,80}…: ndgather NumPy/);
  for (const [size, shape] of [
    [1000, [1000, 1000]],
    [9999, undefined],
  ]) {
    const [group] = compare(parseCall("x[:]", [size, size])).groups;
    assert.deepEqual([group.kind, group.shape], ["large", shape]);
  }
});

test("the marked mode follows the call's own rule", () => {
  for (const [call, mode, landing] of [
    ["relax.take(x, -1, axis=1)", "fast", "undefined"],
    ["torch.gather(x, 1, [[0, -1]])", "raise", "error"],
    ["torch.gather(x, 1, [[0]])", "raise", "error"],
    ["webnn.gather(x, [0], axis=1)", "clip", 3],
    ['jnp.take_along_axis(x, [[0]], mode="promise_in_bounds")', "fast", "undefined"],
  ]) {
    const scene = sceneFor({ call, shape: "3, 4" });
    const { marked, rows } = modeTable(scene.lines[0], scene);
    const { landings } = rows.find(({ index }) => index === -1);
    assert.deepEqual([marked, landings[MODES.indexOf(mode)]], [mode, landing], call);
  }
});

test("only ndgather's errors have its classes and its advice", () => {
  assert.match(rowOf("ndgather", "x[:, 7]").error, /^IndexError.*choose a mode/);
  assert.match(rowOf("NumPy", "x[:, 7]").error, /^index: index 7 .* -4 to 3$/);
});

test("a subscript is put as a take, and a gatherND as a subscript", () => {
  for (const call of ["x[:, 7]", "x[..., 7]"]) {
    assert.deepEqual(summary(call, [3, 4]), [
      "error: ndgather NumPy PyTorch ONNX TensorFlow",
      "[undefined, undefined, undefined]: TVM",
      "[13, 17, 21]: JAX WebNN",
      [],
    ]);
  }
  for (const call of ["x[1:, 0]", "x[None, 0]", "x[:, :, 0]", "x[[True, False, True]]"]) {
    assert.equal(rowOf("ONNX", call), undefined);
  }
  assert.equal(rowOf("NumPy", "gatherND(x, [[0, 1], [2, 3]])").code, "x[[0, 2], [1, 3]]");
  assert.equal(rowOf("NumPy", "gatherND(x, [[0], [1], [2]], batchDims=1)"), undefined);
});

test("another operation keeps the indices, even where it refuses one", () => {
  for (const [text, name, expected] of [
    ["take(x, [[2, 0]], axis=1)", "torch.gather", "torch.gather(x, 1, [[2, 0]])"],
    ["take(x, [2, -1], axis=1)", "index", "x[:, [2, -1]]"],
    ["x[:, [2, -1]]", "np.take", "np.take(x, [2, -1], axis=1)"],
    ["x[:, -1]", "tf.gather", "tf.gather(x, -1, axis=1)"],
    ["x[:, -1]", "torch.gather", "torch.gather(x, 1, [[-1], [-1], [-1]])"],
    ["take(x, [2, -1, 0], axis=1)", "gatherND", "gatherND(x, [[0, 2], [1, -1], [2, 0]])"],
    ["x[[True, False, True]]", "compress", "compress(x, [true, false, true], { axis: 0 })"],
    ["x.gather(1, [[2, 0]])", "torch.scatter", "torch.scatter(x, 1, [[2, 0]], [[100, 200]])"],
    ["x[[0, 0]] += 1", "np.add.at", "np.add.at(x, ([0, 0],), 1)"],
    ["x[[0, 0]] = 1", "index", "x[[0, 0]]"],
  ]) {
    assert.equal(switched(text, functionNamed(name)), expected);
  }
});

test("ndgather's line has the result of a WebNN or JAX call", () => {
  for (const call of [
    "webnn.gather(x, [7, -1])",
    "jnp.take(x, [7, -1], axis=0)",
    "jnp.index(x, [7])",
  ]) {
    const [group] = compare(parseCall(call)).groups;
    const frameworks = group.members.map(({ framework }) => framework);
    assert.ok(
      frameworks.includes("ndgather") && frameworks.includes(parseCall(call).fn.framework),
      call,
    );
  }
});

test("frameworks disagree on writes", () => {
  assert.deepEqual(summary("x[[0, 0]] += 1", [2]).slice(0, 2), [
    "[12, 11]: ndgather JAX",
    "[11, 11]: NumPy PyTorch",
  ]);
  assert.deepEqual(summary("x[[0, 7]] = 1", [2]).slice(0, 3), [
    "error: ndgather NumPy PyTorch ONNX TensorFlow",
    "[undefined, undefined]: TVM",
    "[1, 11]: JAX",
  ]);
  assert.match(rowOf("PyTorch", "x[[0, 0]] = [1, 2]", [2]).caveat, /does not promise/);
  assert.equal(rowOf("NumPy", "x[[0, 0]] = [1, 2]", [2]).caveat, undefined);
});

test("the picture and its errors have the user's names, and no others that the user has", () => {
  const setUp = "i = np.array([0, 1])\nj = np.array([1, 9])\nv = [5, 6]\nmask = index = 0\n";
  for (const [step, names, error] of [
    ["x[j, i]", "j i", / at j\[1\] /],
    ["x[i[:, None], j] = v", "i[:, None] j v", / at j\[1\] /],
    ["x[i, [0, 9]]", "i index2", / at index2\[1\] /],
    ["np.take(x, j, axis=0)", "j", / at j\[1\] /],
    ["x[j + 1]", "index_", / at index_\[1\] /],
    ["x[x > 12] = 0", "mask_ values"],
  ]) {
    const { operands, written } = sceneOf(parseCall(setUp + step));
    assert.equal(
      [...operands, written ?? []]
        .flat()
        .map(({ name }) => name)
        .join(" "),
      names,
    );
    if (error) assert.match(rowOf("NumPy", setUp + step).error, error);
  }
});

test("a value is repeated, and a subscript made into coordinates, for those that need it", () => {
  const everyone = "ndgather NumPy PyTorch ONNX TVM JAX TensorFlow WebNN";
  for (const [call, answer] of [
    ["x.scatter_(1, torch.tensor([[1], [0]]), 1.0)", "[[10, 1], [1, 13]]"],
    [
      "x.scatter(1, torch.tensor([[1], [0]]), torch.tensor([[1., 2], [3, 4]]))",
      "[[10, 1], [3, 13]]",
    ],
    ["x[[1]] = 5", "[[10, 11], [5, 5]]"],
    ["x[[0, 1], [1, 0]]", "[11, 12]"],
  ]) {
    assert.deepEqual(summary(call, [2, 2]), [`${answer}: ${everyone}`, []], call);
  }
  assert.equal(
    rowOf("ONNX", "x[[0, 1], [1, -1]]").code,
    "op.GatherND(x, np.array([[0, 1], [1, -1]]))",
  );
});

test("a translation that fails is no refusal of the framework's", () => {
  assert.equal(rowOf("PyTorch", "take(x, [[0]], { axis: 1 })").code, "x[:, [[0]]]");
  assert.equal(rowOf("ONNX", "x[[0]] = [1, 2]"), undefined);
});

test("the row of the user's framework is marked", () => {
  for (const [call, framework] of [
    ["x[0]", "NumPy"],
    ["take(x, 0)", "ndgather"],
    ["x.gather(0, [[0]])", "PyTorch"],
  ]) {
    const members = compare(parseCall(call)).groups.flatMap((group) => group.members);
    assert.deepEqual(
      members.filter(({ isOwn }) => isOwn).map((each) => each.framework),
      [framework],
    );
  }
});

test("a write keeps its values in another function", () => {
  const setUp = "i = torch.tensor([0, 2])\nv = torch.tensor([[1., 2], [3, 4]])\n";
  for (const [step, name, expected] of [
    ["x[i] += v", "torch.scatter_add", "torch.scatter_add(x, 0, [[0, 0], [2, 2]], v)"],
    ["x[i] += v", "torch.index_add", "torch.index_add(x, 0, i, v)"],
    ["x[i] = 7", "onnx.ScatterND", "onnx.ScatterND(x, [[0], [2]], [[7, 7], [7, 7]])"],
    ["x[i] += v", "onnx.ScatterND", 'onnx.ScatterND(x, [[0], [2]], v, reduction="add")'],
  ]) {
    assert.equal(switched(setUp + step, functionNamed(name), [3, 2]), setUp + expected);
  }
});
