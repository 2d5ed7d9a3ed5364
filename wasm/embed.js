// Prints a wasm module as an ES module, so that no bundler has to find a .wasm file.
import { readFileSync } from "node:fs";

console.log(`// Generated from ndgather.wasm by \`make build\`. Do not edit.
/** @type {string} */
export const base64 =
  "${readFileSync(process.argv[2], "base64")}";`);
