// The advice at one decision, and the ranges behind it.
import { Advice, Ranges } from "../../components/advice.js";
import { Button } from "../../components/controls.js";
import { JobStatus } from "../../components/job.js";
import { Badge, Note, Panel } from "../../components/layout.js";
import { HANDS } from "../../components/ranges.js";
import { amount, capital, number, sentence } from "../../lib/format.js";
import { href } from "../../lib/router.js";
import { classes, html, useState } from "../../lib/ui.js";
import { VERDICTS, advisorName, cost, shortUnit } from "./words.js";

function Headline({ decision, bigBlind }) {
  const { verdict, played_text: played, best_text: best, loss, unit } = decision;
  const { name, tone, sign } = VERDICTS[verdict];
  const blinds = unit === "chips" && loss > 0 ? ` (${number(loss / bigBlind, 1)} bb)` : "";
  return html`
    <div class=${classes("note review-headline", tone)}>
      <span class="review-sign" aria-hidden="true">${sign}</span>
      <div>
        <h3>${name}${verdict === "mistake" && `: −${amount(loss)} ${shortUnit(decision)}${blinds}`}</h3>
        ${played && html`<p>You played <b>${played}</b>.</p>`}
        ${best && verdict !== "best" && html`<p>${loss === null ? "The chart plays" : verdict === "close" ? "Slightly ahead:" : "Better:"} <b>${best}</b>.</p>`}
      </div>
    </div>
  `;
}

function Grounds({ decision }) {
  const { advice, option, reason, loss } = decision;
  if (!advice) return html`<p>${sentence(reason)}</p>`;
  const margin = loss !== null && advice.margin > 0 && ` Losses up to ${amount(advice.margin)} ${shortUnit(decision)} are within its margin of error.`;
  return html`
    <${Advice} advice=${advice.unit === "chips" ? { ...advice, unit: shortUnit(decision) } : advice} played=${option} />
    <p class="faint small">Graded by ${advisorName(advice)}.${margin}</p>
  `;
}

function Difference({ whatIf: { answer, form }, decision }) {
  const [before, now] = [decision.advice, answer.advice];
  return html`
    <p class="small">In the review: <b>${VERDICTS[decision.verdict].name.toLowerCase()}</b>${decision.loss > 0 && `, −${cost(decision)}`}. A what-if changes no total.</p>
    ${now?.advisor === "chart" && html`<${Note} tone="warn">The charts grade this decision, and they adapt to neither ranges nor payouts.<//>`}
    ${before && now && before.advisor !== now.advisor &&
    html`<${Note} tone="warn">The method differs too: ${advisorName(now)}, where the review used ${advisorName(before)}.<//>`}
    ${form.versus !== null && now?.advisor === "solver" && html`<${Note}>Your range is taken as the one at the start of this street.<//>`}
  `;
}

/** `away` is given when the table shows another moment, and goes back to this one. */
export function Verdict({ decision, whatIf, bigBlind, away }) {
  const shown = whatIf.answer ?? decision;
  const pending = whatIf.changed && !whatIf.answer;
  const title = html`Your ${decision.street} decision ${whatIf.answer && html`<${Badge} tone="warn">What-if<//>`}`;
  const back = !whatIf.form && away && html`<${Button} kind="quiet" icon="undo" onClick=${away}>Show it<//>`;
  return html`
    <${Panel} title=${title} about=${decision.kind} actions=${back} class=${classes("review-advice", whatIf.answer && "review-what-if")}>
      ${whatIf.status && html`<${JobStatus} of=${whatIf.status} />`}
      ${whatIf.answer && html`<${Difference} whatIf=${whatIf} decision=${decision} />`}
      ${pending && html`<p class="small">Below is the review's own answer, without your changes.</p>`}
      <div class=${classes("stack tight", pending && "stale")}>
        <${Headline} decision=${shown} bigBlind=${bigBlind} />
        <${Grounds} decision=${shown} />
      </div>
      ${shown.spot &&
      html`<div class="row">
        ${!whatIf.form && html`<${Button} shortcut="w" onClick=${whatIf.open}>What if…<//>`}
        <${Button} icon="spot" href=${href("spot", { spot: shown.spot })}>Open in Spot<//>
      </div>`}
    <//>
  `;
}

/** The first of each side shows at once. */
export function RangesPanel({ decision: { advice, estimates }, held, marked }) {
  const [all, setAll] = useState(false);
  const given = [...(advice?.ranges ?? []), ...estimates].map((range) => ({ ...range, title: capital(range.title) }));
  if (!given.length) return null;
  const [own, theirs] = [true, false].map((side) => given.filter((range) => range.own === side));
  const mine = own.find((range) => range.grid[HANDS.indexOf(held)] > 0) ?? own[0];
  const ranges = [mine, ...theirs.slice(0, 1), ...own.filter((range) => range !== mine), ...theirs.slice(1)];
  const source = advice?.advisor === "chart" ? "the charts" : "rules of thumb";
  const notes = [
    estimates.length > 0 && `Estimates come from ${source}, and change no verdict.`,
    !theirs.length && "No opponent in the hand has acted yet, so each may hold any two cards.",
  ].filter(Boolean);
  return html`
    <section class=${classes("panel review-ranges", marked && "review-what-if")} aria-label="Ranges">
      <${Ranges} ranges=${all ? ranges : ranges.slice(0, 2)} held=${held} />
      ${notes.length > 0 && html`<p class="faint small review-lacking">${notes.join(" ")}</p>`}
      ${ranges.length > 2 && html`<${Button} kind="quiet" onClick=${() => setAll(!all)}>${all ? "Fewer ranges" : `All ${ranges.length} ranges`}<//>`}
    </section>
  `;
}
