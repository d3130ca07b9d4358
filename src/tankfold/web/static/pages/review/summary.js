// What the mistakes cost, and how much of the play was graded.
import { Reasons } from "../../components/advice.js";
import { Button } from "../../components/controls.js";
import { Dialog } from "../../components/layout.js";
import { amount, counted, number, sentence } from "../../lib/format.js";
import { classes, html, useState } from "../../lib/ui.js";
import { VERDICTS, unitOf } from "./words.js";

const Coverage = ({ review: { why_ungraded: ungraded, assumptions, why_skipped: skipped }, onClose }) => html`
  <${Dialog} title="What this review covers" onClose=${onClose}>
    <div class="stack tight review-coverage">
      <p>
        A decision is judged by what you could know, never by its result. A loss within the advisor's margin of error is too close
        to call. Play that leaves the preflop charts has no price, and is not in the totals.
      </p>
      <h3>Not graded</h3>
      ${ungraded.length
        ? html`<table><tbody>${ungraded.map(({ reason, decisions }) => html`<tr><td class="n">${number(decisions)}</td><td>${sentence(reason)}</td></tr>`)}</tbody></table>`
        : html`<p class="faint">Every decision was graded.</p>`}
      ${skipped.length > 0 && html`<h3>Could not be read</h3><${Reasons} reasons=${skipped} />`}
      ${assumptions.length > 0 && html`<h3>Assumptions</h3><${Reasons} reasons=${assumptions} />`}
    </div>
  <//>
`;

export function Summary({ review, verdict, onVerdict }) {
  const [explaining, setExplaining] = useState(false);
  const { verdicts, losses, why_skipped: skipped } = review;
  const all = Object.values(verdicts).reduce((sum, count) => sum + count);
  return html`
    <section class="panel review-summary" aria-label="Totals">
      ${losses.map((total) => html`<div class="review-total"><b class="bad">−${amount(total.loss)}</b><span>${unitOf(total)}<br /><span class="faint">lost in ${counted(total.mistakes, "mistake")}</span></span></div>`)}
      ${!losses.length && html`<div class="review-total"><b>0</b><span>mistakes found<br /><span class="faint">in what was priced</span></span></div>`}
      <div class="review-verdicts">
        <div class="review-bar" aria-hidden="true">
          ${Object.keys(VERDICTS).map((name) => verdicts[name] > 0 && html`<i class="review-is-${name}" style=${{ flex: verdicts[name] }} />`)}
        </div>
        <div class="row">
          ${Object.entries(VERDICTS).map(
            ([name, { list }]) =>
              (verdicts[name] > 0 || name === verdict) &&
              html`<button type="button" aria-pressed=${name === verdict} onClick=${() => onVerdict(name)}>
                <i class="review-is-${name}" />${list} <b>${number(verdicts[name])}</b>
              </button>`,
          )}
        </div>
      </div>
      <${Button} kind="quiet" icon=${skipped.length ? "warning" : "info"} class=${classes(skipped.length && "warn")} onClick=${() => setExplaining(true)}>
        ${number(all - verdicts.ungraded)} of ${number(all)} graded
      <//>
      ${explaining && html`<${Coverage} review=${review} onClose=${() => setExplaining(false)} />`}
    </section>
  `;
}
