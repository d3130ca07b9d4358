// Preact and htm. Text in a template stays text, so nothing here ever sets innerHTML.
import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export const html = htm.bind(h);
export { render } from "../vendor/preact.js";
export * from "../vendor/hooks.js";

/** Class names, without those that are false. */
export const classes = (...names) => names.filter(Boolean).join(" ");
