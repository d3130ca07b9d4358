// The verdict, and every advisor beside the others.
import { actionColours } from "../../components/actions.js";
import { Advice, Assumptions, Options, Ranges, Reasons } from "../../components/advice.js";
import { Cards } from "../../components/cards.js";
import { Button, Choice } from "../../components/controls.js";
import { JobStatus } from "../../components/job.js";
import { Badge, Empty, Loading, Note, Panel, Problem } from "../../components/layout.js";
import { capital, counted, percent, sentence } from "../../lib/format.js";
import { useJob } from "../../lib/jobs.js";
import { useKept } from "../../lib/kept.js";
import { classes, html, useEffect, useRef, useState } from "../../lib/ui.js";
import { decisionOf, Proof } from "./proof.js";

// In the order shown. Those without a description get a row, and no panel until it is asked for.
const ADVISORS = {
  solver: ["Solver", "The equilibrium of a heads-up pot after the flop"],
  pushfold: ["Push/fold", "The equilibrium of all-in or fold"],
  chart: ["Chart", "The preflop chart for this position"],
  odds: ["Pot odds", "Your equity against the price"],
  expert: ["Expert system", "The shipped Sit&Go rules, with their proof"],
  cases: ["Similar cases", "What was done in spots like this one"],
  predictor: ["Predictor", "How often a hand of this rank wins"],
  shark: ["Shark bot"],
  simple: ["Simple bot"],
  "simple-tight": ["Simple tight bot"],
  pbot: ["PBot"],
};
const wordsFor = (name) => ADVISORS[name] ?? [capital(name)];
const BUDGETS = [[2, "2 s"], [10, "10 s"], [60, "1 min"]];
const STILL_MS = 300;

const keyOf = (request) => request && JSON.stringify([request.spot, request.versus, request.budget]);
const bestOf = (advice) => advice.actions.find((option) => option.best);

/** Keeps the job in step with `request`. Its `result` is given only if it answers that. */
function useComparison(request) {
  const work = useJob("compare");
  const latest = useRef();
  latest.current = work;
  const turn = useRef(Promise.resolve());
  const wanted = keyOf(request);
  const isCurrent = Boolean(wanted) && keyOf(work.job?.request) === wanted;

  // One start at a time, so that each knows the job that it has to cancel.
  const ask = () =>
    (turn.current = turn.current.then(async () => {
      await latest.current.cancel();
      await latest.current.start("/advise/compare", request);
      await new Promise((drawn) => setTimeout(drawn));
    }));
  useEffect(() => {
    if (!wanted || work.job === undefined) return;
    const timer = setTimeout(() => turn.current.then(() => keyOf(latest.current.job?.request) === wanted || ask()), STILL_MS);
    return () => clearTimeout(timer);
  }, [wanted, work.job === undefined]);
  return { work, isCurrent, result: isCurrent ? work.result : null, waits: isCurrent ? work.active : !work.error, ask };
}

function Mix({ actions }) {
  const colours = actionColours(actions.map((option) => option.action));
  const words = actions.filter((option) => option.probability >= 0.005).map((option) => `${option.text} ${percent(option.probability)}`);
  return html`<span class="spot-mix" role="img" aria-label=${words.join(", ")} title=${words.join("\n")}>
    ${actions.map((option, at) => html`<i style=${{ width: `${100 * option.probability}%`, background: colours[at] }} />`)}
  </span>`;
}

function Row({ name, advice, waits, onShow }) {
  const [title] = wordsFor(name);
  if (!advice?.actions.length) {
    const why = advice ? sentence(advice.reasons.join("; ")) : waits ? html`<i class="spinner" /> Thinking` : "Stopped before it answered.";
    return html`<tr><td class="faint">${title}</td><td colspan="3" class="faint small">${why}</td></tr>`;
  }
  const best = bestOf(advice);
  return html`<tr class="link" onClick=${onShow}>
    <td><button type="button" class="spot-link">${title}</button></td>
    <td><b>${capital(best.text)}</b> ${advice.doubt && html`<${Badge} tone="warn" title=${sentence(advice.doubt)}>Not sure<//>`}</td>
    <td><${Mix} actions=${advice.actions} /></td>
    <td class="n">${percent(best.probability)}</td>
  </tr>`;
}

function Verdict({ spot, result, waits, guess, children }) {
  const advice = result?.advisors[result.verdict];
  const { cards } = spot.table.seats[spot.table.actor];
  const answer = advice ? capital(bestOf(advice).text) : result?.verdict || !waits ? "No verdict" : "Thinking…";
  const doubts = [advice?.doubt, guess?.doubt].filter(Boolean);
  return html`
    <section class="panel" aria-label="Verdict">
      <div class="spot-verdict">
        <${Cards} cards=${cards} />
        <div>
          <p class=${classes("spot-answer", !advice && "faint")}>${answer}</p>
          <p class="faint small">${spot.situation}</p>
        </div>
        ${advice && html`<${Badge} tone="good">${wordsFor(result.verdict)[0]}<//>`}
      </div>
      ${doubts.length > 0 && html`<${Note} tone="warn">Not sure: ${doubts.join("; ")}.<//>`}
      ${guess?.assumptions.length > 0 && html`<${Note}><b>Guessed from the screenshot.</b> ${guess.assumptions.join(" ")}<//>`}
      ${advice && html`<${Options} advice=${advice} />`}
      ${result?.verdict === "none" && html`<p class="faint">Nothing here can price this spot. The others below say how they would play it.</p>`}
      <div class="faint small">${spot.story.map((line) => html`<p>${line}</p>`)}</div>
      ${children}
    </section>
  `;
}

function Details({ name, advice, why, hand, isVerdict }) {
  const [title, about = "How this bot would play"] = wordsFor(name);
  const more = advice.ranges.slice(2);
  const body =
    name === "expert"
      ? html`<${Proof} why=${why} /><${Assumptions} assumptions=${advice.assumptions} />`
      : isVerdict
        ? html`<${Reasons} reasons=${advice.reasons} /><${Assumptions} assumptions=${advice.assumptions} />`
        : html`<${Advice} advice=${advice} />`;
  return html`<div id="spot-${name}" class="spot-advisor">
    <${Panel} title=${title} about=${about} actions=${html`<${Badge}>${capital(bestOf(advice).text)}<//>`}>
      ${body}<${Ranges} ranges=${advice.ranges.slice(0, 2)} held=${hand} />
      ${more.length > 0 && html`<details><summary>${counted(more.length, "more range")}</summary><${Ranges} ranges=${more} held=${hand} /></details>`}
    <//>
  </div>`;
}

/** `own` is what the user's own rules say, and `guess` what a screenshot left to be guessed. */
export function Advisors({ checked, versus, own, guess }) {
  const [budget, setBudget] = useKept("spot.budget", 10);
  const [opened, setOpened] = useState(null);
  const spot = checked.data?.spot;
  const settled = spot && !checked.loading;
  const { work, isCurrent, result, waits, ask } = useComparison(settled && { spot: spot.text, versus, budget });
  const show = (name) => (setOpened(name), setTimeout(() => document.getElementById(`spot-${name}`)?.scrollIntoView({ block: "nearest" })));

  if (checked.error) return html`<${Problem} error=${checked.error} />`;
  if (!checked.data) return html`<${Loading} />`;
  if (!spot) return html`<${Panel}><${Empty} icon="spot" title="Finish the spot to get advice" text=${sentence(checked.data.problem)} /><//>`;

  const names = Object.keys({ ...ADVISORS, ...result?.advisors });
  const abstains = (name) => result?.advisors[name]?.actions.length === 0;
  const detailed = names.filter((name) => result?.advisors[name]?.actions.length && (wordsFor(name)[1] || name === opened));
  const effort = spot.table.board && html`<span class="faint small">Solver's time</span><${Choice} label="Solver's time" options=${BUDGETS} value=${budget} onChange=${setBudget} />`;
  const details = (name) =>
    html`<${Details} key=${name} name=${name} advice=${result.advisors[name]} why=${result.why} hand=${spot.starting_hand} isVerdict=${name === result.verdict} />`;
  const again = !waits && work.job?.state !== "done" && html`<${Button} onClick=${ask}>Ask again<//>`;
  return html`
    <div class="stack">
      <div class="spot-summary">
        <${Verdict} spot=${spot} result=${result} waits=${waits} guess=${guess}>
          ${(isCurrent || work.error) && html`<${JobStatus} of=${work} counts=${false} />`}
        <//>
        <${Panel} title="All advisors" flush class="spot-all" actions=${html`${effort}${again}`}>
          <table>
            <tbody>
              ${names.sort((a, b) => abstains(a) - abstains(b)).map((name) => html`<${Row} key=${name} name=${name} advice=${result?.advisors[name]} waits=${waits} onShow=${() => show(name)} />`)}
            </tbody>
          </table>
        <//>
      </div>
      ${detailed.filter((name) => name === result.verdict).map(details)}
    </div>
    <div class="spot-details">
      ${detailed.filter((name) => name !== result.verdict).map(details)}
      ${result && own && html`<div><${Panel} title="Your rules" about="As they stand in the rule editor" actions=${html`<${Badge}>${decisionOf(own)}<//>`}><${Proof} why=${own} /><//></div>`}
    </div>
  `;
}
