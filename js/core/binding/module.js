// The WebAssembly module, which is compiled at first use.
import { bytesByRank, moduleText } from "../../generated/wasm.js";
import { fault } from "../errors/fault.js";

// The smallest modules: one that is empty, and one with a function that takes a SIMD vector.
const EMPTY = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const WITH_SIMD = [...EMPTY, 1, 5, 1, 0x60, 1, 0x7b, 0];

/** WebKit applies a content security policy only when a module is instantiated. */
const startEmpty = () => new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(EMPTY)));

/** Says why the module did not compile, and what to do. */
function diagnosis() {
  if (typeof WebAssembly === "undefined")
    return "this host has WebAssembly turned off; turn it on, or leave its JIT-less or lockdown mode";
  if (!WebAssembly.validate(Uint8Array.from(WITH_SIMD)))
    return "this host's WebAssembly has no SIMD; use a current browser or Node, on a processor with SSE4.1 or NEON";
  try {
    startEmpty();
  } catch {
    return `this host forbids compiling WebAssembly; add 'wasm-unsafe-eval' to the script-src of its content security policy, or bundle with the "workerd" condition`;
  }
}

/** The module's bytes, from the text that wasm/tools/embed.js wrote. */
export function embeddedBytes() {
  const [FIRST, DIGITS, LAST] = [35, 88, 122];
  const text = moduleText;
  const bytes = new Uint8Array(text.length);
  // This runs once, before the VM has optimised it, so the loop does as little as it can.
  const byCode = new Uint8Array(FIRST + bytesByRank.length);
  byCode.set(bytesByRank, FIRST);
  let length = 0;
  for (let i = 0, end = text.length; i < end;) {
    const code = text.charCodeAt(i++);
    bytes[length++] = byCode[code > LAST ? (code - LAST) * DIGITS + text.charCodeAt(i++) : code];
  }
  return bytes.subarray(0, length);
}

function compile() {
  const bytes = embeddedBytes();
  try {
    startEmpty();
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    throw fault(Error, diagnosis() ?? `the module did not compile: ${cause}`, { cause });
  }
}

/** @type {object | undefined} A WebAssembly.Module; only the DOM's types have that name. */
let compiled;

/**
 * Supplies the module, for a host that cannot compile it.
 * @param {object} module
 */
export const useModule = (module) => void (compiled = module);

export const compiledModule = () => (compiled ??= compile());
