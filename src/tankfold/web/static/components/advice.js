// An AdviceView of the API, in parts that pages put together.
import { amount, capital, percent, sentence } from "../lib/format.js";
import { classes, html } from "../lib/ui.js";
import { actionColours } from "./actions.js";
import { Badge, Note } from "./layout.js";
import { RangeFigure } from "./ranges.js";

/** Each action with how often it is taken and what it is worth. `played` is the index of the player's own. */
export function Options({ advice: { actions, unit }, played }) {
  const colours = actionColours(actions.map((option) => option.action));
  const values = actions.map((option) => option.ev).filter((ev) => ev !== null);
  const top = Math.max(...values);
  const size = Math.min(Math.abs(top) / 100, 100 * (top - Math.min(...values)) || Infinity);
  return html`
    <table class="options">
      <thead>
        <tr>
          <th>Action</th><th colspan="2">How often</th>
          ${values.length > 0 && html`<th class="n" title="The expected ${unit === "prize" ? "prize" : "stack"} after the hand">EV, ${unit}</th><th class="n">Loses</th>`}
        </tr>
      </thead>
      <tbody>
        ${actions.map(
          (option, index) => html`<tr class=${classes(option.best && "best")}>
            <td>${capital(option.text)} ${option.best && html`<${Badge} tone="good">Best<//>`} ${index === played && html`<${Badge}>You<//>`}</td>
            <td class="share"><span><i style=${{ width: `${100 * option.probability}%`, background: colours[index] }} /></span></td>
            <td class="n">${percent(option.probability)}</td>
            ${values.length > 0 &&
            html`<td class="n">${option.ev === null ? "" : amount(option.ev, size)}</td>
              <td class="n faint">${option.ev === null || option.ev === top ? "" : amount(top - option.ev, size)}</td>`}
          </tr>`,
        )}
      </tbody>
    </table>
  `;
}

export const Reasons = ({ reasons }) => html`<ul class="reasons">${reasons.map((reason) => html`<li>${sentence(reason)}</li>`)}</ul>`;

export const Assumptions = ({ assumptions }) =>
  assumptions.length > 0 && html`<details><summary>What this assumes</summary><${Reasons} reasons=${assumptions} /></details>`;

export const Ranges = ({ ranges, held }) =>
  ranges.length > 0 && html`<div class="ranges">${ranges.map((range) => html`<${RangeFigure} range=${range} held=${held} />`)}</div>`;

/** All but the ranges. */
export function Advice({ advice, played }) {
  if (!advice.actions.length) return html`<${Note}>No advice: ${advice.reasons.join("; ")}.<//>`;
  return html`
    <div class="stack tight">
      ${advice.doubt && html`<${Note} tone="warn">Not sure: ${advice.doubt}.<//>`}
      <${Options} advice=${advice} played=${played} />
      <${Reasons} reasons=${advice.reasons} />
      <${Assumptions} assumptions=${advice.assumptions} />
    </div>
  `;
}
