// Writes the JavaScript that passes each C function its arguments and reads its reply, by the rules
// at the top of wasm/boundary.h. The code calls js/core/binding/message.js and arena.js.

/**
 * @import { Header, Member, Signature } from "./header.js"
 *
 * @typedef {object} Input How JavaScript gives a C value.
 * @property {string} jsType
 * @property {(value: string) => string} [pass] Code for it as an argument of a wasm function.
 * @property {(at: string, value: string) => string} store Code that writes it as a field.
 * @property {(value: string) => string[]} [tensors] Code for the views in it.
 */

/** @type {(name: string) => string} */
const camel = (name) => name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());

/** @type {(name: string) => string} From ndg_rule to Rule. */
const typeName = (name) => camel(name.replace("ndg", ""));

/** @type {(members: Member[], i: number) => boolean} */
const isList = (members, i) => members[i]?.type.endsWith("*") && members[i + 1]?.name === "count";

/** @type {(jsType: string, pass?: (value: string) => string) => Input} */
const word = (jsType, pass = (value) => value) => ({
  jsType,
  pass,
  store: (at, value) => `message.setWord(${at}, ${pass(value)})`,
});

/** @type {(jsType: string, setter: string, pass?: Input["pass"]) => Input} */
const setBy = (jsType, setter, pass) => ({
  jsType,
  pass,
  store: (at, value) => `message.${setter}(${at}, ${value})`,
});

export class Marshaller {
  #header;
  /** @type {Map<string, string>} The writers and readers that the functions need, by name. */
  helpers = new Map();

  /** @param {Header} header */
  constructor(header) {
    this.#header = header;
  }

  /** @param {string} struct */
  #fieldsOf = (struct) => this.#header.structs.get(struct) ?? [];

  /** @type {(struct: string, field: Member) => number} */
  #offsetOf = (struct, { name }) => this.#header.valueOf(`offsetof(${struct}, ${name})`);

  /** @param {string} type */
  #isWord = (type) =>
    /^(int|uint32_t|size_t|(const )?void \*)$/.test(type) ||
    this.#header.enums.some(({ name }) => name === type);

  /**
   * @param {string} struct
   * @param {"value" | "pointer" | "list"} form
   * @returns {Input}
   */
  #structInput(struct, form) {
    const name = typeName(struct);
    const inner = this.#writerFor(struct);
    const placing = `write${name}, ${this.#header.valueOf(`sizeof(${struct})`)}`;
    /** @type {(value: string) => string[]} */
    const within = (value) => inner.flatMap((each) => each.tensors?.(`${value}.${each.key}`) ?? []);
    if (form === "value") {
      const store = (/** @type {string} */ at, /** @type {string} */ value) =>
        `write${name}(message, ${at}, ${value})`;
      return { jsType: name, store, tensors: within };
    }
    if (form === "list") {
      return {
        ...word(`readonly ${name}[]`, (value) => `message.structs(${placing}, ${value})`),
        tensors: (value) => [`...${value}.flatMap((each) => [${within("each").join(", ")}])`],
      };
    }
    return { ...word(name, (value) => `message.struct(${placing}, ${value})`), tensors: within };
  }

  /**
   * @param {string} type
   * @param {"argument" | "field" | "list"} use
   * @returns {Input}
   */
  #inputFor(type, use) {
    const pointee = /^const (\w+) \*$/.exec(type)?.[1] ?? "";
    if (pointee === "ndg_tensor") {
      this.#writerFor(pointee);
      return { ...word("View | null", (v) => `message.tensor(${v})`), tensors: (v) => [v] };
    }
    if (pointee === "int64_t") {
      return use === "argument"
        ? word("number | null", (value) => `message.integer(${value})`)
        : word("readonly number[]", (value) => `message.integers(${value})`);
    }
    if (this.#header.structs.has(type)) return this.#structInput(type, "value");
    if (this.#header.structs.has(pointee))
      return this.#structInput(pointee, use === "list" ? "list" : "pointer");
    if (this.#isWord(type)) return word("number");
    if (type === "bool") return setBy("boolean", "setBoolean", (value) => `${value} ? 1 : 0`);
    if (type === "int64_t") return setBy("number", "setInteger", (value) => `BigInt(${value})`);
    if (type === "ndg_index_bits") return setBy("bigint", "setBigInt");
    if (type.startsWith("uint8_t[")) return setBy("Uint8Array", "setBytes");
    throw new Error(`the boundary has no way to pass ${type}`);
  }

  /**
   * The members with their inputs. `key` is how to find each in the object that JavaScript gives,
   * and `given` whether it is a property of that object.
   * @param {Member[]} members
   * @param {"argument" | "field"} use
   */
  #inputsFor(members, use) {
    return members.map((member, i) => {
      const counts = isList(members, i - 1);
      const key = counts ? `${camel(members[i - 1].name)}.length` : camel(member.name);
      const input = this.#inputFor(member.type, isList(members, i) ? "list" : use);
      return { ...input, member, key, given: !counts };
    });
  }

  /** @param {{ given: boolean, key: string, jsType: string }[]} inputs */
  #objectType = (inputs) =>
    `{ ${inputs.flatMap(({ given, key, jsType }) => (given ? `${key}: ${jsType}` : [])).join(", ")} }`;

  /**
   * Adds the function that writes a struct, and returns its fields' inputs.
   * @param {string} struct
   */
  #writerFor(struct) {
    const name = typeName(struct);
    const inputs = this.#inputsFor(this.#fieldsOf(struct), "field");
    const stores = inputs.map(({ member, key, store }) =>
      store(`at + ${this.#offsetOf(struct, member)}`, `value.${key}`),
    );
    this.helpers.set(
      `write${name}`,
      `/** @typedef {${this.#objectType(inputs)}} ${name} */

      /** @type {(message: Message, at: number, value: ${name}) => void} */
      export function write${name}(message, at, value) { ${stores.join(";")} }
      export const ${name.toUpperCase()}_BYTES = ${this.#header.valueOf(`sizeof(${struct})`)};`,
    );
    return inputs;
  }

  /**
   * The member of a reader class that reads one field.
   * @param {string} struct
   * @param {Member} field
   */
  #accessorFor(struct, field) {
    const [, type, isArray] = /^(.*?)(\[\d+\])?$/.exec(field.type) ?? [];
    const at = `this.at + ${this.#offsetOf(struct, field)}`;
    const name = camel(field.name);
    if (this.#header.structs.has(type))
      return `get ${name}() { return new ${this.#readerFor(type)}(this.arena, ${at}); }`;
    if (field.type === "double")
      return `get ${name}() { return new DataView(this.arena.buffer).getFloat64(${at}, true); }`;
    const getter =
      { bool: "booleanAt", int64_t: "integerAt", ndg_index_bits: "bigIntAt" }[type] ??
      (type.endsWith("*") ? "addressAt" : this.#isWord(type) ? "wordAt" : undefined);
    if (!getter) throw new Error(`the boundary has no way to read ${field.type}`);
    if (!isArray) return `get ${name}() { return this.arena.${getter}(${at}); }`;
    return `/** @param {number} i */
      ${name}(i) { return this.arena.${getter}(${at} + ${type === "int64_t" ? 8 : 4} * i); }`;
  }

  /**
   * Adds the class that reads a struct, and returns its name.
   * @param {string} struct
   * @returns {string}
   */
  #readerFor(struct) {
    const name = `${typeName(struct)}Reader`;
    const accessors = this.#fieldsOf(struct).map((field) => this.#accessorFor(struct, field));
    this.helpers.set(
      name,
      `export class ${name} {
        /** @param {Memory} arena @param {number} at */
        constructor(arena, at) { this.arena = arena; this.at = at; }
        ${accessors.join("\n")}
      }`,
    );
    return name;
  }

  /**
   * The body of a function that makes a call and returns its reply.
   * @param {string} call
   * @param {string} returns
   */
  #bodyFor(call, returns) {
    const struct = /^const (\w+) \*$/.exec(returns)?.[1];
    if (!struct) return returns.endsWith("*") ? `${call} >>> 0` : call;
    return `{
      const at = ${call};
      return at === 0 ? null : new ${this.#readerFor(struct)}(message.arena, at);
    }`;
  }

  /**
   * The JavaScript for a function. One that describes an operation becomes an object, from which
   * the driver also learns the tensors of a call.
   * @param {Signature} signature
   */
  wrap({ name, returns, parameters }) {
    const takesJob = /ndg_job \*$/.test(parameters[0]?.type);
    const inputs = this.#inputsFor(parameters.slice(takesJob ? 1 : 0), "argument");
    const passed = inputs.map(({ pass, key }) => pass?.(`args.${key}`));
    const call = `message.wasm.${name}(${[...(takesJob ? ["message.arena.job"] : []), ...passed]})`;
    const body = this.#bodyFor(call, returns);
    const type = this.#objectType(inputs);
    const tensors = inputs.flatMap((input) => input.tensors?.(`args.${input.key}`) ?? []);
    if (returns === "ndg_status" && inputs.length > 0) {
      return `/** @type {Operation<${type}>} */
        export const ${camel(name)} = {
          tensorsOf: (args) => [${tensors}],
          describe: (message, args) => ${body},
        };`;
    }
    const [argsTag, args] = inputs.length > 0 ? [`@param {${type}} args`, ", args"] : ["", ""];
    return `/** @param {Message} message ${argsTag} */
      export const ${camel(name)} = (message${args}) => ${body};`;
  }
}
