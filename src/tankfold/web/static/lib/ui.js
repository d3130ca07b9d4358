// Preact and htm. Text in a template stays text, so nothing here ever sets innerHTML.
import htm from "../vendor/htm.js";
import { h, render } from "../vendor/preact.js";

export const html = htm.bind(h);
export { render };
export * from "../vendor/hooks.js";

/** Class names, without those that are false. */
export const classes = (...names) => names.filter(Boolean).join(" ");
