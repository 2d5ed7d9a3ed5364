// The explorer's state, links, lessons, highlights and sentences, without a browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { withArgument } from "../../examples/explorer/model/call.js";
import { FUNCTIONS, functionNamed } from "../../examples/explorer/model/functions.js";
import { LESSONS, belongsTo } from "../../examples/explorer/model/lessons.js";
import { readLink, writeLink } from "../../examples/explorer/model/link.js";
import { sentenceAt } from "../../examples/explorer/model/sentence.js";
import { sizeOf } from "../../examples/explorer/model/shape.js";
import { parseCall } from "../../examples/explorer/model/snippet/run.js";
import {
  DEFAULT_STATE,
  changeCall,
  choose,
  chooseFunction,
  readingOf,
  typeCall,
  typeIndex,
  typeShape,
} from "../../examples/explorer/model/state.js";
import { switchFunction } from "../../examples/explorer/model/switch.js";
import {
  chosenIn,
  gridsOf,
  marksOf,
  stepAfter,
  usesOf,
} from "../../examples/explorer/model/uses.js";
import { check } from "../support/arbitraries.js";

const stateOf = (call, shape = "3") => ({ call, shape, format: 2 });
const sceneFor = (call, shape) => readingOf(stateOf(call, shape)).scene;
const reopened = (state) => readLink(writeLink(state)).state;
const answerTo = (state) => {
  const { scene, error } = readingOf(state);
  return error?.name ?? scene.result.values.join(" ");
};

// Add to these, but never change one.
test("released links still open", () => {
  for (const [link, answer, rest] of [
    ["#call=x[:,+-1]&shape=3,4&v=1", "13 17 21"],
    ["#call=torch.gather(x,+1,+[[0,+2]])&shape=2,3&cell=1&v=1", "10 12", { cell: 1 }],
    [
      "#call=take(x,+[-1,+7],+%7B+mode:+%22clip%22,+fromEnd:+true+%7D)&shape=5&lesson=clip&v=1",
      "14 14",
      { lesson: "clip" },
    ],
    ["#call=x[None]&shape=()&v=1", "10"],
    [
      "#call=a+=+np.array([5,+6,+7])%0Aa[[2,+0]]&shape=3,4&grid=index0&cell=1&v=2",
      "7 5",
      { grid: "index0", cell: 1 },
    ],
    ["#call=x[[0,+0]]+%2B=+1&shape=3&grid=step&cell=1&v=2", "11 11 12", { grid: "step", cell: 1 }],
  ]) {
    const { state, problem } = readLink(link);
    assert.deepEqual([problem, answerTo(state), writeLink(state)], [undefined, answer, link]);
    assert.deepEqual(state, { ...state, ...rest });
  }
});

test("a link that is cut short, damaged or of another version says so", () => {
  const link = writeLink(DEFAULT_STATE);
  const cut = Array.from({ length: link.length - 2 }, (_, i) => link.slice(0, i + 2));
  for (const each of [...cut, "#call=x[%E0%A4&shape=3&v=1", "#call=x[0]&v=1", "#shape=3&v=2"]) {
    assert.equal(readLink(each).state, DEFAULT_STATE);
    assert.match(readLink(each).problem, /damaged/);
  }
  assert.match(readLink("#call=x[0]&shape=3&v=3").problem, /format 3/);
  assert.deepEqual(readLink(""), { state: DEFAULT_STATE });
});

test("a link holds any text, and opens on its error", () => {
  const texts = fc.string({
    unit: fc.oneof(fc.constantFrom(..."\n&#+%= "), fc.string({ unit: "grapheme", maxLength: 1 })),
  });
  check(fc.property(texts, (call) => assert.deepEqual(reopened(stateOf(call)), stateOf(call))));
  for (const [link, text, field] of [
    ["#call=x[1.0]&shape=3&v=1", "x[1.0]", "call"],
    ["#call=x[0&shape=3&v=2", "x[0", "call"],
    ["#call=x[0]&shape=a&v=1", "a", "shape"],
  ]) {
    const { state, problem } = readLink(link);
    const reading = readingOf(state);
    assert.deepEqual(
      [problem, state[field], reading.field, reading.scene, writeLink(state)],
      [undefined, text, field, undefined, link],
    );
  }
});

test("a link of format 1 keeps its rules until its text is changed", () => {
  const { state } = readLink("#call=x[0,+:,+torch.tensor([0,+1])]&shape=2,3,4&v=1");
  const [numpy, torch] = ["10 14 18 11 15 19", "10 11 14 15 18 19"];
  const chosen = choose(typeShape(typeShape(state, "2,,"), "3, 3, 4"), { grid: "x", cell: 4 });
  assert.match(writeLink(chosen), /&grid=x&cell=4&v=1$/);
  assert.deepEqual([answerTo(state), answerTo(reopened(chosen))], [numpy, numpy]);
  const typed = typeCall(state, `${state.call} `);
  assert.match(writeLink(typed), /&v=2$/);
  assert.equal(answerTo(reopened(typed)), torch);
});

test("neither a menu nor an index cell replaces text that does not parse", () => {
  const broken = typeCall(DEFAULT_STATE, "take(x, [2, -1");
  assert.equal(
    changeCall(broken, (call) => withArgument(call, "axis", 0)),
    broken,
  );
  assert.equal(typeIndex(broken, 0, 0, "1"), broken);
});

test("until something is typed, each operation gives a working example", () => {
  let wandering = DEFAULT_STATE;
  for (const fn of FUNCTIONS) {
    wandering = chooseFunction(wandering, fn);
    for (const state of [
      wandering,
      ...[DEFAULT_STATE, stateOf(" \n")].map((each) => chooseFunction(each, fn)),
    ]) {
      assert.equal(readingOf(state).call.fn, fn, state.call);
      assert.doesNotMatch(answerTo(state), /Error|undefined/, state.call);
    }
  }
  const typed = typeCall(wandering, "x[:, [2, -1]]");
  assert.equal(answerTo(chooseFunction(typed, functionNamed("torch.gather"))), "IndexError");
});

test("the menu keeps a mask, and the axis that a list indexes", () => {
  const chosen = (text, name) =>
    answerTo(chooseFunction(typeCall(stateOf("", "3, 4"), text), functionNamed(name)));
  assert.equal(chosen("x[x > 18]", "torch.masked_select"), "19 20 21");
  assert.equal(chosen("x[[0, 2], 1:3]", "np.take"), "10 11 12 13 18 19 20 21");
});

test("an index is typed into the user's own literal, and anything else stays a draft", () => {
  const state = stateOf("i = [0, 1]  # mine\nx[i]");
  const edited = typeIndex(state, 0, 1, "-1");
  assert.deepEqual(reopened(edited), {
    ...stateOf("i = [0, -1]  # mine\nx[i]"),
    grid: "index0",
    cell: 1,
  });
  const { call, draft } = typeIndex(state, 0, 1, "-");
  assert.deepEqual([call, draft.text, draft.error.name], [state.call, "-", "ParseError"]);
});

test("a snippet with its own data needs no shape", () => {
  assert.equal(answerTo(stateOf("a = np.array([5, 6])\na[[1]]", "?")), "6");
});

test("a chosen cell that the picture lacks gives way to the first step", () => {
  for (const choice of [{}, { grid: "x", cell: 3 }, { grid: "index1", cell: 0 }]) {
    assert.deepEqual(chosenIn(sceneFor("x[[0, 1]]"), choice), { grid: "out", cell: 0 });
    assert.deepEqual(chosenIn(sceneFor("x[[0, 1]] = 5"), choice), { grid: "step", cell: 0 });
  }
});

test("a write joins each value to its index and its element, and Play takes them in order", () => {
  const scene = sceneFor('put(x, [2, 7, -1], [4, 5, 6], { mode: "fill" })');
  const names = usesOf(scene).map((spots) =>
    spots.map(({ grid, cell }) => `${grid}:${cell}`).join(" "),
  );
  assert.deepEqual(names, [
    "step:0 values:0 x:2 out:2 index0:0",
    "step:1 values:1 index0:1",
    "step:2 values:2 x:2 out:2 index0:2",
  ]);
  assert.deepEqual(marksOf(scene), {
    hits: [0, 0, 2],
    losses: ["overwritten", "dropped", undefined],
  });
  let spot = { grid: "out", cell: 2 };
  const visited = Array.from({ length: 4 }, () => (spot = stepAfter(scene, spot)).cell);
  assert.deepEqual(visited, [0, 1, 2, 0]);
});

test("a write's sentences say what lands, in what order, and what is lost", () => {
  const put = (options) => `put(x, [0, -3], [5, 6], { ${options} })`;
  const both = "x[0] gets values[0] = 5, then values[1] = 6.";
  for (const [call, grid, cell, sentence] of [
    [put(""), "out", 0, `${both} The last one stays, so it becomes 6.`],
    [put(""), "x", 1, "Nothing is written to x[1], so it stays 11."],
    [
      put(""),
      "values",
      0,
      "Step 1 of 2: values[0] = 5 goes to x[indices[0]] = x[0]. Step 2 overwrites it.",
    ],
    [
      put('reduce: "sum"'),
      "index0",
      1,
      "Step 2 of 2: values[1] = 6 is added to x[indices[1]] = x[-3 → 0]. That element ends as 21.",
    ],
    [put('reduce: "sum"'), "out", 0, `${both} It becomes 10 + 5 + 6 = 21.`],
    [
      put('reduce: "max", includeSelf: false'),
      "out",
      0,
      `${both} It becomes max(5, 6) = 6, leaving out the old 10.`,
    ],
    [
      "x[np.array([0, 0])] += 1",
      "out",
      0,
      "x[0] gets 10 + 1, then 10 + 1. Each starts from the old value, and the last one stays, so it becomes 11.",
    ],
    [
      "x.at[jnp.array([7, -1])].set(5)",
      "step",
      0,
      "Step 1 of 2: 5 is dropped, since x[index[0]] = x[7] is out of bounds.",
    ],
    ["x[1] *= 2", "x", 1, "x[1] was 11, and becomes 11 * 2 = 22."],
    ["a = np.arange(3)\na[[1]] = [2.5]", "out", 1, "a[1] was 1, and becomes values[0] = 2.5 → 2."],
    [
      "a = np.arange(4).reshape(2, 2)\na[a > 2] = 0",
      "step",
      0,
      "Step 1 of 1: 0 goes to a[1, 1], since mask[1, 1] is true. That element ends as 0.",
    ],
    ["x[[True, False, False]] = 5", "index0", 1, "mask[1] picks no element."],
  ]) {
    assert.equal(sentenceAt(sceneFor(call), { grid, cell }), sentence);
  }
});

test("a sentence uses the data's own name and values", () => {
  const scene = sceneFor("out = np.array([0.125, -12345])\nout[[-1]]");
  assert.equal(
    sentenceAt(scene, { grid: "x", cell: 1 }),
    "result[0] = out[index[0]] = out[-1 → 1] = -12345",
  );
});

test("in every function, each step uses cells that are drawn, and each cell has a sentence", () => {
  for (const shape of [[5], [3, 4], [2, 3, 4]]) {
    for (const fn of FUNCTIONS) {
      const state = changeCall(stateOf("x[:]", shape.join()), (call) => switchFunction(call, fn));
      const { scene } = readingOf(state);
      // A loss has no meaning for some shapes.
      if (!scene?.result && fn.operation === "loss") continue;
      const grids = gridsOf(scene);
      for (const spot of usesOf(scene).flat()) {
        assert.deepEqual(chosenIn(scene, spot), spot, state.call);
      }
      for (const [grid, tensor] of Object.entries(grids)) {
        for (let cell = 0; tensor && cell < sizeOf(tensor.shape); cell++) {
          assert.doesNotMatch(
            sentenceAt(scene, { grid, cell }),
            /NaN|null|undefined[^.]/,
            state.call,
          );
        }
      }
    }
  }
});

test("a lesson covers variations on its steps, and nothing else", () => {
  const calls = ["relax.take(x, 2, axis=0)", "x[:, 2]", "x[0]", "gatherND(x, [[0]])"];
  assert.deepEqual(
    calls.map((call) => belongsTo(parseCall(call, [3, 4]), "unchecked")),
    [true, true, false, false],
  );
});

// The writes and tf.gather_nd are as NumPy, JAX, PyTorch and TensorFlow themselves answer.
test("every step of every lesson shows what its text says", () => {
  const answers = LESSONS.map(({ id, steps }) => [
    id,
    steps.map((step) => answerTo(reopened({ ...step, format: 2 }))),
  ]);
  const rows = "19 20 21 10 11 12 13 14 15 13 14 15";
  assert.deepEqual(Object.fromEntries(answers), {
    unchecked: ["undefined undefined undefined", "13 17 21", "13 17 21"],
    negatives: ["10 12 14 13", "IndexError", "IndexError", "-12 0 -18"],
    "nd-indices": [rows, rows, "19 11 13 14"],
    diagonal: ["10 14 18", "10 11 12 13 14 15 16 17 18", "10 14 18"],
    strided: ["10 11 12 13 14 15 16 17 10", "IndexError", "10 11 12 12 13 14 14 15 16"],
    clip: ["10 12 14", "14 12 14"],
    "axis-order": ["10 14 18 11 15 19", "10 11 14 15 18 19"],
    batch: ["13 10 15 16 18 18", "13 10 11 12 10 10 17 14 15 16 14 14 21 18 19 20 18 18"],
    duplicates: ["11 11 13 13", "12 11 13 13", "2 11 3 13", "12 11 13 13"],
    scatter: ["12 10 14 15", "10 0 12 0 14 15", "0 0 2 0 1 1"],
  });
});
