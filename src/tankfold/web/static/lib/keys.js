import { useLayoutEffect, useRef } from "./ui.js";

const bound = new Set();

/**
 * Shortcuts while a component shows, as `{ ArrowLeft: ["Step back", handler] }`. They are listed under `?`.
 * Only those written `Ctrl+Enter` work in a field.
 */
export function useKeys(keys) {
  const latest = useRef();
  latest.current = keys;
  useLayoutEffect(() => {
    bound.add(latest);
    return () => bound.delete(latest);
  }, []);
}

export const shortcuts = () => Object.assign({}, ...[...bound].map((keys) => keys.current));

addEventListener("keydown", (event) => {
  const control = event.ctrlKey || event.metaKey;
  const presses = ["Enter", " "].includes(event.key) && event.target.closest("button, a, summary");
  const typing = event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
  if (event.defaultPrevented || event.altKey || (!control && (typing || presses))) return;
  const shortcut = shortcuts()[control ? `Ctrl+${event.key}` : event.key];
  if (shortcut) {
    event.preventDefault();
    shortcut[1](event);
  }
});
