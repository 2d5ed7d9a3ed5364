// Works out the value of an expression, by walking its tree. No text is ever run as code.
import { functionNamed } from "../functions.js";
import { sizeOf } from "../shape.js";
import { itemsBetweenBrackets } from "./arguments.js";
import { applySign, combine } from "./arithmetic.js";
import { sliceOf } from "./builtins.js";
import { invokeAt, invokeFunction, invokeMethod } from "./invoke.js";
import { requiringGradient } from "./makers.js";
import { unknownValue, valueNamed } from "./names.js";
import { permute } from "./shaping.js";
import { Tensor, blaming, demand } from "./tensor.js";
import { ParseError } from "./tokens.js";
import { Fields, Path, flagOf, integerOf, tuple, tupleNames, tupleOfNumbers } from "./values.js";

/**
 * @import { Steps } from "./steps.js"
 * @import { Field, Node } from "./syntax.js"
 * @import { Span } from "./tokens.js"
 * @import { Argument, Value } from "./values.js"
 */

/** Real arguments that change no value. */
const IDLE_KEYWORDS =
  /^(device|requires_grad|sparse_grad|pin_memory|non_blocking|name|label|validate_indices)$/;

/** @type {Record<string, (x: Tensor) => Value>} */
const ATTRIBUTES = {
  T: (x) => permute(x),
  shape: (x) => tupleOfNumbers(x.shape),
  ndim: (x) => Tensor.number(x.shape.length),
  size: (x) => Tensor.number(sizeOf(x.shape)),
  dtype: (x) => x.dtype,
  device: () => "cpu",
  data: (x) => x.locked(),
};

/** @param {Value} owner @param {string} name @param {Node} node @returns {Value} */
function attributeOf(owner, name, node) {
  if (owner instanceof Path) return valueNamed(`${owner.text}.${name}`, node);
  const at = tupleNames(owner)?.indexOf(name) ?? -1;
  if (at >= 0) return /** @type {Value[]} */ (owner)[at];
  demand(name !== "flat", "Write ravel() in place of flat.");
  demand(name !== "at", "Write what to do after at[…], as in x.at[0].set(1).");
  demand(
    owner instanceof Tensor && Object.hasOwn(ATTRIBUTES, name),
    `The page does not know .${name} here. A tensor has ${Object.keys(ATTRIBUTES).join(", ")}.`,
  );
  return ATTRIBUTES[name](owner);
}

/** @param {unknown[]} list @param {Value} item */
function itemOfList(list, item) {
  if (typeof item === "string" && /^(-?\d+)?:(-?\d+)?$/.test(item)) {
    const part = list.slice(...item.split(":").map((bound) => (bound ? Number(bound) : undefined)));
    return tupleNames(list) ? tuple(part) : part;
  }
  demand(
    item instanceof Tensor && !item.shape.length,
    "A Python list is not indexed like this. Make it a tensor, as in np.array([…]).",
  );
  const at = integerOf(item);
  demand(at >= -list.length && at < list.length, `A list of ${list.length} has no item ${at}.`);
  return /** @type {Value} */ (list.at(at));
}

/** @param {Span & { text: string }} node */
function numberAt(node) {
  const dtype = /[.eE]/.test(node.text) ? "float64" : "int64";
  return Tensor.number(parseFloat(node.text.replaceAll("_", "")), dtype, node);
}

export class Evaluator {
  /** @type {Set<Node>} */
  evaluated = new Set();

  /** @param {Steps} steps @param {boolean} followsNumPy Whether every subscript does, whatever its tensor. */
  constructor(steps, followsNumPy) {
    this.steps = steps;
    this.followsNumPy = followsNumPy;
  }

  /** Like `lookUp`, but a name must have a value. @param {Node} node */
  value(node) {
    const value = this.lookUp(node);
    if (value instanceof Path) throw new ParseError(unknownValue(value.text), node);
    return value;
  }

  /** @param {Node} node @returns {Argument} */
  argument(node) {
    return { start: node.start, end: node.end, value: this.value(node) };
  }

  /** @param {Node} node @returns {Value} */
  lookUp(node) {
    const value = blaming(node, () => this.#evaluate(node));
    this.evaluated.add(node);
    blaming(node, () => this.steps.budget.spendOnValue(value));
    if (value instanceof Tensor || Array.isArray(value)) this.steps.spans.set(value, node);
    return value;
  }

  /** @param {Node} node @returns {Value} */
  #evaluate(node) {
    switch (node.type) {
      case "number":
        return numberAt(node);
      case "string":
        return node.text;
      case "name":
        return this.#named(node.text, node);
      case "list":
        return node.items.map((item) => this.value(item));
      case "tuple":
        return tuple(node.items.map((item) => this.value(item)));
      case "record":
        return new Fields(this.#fields(node.fields));
      case "slice":
        return sliceOf(node.bounds.map((bound) => bound && this.#bound(bound)));
      case "attribute":
        return attributeOf(this.lookUp(node.of), node.name.text, node);
      case "subscript":
        return this.#subscript(node);
      case "call":
        return this.#withGradient(this.#call(node), node.fields);
      case "operation":
        return this.#operation(node);
    }
  }

  /** @param {string} name @param {Node} node */
  #named(name, node) {
    if (this.steps.names.has(name)) return /** @type {Value} */ (this.steps.names.get(name));
    return name === "x" ? this.steps.x : valueNamed(name, node);
  }

  /** @param {Node} node */
  #bound(node) {
    const value = this.value(node);
    if (value !== null) blaming(node, () => integerOf(value));
    return value;
  }

  /** Dtypes and functions have no value, and are still arguments. @param {Field[]} fields @returns {Argument[]} */
  #fields(fields) {
    return fields
      .filter(({ key }) => !IDLE_KEYWORDS.test(key?.text ?? ""))
      .map(({ key, node }) => {
        const value = this.lookUp(node);
        const isMeant =
          !(value instanceof Path) ||
          /\.|^(int|float|bool|device|u?int\d+|float\d+)$/.test(value.text);
        if (!isMeant) throw new ParseError(unknownValue(value.text), node);
        return { key, start: node.start, end: node.end, value };
      });
  }

  /** @param {Node & { type: "operation" }} node */
  #operation(node) {
    const [left, right] = node.operands.map((each) => this.value(each));
    if (node.operands.length === 2) return combine(node.sign.text, left, right);
    const signed = applySign(node.sign.text, left);
    return node.operands[0].type === "number"
      ? Tensor.number(signed.values[0], signed.dtype, node)
      : signed;
  }

  /** @param {Node & { type: "subscript" }} node */
  #subscript(node) {
    const [x, item] = [this.argument(node.of), this.argument(node.item)];
    if (Array.isArray(x.value)) return itemOfList(x.value, item.value);
    demand(x.value instanceof Tensor && !x.value.isNumber, "Only a tensor takes a subscript.");
    const library = this.followsNumPy ? undefined : x.value.library;
    const fn = functionNamed(library ? `${library}.index` : "index");
    const value = /** @type {Value} */ (blaming(item, () => itemsBetweenBrackets(fn, item.value)));
    return this.steps.take(fn, { x, items: { ...item, value } }, { span: node, isSyntax: true });
  }

  /** @param {Value} made @param {Field[]} fields */
  #withGradient(made, fields) {
    const flag = fields.find(({ key }) => key?.text === "requires_grad");
    return flag && flagOf(this.value(flag.node)) ? requiringGradient(made) : made;
  }

  /** @param {Node & { type: "call" }} node */
  #call(node) {
    const { of: callee, closer } = node;
    /** @param {Span} name */
    const invocation = (name) => ({
      steps: this.steps,
      given: this.#fields(node.fields),
      span: node,
      name,
      closer,
    });
    if (callee.type !== "attribute") {
      const fn = this.lookUp(callee);
      demand(fn instanceof Path, "This is not a function. Write a subscript in square brackets.");
      return invokeFunction(fn.text, invocation(callee));
    }
    const { of: owner, name } = callee;
    const isAt =
      owner.type === "subscript" && owner.of.type === "attribute" && owner.of.name.text === "at";
    if (isAt && owner.of.type === "attribute") {
      const x = this.argument(owner.of.of);
      demand(x.value instanceof Tensor, "Only a tensor has at. Write jnp.array(…).");
      return invokeAt(x, this.argument(owner.item), name.text, invocation(name));
    }
    const value = this.lookUp(owner);
    if (value instanceof Path)
      return invokeFunction(`${value.text}.${name.text}`, invocation(callee));
    demand(
      value instanceof Tensor,
      `Only a tensor has ${name.text} here. Make this one, as in np.array([…]).`,
    );
    return invokeMethod({ start: owner.start, end: owner.end, value }, name.text, invocation(name));
  }
}
