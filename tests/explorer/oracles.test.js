// Holds the explorer to the real frameworks, whose answers `make explorer-oracles` records.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { attempt } from "../../examples/explorer/model/attempt.js";
import { resultOf } from "../../examples/explorer/model/outcome.js";
import { ParseError } from "../../examples/explorer/model/snippet/tokens.js";
import { RECORDED, ROWS, callOf, keyOf } from "../oracles/explorer-rows.js";
import { RANDOM_SNIPPETS } from "../oracles/random-snippets.js";
import { SNIPPETS } from "../oracles/snippets.js";

function readAnswers(framework) {
  const url = new URL(`../fixtures/explorer/${framework.toLowerCase()}.jsonl`, import.meta.url);
  const lines = readFileSync(url, "utf8").trim().split("\n").slice(1);
  const cases = lines.map((line) => JSON.parse(line));
  return new Map(
    cases.map(([key, shape, values]) => [key, values ? { shape, values } : { error: shape }]),
  );
}

const ANSWERS = Object.fromEntries(RECORDED.map((each) => [each, readAnswers(each)]));

const recorded = (framework, job) =>
  ANSWERS[framework].get(keyOf(job)) ??
  assert.fail(`${framework} has not run this. Run make explorer-oracles.\n${job.text}`);

const WORDS = { true: 1, false: 0, NaN: NaN };

/** Whether a value as the page writes it is this one, to the precision of a float32. */
function isSame(shown, real) {
  if (shown === "undefined") return true;
  const value = WORDS[shown] ?? (/\d|Infinity/.test(shown) ? Number(shown) : null);
  const isClose = !Number.isInteger(value) && Math.abs(value - real) <= 1e-6 * Math.abs(real);
  return value !== null && (Object.is(value, Number(real)) || isClose);
}

const summaryOf = ({ error, shape, values }) => error ?? `[${shape}]: ${values.join(" ")}`;

/** How the page's answer differs from the real one, if it does. */
function differenceOf(page, real, isEqual = isSame) {
  const agree =
    page.error || real.error
      ? page.error && real.error
      : `${page.shape}` === `${real.shape}` &&
        page.values.length === real.values.length &&
        page.values.every((shown, i) => isEqual(shown, real.values[i]));
  return agree ? undefined : `the page has ${summaryOf(page)}\nand a run gives ${summaryOf(real)}`;
}

function answerIn({ kind, answer, shape, error }) {
  if (kind === "error") return { error };
  return { shape, values: shape.includes(0) ? [] : answer.match(/[^[\], ]+/g) };
}

/** The rows of these frameworks, each once. */
function rowsOf(...frameworks) {
  const rows = ROWS.filter(({ framework }) => frameworks.includes(framework));
  assert.ok(rows.length > 100);
  return [...new Map(rows.map((row) => [`${row.program}${row.kind}${row.answer}`, row])).values()];
}

function assertNone(faults) {
  assert.ok(!faults.length, `${faults.length} differ:\n\n${faults.join("\n\n")}`);
}

for (const snippet of SNIPPETS) {
  test(snippet.title, () => {
    const result = attempt(() => resultOf(callOf(snippet)));
    const page = result instanceof Error ? { error: String(result) } : result;
    assert.equal(differenceOf(page, recorded(snippet.framework, snippet)), undefined);
  });
}

/** To the last bit, but for the sign of zero. A float32 may have two shortest decimals. */
function isIdentical(shown, real) {
  const [a, b] = [String(WORDS[shown] ?? shown), real === "-0.0" ? "0" : String(real)];
  const isShort = (text) => text.includes(".") && text.length < 12;
  return a === b || (isShort(a) && isShort(b) && Math.fround(a) === Math.fround(b));
}

for (const framework of RECORDED.filter((each) => each !== "ONNX")) {
  test(`random snippets for ${framework} are drawn exactly, or refused`, () => {
    const snippets = RANDOM_SNIPPETS.filter((each) => each.framework === framework);
    const results = snippets.map((snippet) => attempt(() => resultOf(callOf(snippet))));
    const faults = snippets.flatMap((snippet, i) => {
      if (results[i] instanceof ParseError) return [];
      const page = results[i] instanceof Error ? { error: String(results[i]) } : results[i];
      const difference = differenceOf(page, recorded(framework, snippet), isIdentical);
      return difference ? `${snippet.text}\n${difference}` : [];
    });
    assertNone(faults);
    const answered = snippets.filter((snippet) => !recorded(framework, snippet).error);
    const drawn = results.filter((result) => !(result instanceof Error));
    assert.ok(drawn.length > 0.6 * answered.length, `${drawn.length} of ${answered.length}`);
  });
}

for (const framework of RECORDED) {
  test(`each program for ${framework} gives there what its row says`, () => {
    const faults = rowsOf(framework).flatMap((row) => {
      const real = recorded(framework, { text: row.program });
      // ONNX's row follows its specification, and says so where ONNX Runtime is more lenient.
      if (framework === "ONNX" && row.caveat && !real.error) return [];
      const difference = differenceOf(answerIn(row), real);
      return difference ? `${row.program}\n${difference}` : [];
    });
    assertNone(faults);
  });
}

const resolved = (program) =>
  program.replace(/(?<=from ")[^"]+/g, (name) => import.meta.resolve(name));

/** Runs a program as a module, and gives the last thing that it prints. */
async function printedBy(program) {
  const listening = 'export let last = ""; const console = { log: (text) => (last = text) };';
  const source = encodeURIComponent(`${listening}\n${resolved(program)}`);
  return (await import(`data:text/javascript,${source}`)).last;
}

/** Runs a program as a module, and gives the tensor that it prints or the error of its call. */
async function run(program) {
  const source = resolved(program).replace(/^console\.log\((\w+).*/m, "$&\nexport default $1;");
  const silent = `const console = { log() {} };\n${source}`;
  try {
    const { default: printed } = await import(`data:text/javascript,${encodeURIComponent(silent)}`);
    return { shape: printed.shape, values: Array.from(printed.data, Number) };
  } catch (error) {
    // The library begins each of its messages with the function's name.
    if (!/^[\w.]+: /.test(error.message)) throw new Error(program, { cause: error });
    return { error: String(error) };
  }
}

test("each program for ndgather gives in Node what its row says", async () => {
  const faults = [];
  for (const row of rowsOf("ndgather", "MLIR")) {
    if (row.framework === "MLIR" && row.kind === "undefined") {
      assert.match(await printedBy(row.program), /MLIR does not check this/, row.program);
      continue;
    }
    const difference = differenceOf(answerIn(row), await run(row.program));
    if (difference) faults.push(`${row.program}\n${difference}`);
  }
  assertNone(faults);
});
