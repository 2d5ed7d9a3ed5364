// `make build` joins js/core/ into one module, and `make declarations` joins each entry's types.
import { readFileSync } from "node:fs";
import { dts } from "rollup-plugin-dts";

const { exports } = JSON.parse(readFileSync("package.json", "utf8"));

const failOnWarning = (level, log, handle) => handle(level === "warn" ? "error" : level, log);

// Hosts load the core sooner without its comments, which are over a third of it, and if it is all ASCII.
const lighten = {
  name: "lighten",
  renderChunk: (code) =>
    code
      .replace(/^ *\/\*\*(?:(?!\*\/).)*\*\/\n/gms, "")
      .replace(/^ *\/\/ (?!Generated from js\/core).*\n/gm, "")
      .replace(/[^\n -~]/gu, (letter) => `\\u{${letter.codePointAt(0).toString(16)}}`),
};

// A host takes about a millisecond to load each module. The code stays as it is written, so a
// stack trace can be read.
const core = {
  onLog: failOnWarning,
  input: "js/core/index.js",
  external: [/wasm\.js$/],
  plugins: [lighten],
  output: {
    file: "js/generated/core.js",
    banner: "// Generated from js/core/ by `make build`. Do not edit.",
  },
};

// The types that users can import from the main entry. A name that has been released must stay.
const PUBLIC_TYPES = `BagOptions Dtype Explanation GatherOptions Item Mode StoredFormat TableDtype
  TableLike TensorLike WriteOptions`.split(/\s+/);

// JavaScript cannot pass types on without loading their module.
const exportTypes = {
  name: "export-types",
  transform: (code, path) =>
    path.endsWith("/js/index.d.ts")
      ? `${code}export type { ${PUBLIC_TYPES} } from "./core/types.js";`
      : null,
};

// tsc copies comments that an editor would show as noise: those that it has turned into types of
// their own, and the parameter with which a function refuses options.
const tidyComments = {
  name: "tidy-comments",
  transform: (code) =>
    code
      .replace(/\/\*\*.*?\*\/\n/gs, (comment) => (/@typedef|@import/.test(comment) ? "" : comment))
      .replace(/^.*@param \{\[\]\} extra\n/gm, ""),
};

// What several entries use goes into one file.
const SHARED = /\/(core\/types\b|core\/tensor\/tensor\.|dialects\/types\.)/;

const declarations = {
  // The helper types that the entries share are private on purpose.
  onLog: (level, log, handle) =>
    log.message.includes("private shared type exports") || failOnWarning(level, log, handle),
  input: Object.fromEntries(
    Object.values(exports).map((entry) => [
      /([^/]+)\.d\.ts$/.exec(entry.types)[1],
      `build/declarations/${entry.default.replace(/\.js$/, ".d.ts")}`,
    ]),
  ),
  // Otherwise the main entry would also export whatever the others share with it.
  preserveEntrySignatures: "strict",
  plugins: [exportTypes, tidyComments, dts()],
  output: {
    dir: "js/generated/types",
    chunkFileNames: "[name].d.ts",
    manualChunks: (path) => (SHARED.test(path) ? "tensor" : null),
    banner: '/// <reference lib="esnext.disposable" />',
  },
};

export default ({ configDeclarations }) => (configDeclarations ? declarations : core);
