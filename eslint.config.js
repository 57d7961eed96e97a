import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["pkg/", "target/"] },
  js.configs.recommended,
  { files: ["web/**", "referee/**", "sdk/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**", "examples/**", "benches/**", "web/build.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
