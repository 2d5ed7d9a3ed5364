// How the explorer reads a pasted snippet, and edits it. oracles.test.js holds it to the frameworks.
import assert from "node:assert/strict";
import { test } from "node:test";
import { attempt } from "../../examples/explorer/model/attempt.js";
import { withArgument } from "../../examples/explorer/model/call.js";
import { withCall, withIndex } from "../../examples/explorer/model/edit.js";
import { functionNamed } from "../../examples/explorer/model/functions.js";
import { resultOf } from "../../examples/explorer/model/outcome.js";
import { sceneOf } from "../../examples/explorer/model/scene.js";
import { parseCall } from "../../examples/explorer/model/snippet/run.js";
import { switchFunction } from "../../examples/explorer/model/switch.js";

const read = (text, format) => parseCall(text, [3, 4], format);
const drawn = (text, format) => sceneOf(read(text, format));
const answer = (text, format) => drawn(text, format).result.values.join(" ");

test("what surrounds the code is passed over", () => {
  for (const text of [
    "```python\nimport numpy as np\na = np.array([5, 6, 7])\na[[2, 0]]\n```",
    ">>> a = np.array([5,\n...   6, 7])\n>>> a\narray([5, 6,\n       7])\n>>> a[[2, 0]]\narray([7, 5])",
    "In [1]: a = np.array([5, 6, 7])\nIn [2]: a[[2, 0]]\nOut[2]: array([7, 5])",
    "a = np.array([5, 6, 7])\r\n\r\nb = a[[2, 0]]  # it's\r\nprint(f'{b}', b[0], [i for i in b])\r\n",
    "from numpy import array as make\n\ta = make([5, 6, 7]); a[[2, 0]]",
    'device = "cuda" if torch.cuda.is_available() else "cpu"\ntorch.manual_seed(0)\n' +
      "a = torch.tensor([5, 6, 7], device=device).to(device)\na.gather(0, torch.tensor([2, 0]), sparse_grad=True)",
    'import { take } from "ndgather";\nconst a = Int32Array.of(5, 6, 7); // data\ntake(a, [2.0, 0]) // picks',
    "a = np.array([5, 6, 7])\na[np.array([5, 1]) // 2]",
    "a = np.array([5, 6, 7])\ntop = np.argsort(a)[::-2]\nprint(a[top])",
  ]) {
    assert.equal(answer(text), "7 5", text);
  }
});

test("a subscript follows its tensor's framework, or else the one that is named", () => {
  for (const [text, rules] of [
    ["x[0]", "NumPy"],
    ["x[torch.tensor([0])]", "PyTorch"],
    ["import torch\nx[np.array([0])]", "PyTorch"],
    ["import torch\nnp.arange(3)[0]", "NumPy"],
    ["import jax.numpy as np\nnp.arange(3)[7]", "JAX"],
    ["x.unsqueeze(0)[0]", "PyTorch"],
  ]) {
    assert.equal(drawn(text).rules, `${rules}'s rules`, text);
  }
});

test("format 1 keeps NumPy's rules, its comments and its line breaks", () => {
  const text = "x[0, :, torch.tensor([0, 1])]";
  const [old, now] = [1, 2].map((format) => sceneOf(parseCall(text, [2, 3, 4], format)));
  assert.deepEqual(
    [old.result.shape, now.result.shape],
    [
      [2, 3],
      [3, 2],
    ],
  );
  assert.match(old.remarks.join(), /followed NumPy.*PyTorch orders/);
  assert.equal(answer("x\n[0, 1] // one", 1), "11");
});

test("what cannot be run is named, with what to write", () => {
  for (const [text, token, message] of [
    ["a = torch.randn(3, 4)\na[0]", "torch.randn", /Write arange/],
    ["for i in range(3):\n  x[i]", "for", /Loops/],
    ["x[[i for i in range(2)]]", "for", /Loops/],
    ["def f(a):\n  return a[0]", "def", /Functions/],
    ["logits[0]", "logits", /logits = /],
    ["x.softmax(1)[0]", "softmax", /not arithmetic/],
    ["np.arange(4).gather(0, [0])", "gather", /PyTorch's method/],
    ["np.arange(4).reshape(2, 2, order='F')[0]", "order", /no argument order/],
    ["x[np.array([0], dtype=np.float16)]", "np.array([0], dtype=np.float16)", /not a dtype/],
    ["x.at[0].set(1, unique_indices=True)", "unique_indices", /no argument/],
    ["x[0] %= 2", "%=", /runs =, \+=/],
    ["np.where(x > 1, x, 0)", "np.where(x > 1, x, 0)", /x\[mask\] = value/],
    ["x[0 < x < 5]", "<", /two comparisons/],
    ["a = [1, 2, 3]\na[[0, 1]]", "a[[0, 1]]", /Make it a tensor/],
    ["a = torch.ones(1).expand(3)\na[0] = 2", "a[0] = 2", /share storage/],
    ["torch.as_strided(x.T, [2], [1])", "x.T", /storage behind/],
    ["relax.take(x, [99], 0)[0]", "relax.take(x, [99], 0)", /does not know/],
    ["a = x[0]\nprint(logits[0])", "logits", /no value/],
    [
      "x.index_add(0, torch.tensor([0]), x[:1], alpha=2)",
      "alpha",
      /changes the answer, work it in/,
    ],
    [
      "w = torch.ones(2, requires_grad=True)\nwith torch.no_grad():\n  w[0] = 0\nw[1] = 0",
      "w[1] = 0",
      /requires grad/,
    ],
    ["np.zeros((4096, 4096, 0))[0]", "np.zeros((4096, 4096, 0))", /too large/],
    ["jnp.arange(0, 1, 0.1)[3]", "jnp.arange(0, 1, 0.1)", /cannot round/],
    [`x${"[:]".repeat(1000)}`, "]", /chain up to 100/],
    [`x[0${" + 1".repeat(1000)}]`, "1", /chain up to 100/],
    ["x[np.array([255], dtype=np.int8)]", "np.array([255], dtype=np.int8)", /does not fit/],
    ["a = np.zeros(2, np.uint8)\na[0] = 300", "300", /does not fit/],
    ["a = torch.zeros(2)\na[[0, 1]] = torch.arange(2)", "torch.arange(2)", /one dtype/],
    ["x[0] = [[1, 2, 3, 4]]", "[[1, 2, 3, 4]]", /nested deeper/],
    ["t = torch.arange(4)\nt[1:] = t[:-1]", "t[1:] = t[:-1]", /clone/],
    ["t = torch.arange(2)\nt[[1, 0]] = t", "t[[1, 0]] = t", /clone/],
    ["t = torch.arange(2)\nt.scatter_(0, t, 5)", "t.scatter_(0, t, 5)", /clone/],
    ["w = torch.ones(2, 2, requires_grad=True)\nw.T[0] = 1", "w.T[0] = 1", /requires grad/],
    ["w = torch.ones(2).requires_grad_()\nw += 1\nw[0]", "w", /requires grad/],
    ["a = np.broadcast_to([1, 2], (1, 2))\na[0, 0] = 1", "a[0, 0] = 1", /read-only/],
    ["np.eye(2)[torch.tensor([1])]", "torch.tensor([1])", /for an integer/],
    ["x[np.log(x[0])]", "np.log", /not arithmetic/],
    ["y = x[0].mean()\nx.take(y)", "mean", /not arithmetic/],
    ["a = np.arange(3)", "", /Nothing here indexes/],
  ]) {
    const error = attempt(() => read(text));
    assert.match(String(error.message), message, text);
    assert.equal(text.slice(error.start, error.end), token);
  }
});

test("the picture says what could mislead", () => {
  for (const [text, remark] of [
    ["x[[0, 0]] += 1", /counts once/],
    ["x[[0, 1]][0] = 5", /is a copy/],
    ["a = np.arange(3)\na[0] = 1.5", /1\.5 is written as 1/],
    ["x[np.argsort([1, 1, 0])]", /equal values/],
    ["torch.zeros(2).gather(0, [1])", /refuses a list/],
    ["a = x[9]\na[0]", /not reached/],
    ["torch.take_along_dim(x, [[9]], 1)", /wraps/],
    ["loss = -np.sum(np.log(x[range(2), [1, 0]])) / x.shape[0]", /without the rest of its line/],
    ["x[0].astype(np.int32)", /without the rest of its line/],
    ["print(-x[0])", /without the rest of its line/],
    ["n = 0\nn += x[0, 0]", /without the rest of its line/],
    ["a = x[0]\na *= 2\nprint(a)\nprint(a.T)", /without line 2 and line 4\./],
    ["a = x[0]\nprint(f'{a[1]}')\nassert a[0] > 1", /more indexing in line 2 and line 3/],
  ]) {
    assert.match(drawn(text).remarks.join(), remark, text);
  }
  const underNoGrad = "w = torch.ones(2, requires_grad=True)\nwith torch.no_grad():\n  w[0] = 0";
  for (const text of [
    underNoGrad,
    "x[0][0] = 5",
    "print(f'{x[1]}')\na = x[0]\nprint('a:', a, a.shape)",
    "x[np.argsort([2, 1, 0])]",
    "x[9]",
    "x[[0, 1]] += 1",
    "x[0] = 1\nx",
    "x[0] = 1\nprint(x.shape[0])",
    "print(x.mean(), np.sort(x))\nx[0]",
  ]) {
    assert.deepEqual(drawn(text).remarks, [], text);
  }
});

test("a change in place that the page cannot follow is refused, wherever it stands", () => {
  const [t, a] = ["t = torch.arange(3.)\n", "a = np.array([3, 1, 2])\n"];
  for (const text of [
    `${t}print(t.mul_(2))\nt[1]`,
    `${t}print(t.zero_(), t[1])`,
    `${t}assert t.add_(1).sum() > 0\nt[1]`,
    `${t}print(f"{t.fill_(7)}")\nt[1]`,
    `${a}print(a.sort())\na[[0]]`,
    `${a}print(np.negative(a, out=a))\na[[0]]`,
    `${a}i = [0]\nprint(i.append(1))\na[i]`,
  ]) {
    assert.throws(() => read(text), /may change data in place/, text);
  }
  assert.throws(() => read("i = [0]\nj = i\nj += [2]\nx[i]"), /list under all its names/);
  assert.throws(() => read("np.array([9007199254740993])[0]"), /only below 2\^53/);
});

test("a cell edits the literal that it came from, or else the call", () => {
  for (const [text, cell, typed, expected] of [
    [
      "i = torch.tensor([2, -1]) # mine\nx[i[:, None]]",
      1,
      "0",
      "i = torch.tensor([2, 0]) # mine\nx[i[:, None]]",
    ],
    ["x[[True, False, True]]", 1, "true", "x[[True, True, True]]"],
    ["out = x[np.arange(2)] # mine", 1, "−3", "out = x[[0, -3]] # mine"],
    ["a = np.array([1, 0])\na[a]", 1, "1", "a = np.array([1, 0])\na[[1, 1]]"],
    ["x[torch.arange(2)]", 0, "2", "torch.index(x, [[2, 1]])"],
  ]) {
    assert.equal(withIndex(text, read(text), 0, cell, typed), expected);
  }
  assert.throws(() => withIndex("x[0]", read("x[0]"), 0, 0, "1.5"), /whole number/);
});

test("a menu rewrites only the step", () => {
  const text = "t = np.arange(6).reshape(2, 3)\nprint(np.take(t.T, [1], axis=0))";
  const call = read(text);
  assert.equal(
    withCall(text, call, withArgument(call, "axis", 1)),
    text.replace("axis=0", "axis=1"),
  );
});

test("a menu keeps the names of tensors, and repeated indices", () => {
  const data = "t = torch.zeros(2, 3)\ni = torch.tensor([1, 1])\n";
  for (const [step, name, expected] of [
    ["t[:, i]", "torch.index_select", "torch.index_select(t, 1, i)"],
    ["t[:, [0]]", "torch.index_select", "torch.index_select(t, 1, torch.tensor([0]))"],
    ["t[i] += 1", "take", "take(t, i, { axis: 0 })"],
    ["t[i] += 1", "torch.gather", "torch.gather(t, 0, torch.tensor([[1, 1, 1], [1, 1, 1]]))"],
  ]) {
    const call = read(data + step);
    assert.equal(
      withCall(data + step, call, switchFunction(call, functionNamed(name))),
      data + expected,
    );
  }
});

// Each of these raises in its framework.
test("what a framework refuses for a dtype or a rank is not drawn", () => {
  for (const [text, message] of [
    ["F.nll_loss(torch.arange(4).view(2, 2), torch.tensor([0, 1]))", /must be floats/],
    ["jnp.array([True]).at[0].add(True)", /booleans/],
    ["x.at[0].set(jnp.array([[1, 2, 3, 4]]))", /more axes/],
    ["jnp.take(x, 2 ** 32)", /int32/],
    ["x.index_fill(1, torch.tensor([[0]]), 2)", /one axis/],
    ["torch.zeros(2, dtype=torch.uint16).index_fill(0, torch.tensor([0]), 2)", /only uint8/],
    ['take(np.arange(4), [7], { mode: "fill", fillValue: 2.5 })', /must fit/],
    ["np.take_along_axis(x, [[0]], axis=None)", /np.take or np.put/],
  ]) {
    assert.throws(() => drawn(text), message, text);
  }
  assert.match(answer('x.at[7].set(1, mode="promise_in_bounds")'), /^(undefined ?)+$/);
});

test("the last step is drawn wherever it stands, with its line", () => {
  for (const [text, line, step] of [
    ["a = x[1:]\nprint(a.take([0]), 5)", 2, "a.take([0])"],
    ["print(x[0])\n\nb = x[1][2] * 2\nprint(b)", 3, "x[1][2]"],
    ["print(x[9])\nx[0]", 1, "x[9]"],
    ["print(model(x)[0])\nx[1] = 2", 2, "x[1] = 2"],
  ]) {
    const { source } = read(text);
    assert.deepEqual([source.line, source.text], [line, step]);
  }
});

test("one budget bounds a whole snippet, and a write is sized before it is described", () => {
  const many = (line) => `\n${line}`.repeat(200);
  for (const text of [
    `a = np.arange(4096)${many("a = a + 1")}\na[0]`,
    `a = np.arange(4096)${many("a = a[::-1]")}`,
    `a = [1]${many("a = [a, a]")}\nx[a]`,
    `a = [1]${many("a = a + a")}\nx[a]`,
    `a = np.arange(4096)${many("print(a * a)")}\na[0]`,
  ]) {
    assert.throws(() => read(text), /more work than the page allows/, text.slice(0, 40));
  }
  for (const [text, shape] of [
    ["x[np.arange(512) % 10] += 1", [10, 768]],
    ["i = np.zeros(1000, int)\nx[i[:, None], i] += 1", [3, 4]],
    ["i = torch.zeros(1000, dtype=int)\nx[i[:, None], i] = 1", [3, 4]],
  ]) {
    assert.throws(() => resultOf(parseCall(text, shape)), /The part that is written has shape/);
  }
});
