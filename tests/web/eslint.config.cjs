const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, STYLES: "readonly" } },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "max-len": [
        "error",
        { code: 120, ignoreRegExpLiterals: true, ignoreStrings: true, ignoreTemplateLiterals: true },
      ],
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
  { files: ["tests/**", "docs/**"], languageOptions: { globals: globals.node } },
];
