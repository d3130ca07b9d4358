// A text area with line numbers and marked lines. A copy of the text behind it draws the marks and sets its height.
import { html, useMemo } from "../../lib/ui.js";

/** Puts the caret's selection on a line, and scrolls there. */
export function goToLine(area, number) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  area.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  area.focus({ preventScroll: true });
  area.previousElementSibling.children[number - 1]?.scrollIntoView({ block: "nearest" });
}

/** `marks` maps a line's number to error, warning or fired. */
export function Editor({ area, label, value, onChange, marks }) {
  const lines = useMemo(
    () => value.split("\n").map((line, at) => html`<div class=${marks[at + 1]} data-line=${at + 1}>${line || " "}</div>`),
    [value, JSON.stringify(marks)],
  );
  return html`
    <div class="spot-editor">
      <div>
        <div class="spot-lines" aria-hidden="true">${lines}</div>
        <textarea ref=${area} aria-label=${label} spellcheck=${false} autocapitalize="off" value=${value}
          placeholder="Raise; Preflop, raisers = 0, [22+, A2s+]" onInput=${(event) => onChange(event.target.value)} />
      </div>
    </div>
  `;
}
