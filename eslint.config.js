import { readFileSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

// These were written before the checks. A script leaves the list when it is rewritten.
const older = readFileSync(new URL(".older-scripts", import.meta.url), "utf8").match(/\S+/g) ?? [];

export default [
  { ignores: [".venv", "build", ...older] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
    },
  },
  { files: ["src/**"], languageOptions: { globals: globals.browser } },
  { files: ["src/**/*worker.js"], languageOptions: { globals: globals.serviceworker } },
  { ignores: ["src/cardlab/*/{static,files}/**"], languageOptions: { globals: globals.node } },
];
