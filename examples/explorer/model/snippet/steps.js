// The indexing steps of a snippet: each is made into a Call, and carried out.
import { attempt } from "../attempt.js";
import { isTensor, keyOf, unusedName } from "../call.js";
import { narrowed } from "../dtypes.js";
import { dataParameter, indexParameter, takesItems, valuesParameter } from "../functions.js";
import { MOST_ELEMENTS, TooLarge } from "../limits.js";
import { FIRST_VALUE, resultOf } from "../outcome.js";
import { extentOf, nest, sizeOf } from "../shape.js";
import {
  calculatesWide,
  demandNumPyNesting,
  isListForTorch,
  originsOf,
  plainArgument,
  tensorsIn,
} from "./arguments.js";
import { Budget } from "./budget.js";
import { applyStep, demandWholeStorage, givesView } from "./effects.js";
import { demandNoOverlap, demandUnlocked } from "./protection.js";
import { Tensor, blaming, demand } from "./tensor.js";
import { lineAt } from "./tokens.js";
import { Path, tensorOf } from "./values.js";

/**
 * @import { Call } from "../call.js"
 * @import { Fn } from "../functions.js"
 * @import { Library } from "./tensor.js"
 * @import { Span } from "./tokens.js"
 * @import { Argument, Value } from "./values.js"
 * @typedef {{ call: Call, isView: boolean }} Step
 * @typedef {{ span: Span, isInPlace?: boolean, isSyntax?: boolean, dataText?: string }} Place
 */

/** A longer expression is drawn under a name of the page's own. */
const LONGEST_NAME = 16;

/** Thrown by a step that fails, where the framework too would stop. */
export class Halt extends Error {}

export class Steps {
  /** @type {Step[]} */
  taken = [];
  /** @type {Set<string>} */
  remarks = new Set();
  usesShape = false;
  hasWritten = false;
  tracksGradients = true;
  budget = new Budget();
  /** What the snippet has assigned. @type {Map<string, Value>} */
  names = new Map();
  /** Where each tensor or list was last named. @type {WeakMap<object, Span>} */
  spans = new WeakMap();
  #text;
  #x;

  /** @param {string} text @param {number[]} shape That of the page's own x. @param {Library} [library] */
  constructor(text, shape, library) {
    const type = { dtype: "float32", library };
    // It may be far too large to hold, and still be compared.
    const cells = () => Tensor.of(shape, type, (i) => ({ value: FIRST_VALUE + i })).cells;
    this.#text = text;
    this.#x = new Tensor(shape, type, cells);
  }

  get x() {
    this.usesShape = true;
    return this.#x;
  }

  /** @param {Fn} fn @param {Record<string, Argument>} bound @param {Place} place */
  take(
    fn,
    { [dataParameter(fn)]: subject, ...others },
    { span, isInPlace = fn.isInPlace, isSyntax, dataText },
  ) {
    const data = blaming(subject, () => {
      demand(
        subject.value !== null && typeof subject.value !== "string",
        "Write the data here, such as x.",
      );
      const given = tensorOf(subject.value);
      const isForeign = fn.framework === "JAX" && given !== this.#x && given.library !== "jnp";
      return isForeign ? given.copy({ dtype: narrowed(given.dtype), library: "jnp" }) : given;
    });
    const isOwn = data !== this.#x || this.hasWritten;
    if (isOwn && fn.operation === "asStrided") blaming(subject, () => demandWholeStorage(data));
    const text = dataText ?? this.#text.slice(subject.start, subject.end);
    const taken = new Set(this.names.keys());
    const name =
      text.length <= LONGEST_NAME || /^\w+$/.test(text) ? text : unusedName("data", taken);
    const own = isOwn && blaming(subject, () => ({ values: data.values, dtype: data.dtype }));
    const indices = others[indexParameter(fn) ?? ""]?.value;
    const setting = {
      indices,
      rank: data.shape.length,
      data: isOwn ? data : undefined,
      operator: /** @type {string | undefined} */ (others.operator?.value),
      isPython: isSyntax || !["ndgather", "WebNN"].includes(fn.framework),
    };
    const args = Object.fromEntries(
      Object.entries(others).map(([parameter, argument]) => [
        parameter,
        blaming(argument, () => plainArgument(fn, parameter, argument.value, setting)),
      ]),
    );
    for (const [parameter, { value }] of Object.entries(others)) {
      if (!isOwn || !isListForTorch(fn, parameter, value)) continue;
      this.remarks.add(`PyTorch itself refuses a list as ${parameter}. Write torch.tensor([…]).`);
    }
    const { start, end } = span;
    const source = {
      start,
      end,
      line: lineAt(this.#text, start),
      text: this.#text.slice(start, end),
      data: text,
      names: this.#namesOf(fn, others, args),
      taken,
      origins: originsOf(fn, indices),
      typed: this.#textsOf(Object.values(others)),
      shape: this.#x.shape,
      usesShape: false,
      remarks: [],
    };
    const call = {
      fn,
      args,
      data: { name, shape: data.shape, ...own },
      isWide: blaming(span, () =>
        calculatesWide(fn, data, others[valuesParameter(fn) ?? ""]?.value, setting.operator),
      ),
      source,
    };
    const result = attempt(() => resultOf(call));
    if (!(result instanceof Error)) blaming(span, () => this.budget.spendOnStep(result));
    if (fn.name === "np.assign" && !(result instanceof Error)) {
      blaming(others.values, () => demandNumPyNesting(result, others.values.value));
    }
    if (isInPlace) {
      blaming(span, () => {
        demandUnlocked(data, this.tracksGradients);
        if (result instanceof Error || sizeOf(data.shape) > MOST_ELEMENTS) return;
        const values = tensorsIn(others[valuesParameter(fn) ?? ""]?.value);
        demandNoOverlap(result, data, tensorsIn(indices), values);
      });
    }
    const outcome =
      result instanceof Error ? result : this.#apply(result, data, Boolean(isInPlace), span);
    this.taken.push({ call, isView: outcome instanceof Tensor && givesView(call) });
    if (outcome instanceof Error) throw new Halt();
    return outcome;
  }

  /** What the snippet calls a value: a name of its own, with any short subscript or method. @param {unknown} value */
  #nameOf(value) {
    const span = this.spans.get(Object(value));
    const text = span ? this.#text.slice(span.start, span.end) : "";
    const [, name = "", rest] = /^([\p{L}\d_]+)([.[][^-+*/%<>=&|^]*)?$/u.exec(text) ?? [];
    const isOwn = this.names.has(name) && !(this.names.get(name) instanceof Path);
    return isOwn && (!rest || text.length <= LONGEST_NAME) ? text : undefined;
  }

  /** @param {Fn} fn @param {Record<string, Argument>} given @param {Record<string, any>} args The same, as plain lists. */
  #namesOf(fn, given, args) {
    const [indices, values] = [indexParameter(fn) ?? "", valuesParameter(fn) ?? ""];
    /** @type {(each: unknown) => unknown[]} */
    const itemsIn = (each) => (takesItems(fn) && Array.isArray(each) ? each : [each]);
    const plain = itemsIn(args[indices]);
    const operands = itemsIn(given[indices]?.value).filter((_, i) => isTensor(plain[i]));
    const entries = [
      ...plain.filter(isTensor).map((item, i) => [keyOf(i, item), this.#nameOf(operands[i])]),
      [keyOf("values", args[values]), this.#nameOf(given[values]?.value)],
    ];
    return new Map(/** @type {[string, string][]} */ (entries.filter(([, name]) => name)));
  }

  /** How each tensor among the arguments was typed, by the JSON of its values. @param {Argument[]} given */
  #textsOf(given) {
    const tensors = given.flatMap(({ value }) => value).filter((each) => each instanceof Tensor);
    return new Map(
      tensors.flatMap((tensor) => {
        const span = tensor.shape.length && this.spans.get(tensor);
        const key = JSON.stringify(nest(tensor.values, tensor.shape));
        return span ? [[key, this.#text.slice(span.start, span.end)]] : [];
      }),
    );
  }

  /** @param {ReturnType<typeof resultOf>} result @param {Tensor} data @param {boolean} isInPlace @param {Span} span */
  #apply(result, data, isInPlace, span) {
    if ([data.shape, result.shape].some((shape) => extentOf(shape) > MOST_ELEMENTS))
      return new TooLarge("");
    this.hasWritten ||= isInPlace;
    return blaming(span, () => applyStep(result, data, isInPlace));
  }
}
