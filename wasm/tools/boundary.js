// Prints js/generated/boundary.js, from wasm/boundary.h and the built module:
//   node wasm/tools/boundary.js build/ndgather.wasm
import { readFileSync } from "node:fs";
import { format } from "prettier";
import { readHeader } from "./header.js";
import { Marshaller } from "./marshal.js";

const header = readHeader();

/** What only the built module knows: its exports, where its heap starts, and its formats. */
function askModule() {
  const memory = new WebAssembly.Memory({ initial: 256, maximum: 256 });
  const module = new WebAssembly.Module(readFileSync(process.argv[2]));
  const wasm = /** @type {any} */ (new WebAssembly.Instance(module, { env: { memory } }).exports);
  const bytes = Buffer.from(memory.buffer);
  /** @type {(at: number, struct: string, field: string) => number} */
  const read = (at, struct, field) =>
    bytes.readUint32LE(at + header.valueOf(`offsetof(${struct}, ${field})`));
  const formats = [];
  for (let at; (at = wasm.ndg_format_at(formats.length));) {
    const name = read(at, "ndg_format", "name");
    formats.push([
      bytes.toString("utf8", name, bytes.indexOf(0, name)),
      read(at, "ndg_format", "block_length"),
      read(at, "ndg_format", "block_bytes"),
    ]);
  }
  return { wasm, formats, heapStart: read(wasm.ndg_open_arena(), "ndg_arena", "heap") };
}

/**
 * An enum's constants, and their names in lower case by value.
 * @param {import("./header.js").Header["enums"][number]} declared
 */
function constantsOf({ name, members }) {
  const constants = members.map((each) => `export const ${each} = ${header.valueOf(each)};`);
  if (!name) return constants.join("\n");
  const names = [];
  for (const each of members) names[header.valueOf(each)] = each.slice(4).toLowerCase();
  const list = `export const ${name.slice(4).toUpperCase()}_NAMES = ${JSON.stringify(names)};`;
  return [...constants, list].join("\n");
}

const { wasm, formats, heapStart } = askModule();
const marshaller = new Marshaller(header);
const functions = header.functions
  .filter(({ name }) => name in wasm)
  .map((signature) => marshaller.wrap(signature));
const sections = [
  `// Generated from wasm/boundary.h by \`make build\`. Do not edit.

  /**
   * @import { View } from "../core/tensor/view.js"
   * @import { Arena as Memory } from "../core/binding/arena.js"
   * @import { Message } from "../core/binding/message.js"
   */

  /**
   * @template Args
   * @typedef {object} Operation
   * @property {(args: Args) => (View | null)[]} tensorsOf The data first.
   * @property {(message: Message, args: Args) => number} describe Returns a status.
   */`,
  ...header.enums.map(constantsOf),
  `export const HEAP_START = ${heapStart};`,
  `/** @type {[name: string, blockLength: number, blockBytes: number][]} By number. */
  export const FORMAT_TABLE = ${JSON.stringify(formats)};`,
  ...marshaller.helpers.values(),
  ...functions,
];
process.stdout.write(await format(sections.join("\n\n"), { parser: "babel", printWidth: 100 }));
