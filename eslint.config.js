import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "output/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  // Classic scripts, since a page opened from disk cannot load modules.
  { files: ["themes/**", "src/**"].map((folder) => `${folder}/*.js`), languageOptions: { sourceType: "script", globals: globals.browser } },
  // Tests run in Node and hand functions to the browser.
  { files: ["tests/**/*.{js,mjs}", "benches/**/*.{js,mjs}"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
