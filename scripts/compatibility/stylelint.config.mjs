import stylelint from "stylelint";

// A browser that lacks one of these ignores it, and the page loses only polish.
const HARMLESS = [
  "at-rules.property",
  "at-rules.property.inherits",
  "at-rules.property.initial-value",
  "at-rules.property.syntax",
  "at-rules.media.scripting",
  "properties.-webkit-tap-highlight-color",
  "properties.-webkit-touch-callout",
  "properties.accent-color",
  "properties.contain",
  "properties.overscroll-behavior",
  "properties.scrollbar-width",
  "properties.text-wrap",
  "selectors.-moz-progress-bar",
  "selectors.-webkit-progress-bar",
  "selectors.-webkit-progress-value",
  "selectors.backdrop",
  "selectors.backdrop.dialog",
  "selectors.focus-visible",
];
// Too new only in flex layout, which the plugin cannot tell from a grid. Flex layout has flex-start and flex-end.
const IN_GRIDS = ["properties.align-content.flex_context.start_end", "properties.align-items.flex_context.start_end"];

const ruleName = "solitaire/focus-visible-alone";
const focusVisibleAlone = stylelint.createPlugin(ruleName, () => (root, result) => {
  root.walkRules(/:focus-visible/, (node) => {
    if (node.selectors.every((selector) => selector.includes(":focus-visible"))) return;
    stylelint.utils.report({ ruleName, result, node, message: "iOS 15.0 drops a whole list that has :focus-visible. Split the rule." });
  });
});

export default {
  plugins: ["stylelint-browser-compat", focusVisibleAlone],
  rules: {
    "plugin/browser-compat": [true, { allow: { features: [...HARMLESS, ...IN_GRIDS], partialImplementation: true } }],
    // The plugin does not know container units, nor look inside custom properties.
    "unit-disallowed-list": ["cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax", "dvh", "dvw", "svh", "svw", "lvh", "lvw", "lh"],
    [ruleName]: true,
  },
};
