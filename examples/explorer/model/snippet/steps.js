// The indexing steps of a snippet: each is made into a Call, and carried out.
import { attempt } from "../attempt.js";
import { dataParameter, indexParameter, valuesParameter } from "../functions.js";
import { TooLarge } from "../limits.js";
import { FIRST_VALUE, resultOf } from "../outcome.js";
import { nest, sizeOf } from "../shape.js";
import {
  demandNumPyNesting,
  isListForTorch,
  originsOf,
  plainArgument,
  tensorsIn,
} from "./arguments.js";
import { applyStep, demandWholeStorage, givesView } from "./effects.js";
import { demandNoOverlap, demandUnlocked } from "./protection.js";
import { MOST_ELEMENTS, Tensor, blaming, demand } from "./tensor.js";
import { tensorOf } from "./values.js";

/**
 * @import { Call } from "../call.js"
 * @import { Fn } from "../functions.js"
 * @import { Library } from "./tensor.js"
 * @import { Span } from "./tokens.js"
 * @import { Argument } from "./values.js"
 * @typedef {{ call: Call, indices: Tensor[], outcome: Tensor | Error, isView: boolean }} Step
 * @typedef {{ span: Span, isInPlace?: boolean, isSyntax?: boolean, dataText?: string }} Place
 */

/** A longer expression is drawn under the name "data". */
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
  /** Where each tensor was last named. @type {WeakMap<Tensor, Span>} */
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
      return tensorOf(subject.value);
    });
    const isOwn = data !== this.#x || this.hasWritten;
    if (isOwn && fn.operation === "asStrided") blaming(subject, () => demandWholeStorage(data));
    const text = dataText ?? this.#text.slice(subject.start, subject.end);
    const name = text.length <= LONGEST_NAME || /^\w+$/.test(text) ? text : "data";
    const own = isOwn && blaming(subject, () => ({ values: data.values, dtype: data.dtype }));
    const indices = others[indexParameter(fn) ?? ""]?.value;
    const setting = {
      indices,
      rank: data.shape.length,
      data: isOwn ? data : undefined,
      operator: /** @type {string | undefined} */ (others.operator?.value),
      isPython: isSyntax || !["ndgather", "WebNN"].includes(fn.framework),
    };
    const args = Object.entries(others).map(([parameter, argument]) => [
      parameter,
      blaming(argument, () => plainArgument(fn, parameter, argument.value, setting)),
    ]);
    for (const [parameter, { value }] of Object.entries(others)) {
      if (!isOwn || !isListForTorch(fn, parameter, value)) continue;
      this.remarks.add(`PyTorch itself refuses a list as ${parameter}. Write torch.tensor([…]).`);
    }
    const { start, end } = span;
    const source = {
      start,
      end,
      data: text,
      origins: originsOf(fn, indices),
      typed: this.#textsOf(Object.values(others)),
      shape: this.#x.shape,
      usesShape: false,
      remarks: [],
    };
    const call = {
      fn,
      args: Object.fromEntries(args),
      data: { name, shape: data.shape, ...own },
      source,
    };
    const result = attempt(() => resultOf(call));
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
    this.taken.push({
      call,
      indices: tensorsIn(indices),
      outcome,
      isView: outcome instanceof Tensor && givesView(call),
    });
    if (outcome instanceof Error) throw new Halt();
    return outcome;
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
    const shapes = [data.shape, result.shape];
    if (Math.max(...shapes.map(sizeOf), ...shapes.flat()) > MOST_ELEMENTS) return new TooLarge("");
    this.hasWritten ||= isInPlace;
    return blaming(span, () => applyStep(result, data, isInPlace));
  }
}
