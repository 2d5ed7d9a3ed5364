import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".toolchain/", "build/", "js/generated/"] },
  js.configs.recommended,
  {
    rules: { eqeqeq: ["error", "always", { null: "ignore" }], "prefer-const": "error" },
  },
  // The library is ES2022. Only the readers of files may use more of a host than WebAssembly.
  {
    files: ["js/**"],
    languageOptions: { ecmaVersion: 2022, globals: { WebAssembly: "readonly" } },
  },
  { files: ["js/files/**"], languageOptions: { globals: globals["shared-node-browser"] } },
  { ignores: ["js/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
