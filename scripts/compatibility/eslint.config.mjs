import { readFileSync } from "node:fs";

import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import globals from "globals";

import { missingMembers } from "./members.mjs";

const PROVIDED = ["inert", "showModal", "returnValue", "submitter"]; // by older.js
const TESTED_FOR = ["share"];
const ES2021 = es.configs["flat/restrict-to-es2021"];
const UNTYPED = readFileSync(new URL("untyped-modules.txt", import.meta.url), "utf8").trim().split("\n");

// tsc checks only the modules that ask for it, and would otherwise follow imports into the untyped ones.
const asksForTypes = {
  create: ({ sourceCode, report }) => ({
    Program: (node) => sourceCode.text.startsWith("// @ts-check\n") || report({ node, message: "Begin a new module with // @ts-check." }),
  }),
};

/** The store is used by the table, which is used by offline play. Nothing imports the other way. */
const neverImporting = (files, folders) => ({
  files,
  rules: {
    "no-restricted-imports": ["error", { patterns: [{ regex: `/(${folders})/`, message: "Imports go from offline/ to table/ to store/." }] }],
  },
});

export default [
  neverImporting(["static/js/store/**/*.js"], "table|offline"),
  neverImporting(["static/js/table/**/*.js", "games/catalogue/**/*.js"], "offline"),
  {
    ignores: UNTYPED,
    plugins: { own: { rules: { "asks-for-types": asksForTypes } } },
    rules: { ...js.configs.recommended.rules, "own/asks-for-types": "error" },
  },
  ES2021,
  {
    plugins: { compat },
    languageOptions: { globals: globals.browser },
    settings: { lintAllEsApis: true, "es-x": { aggressive: true } },
    rules: {
      "compat/compat": "error",
      "no-restricted-properties": ["error", ...missingMembers([...PROVIDED, ...TESTED_FOR])],
      "no-restricted-syntax": [
        "error",
        {
          selector: ":matches(Literal[value=/:has\\(|:focus-visible|:modal/], TemplateElement[value.raw=/:has\\(|:focus-visible|:modal/])",
          message: "A query with this selector throws in older browsers.",
        },
        {
          selector:
            ":matches(MemberExpression[object.property.name=style] > .property, CallExpression[callee.property.name=animate] Property > .key)[name=/^(translate|rotate|scale)$/]",
          message: "Use transform.",
        },
        { selector: "CallExpression[callee.property.name=at]", message: "at() is ES2022." },
        { selector: "NewExpression[callee.name=FormData][arguments.length=2]", message: "Older browsers ignore the submitter." },
      ],
      // Every supported browser has these parts of ES2022.
      ...Object.fromEntries(
        ["instance-fields", "private-fields", "private-methods", "static-fields"].map((part) => [`es-x/no-class-${part}`, "off"]),
      ),
      // These would also find our own properties named `at`.
      "es-x/no-array-prototype-at": "off",
      "es-x/no-string-prototype-at": "off",
      // Without types, these cannot tell an iterator's new methods from an array's old ones.
      ...Object.fromEntries(Object.keys(ES2021.rules).filter((rule) => rule.includes("no-iterator-prototype")).map((rule) => [rule, "off"])),
    },
  },
];
