// The expert system's reasons, as a tree.
import { Icon } from "../../components/icons.js";
import { capital } from "../../lib/format.js";
import { html } from "../../lib/ui.js";

export const OWN_FILE = "rules";
export const placeOf = ({ file, line }) => (file === OWN_FILE ? `line ${line}` : `${file}, line ${line}`);

function nested(steps) {
  const parents = [{ reasons: [] }];
  for (const step of steps) {
    const node = { ...step, reasons: [] };
    parents[step.depth].reasons.push(node);
    parents[step.depth + 1] = node;
  }
  return parents[0].reasons;
}

const Steps = ({ steps, onLine }) => html`
  <ul class="spot-proof">
    ${steps.map(
      (step) => html`<li>
        <p>
          <span class=${step.holds ? "good" : "bad"} role="img" aria-label=${step.holds ? "holds" : "fails"}><${Icon} name=${step.holds ? "check" : "cross"} /></span>
          <span>
            ${step.line ? html`<b>${step.text}</b>` : step.text} <span class="faint small">${step.note && `(${step.note}) `}</span>
            ${step.file === OWN_FILE && onLine
              ? html`<button type="button" class="spot-link small" onClick=${() => onLine(step.line)}>${placeOf(step)}</button>`
              : step.line && html`<span class="faint small">${placeOf(step)}</span>`}
          </span>
        </p>
        ${step.reasons.length > 0 && html`<${Steps} steps=${step.reasons} onLine=${onLine} />`}
      </li>`,
    )}
  </ul>
`;

export const decisionOf = (why) => capital(why.text ?? "no advice");

export const Proof = ({ why, onLine }) => html`
  ${why.proof.length ? html`<${Steps} steps=${nested(why.proof)} onLine=${onLine} />` : html`<p>No rule holds, so ${why.action}.</p>`}
  ${why.closest.length > 0 && html`<h3>Rules that came closest</h3><${Steps} steps=${why.closest.flatMap(nested)} onLine=${onLine} />`}
`;
