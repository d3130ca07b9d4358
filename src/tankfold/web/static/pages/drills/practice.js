// One question after another. The one on show, and its feedback, last through a reload.
import { Advice, Ranges } from "../../components/advice.js";
import { Button, Choice } from "../../components/controls.js";
import { Icon } from "../../components/icons.js";
import { Badge, Loading, Note, Panel, Problem } from "../../components/layout.js";
import { PokerTable } from "../../components/table.js";
import { post, useAction } from "../../lib/api.js";
import { capital, chips, number } from "../../lib/format.js";
import { useKept } from "../../lib/kept.js";
import { useKeys } from "../../lib/keys.js";
import { href } from "../../lib/router.js";
import { classes, html, useEffect, useRef } from "../../lib/ui.js";

const BET_KEYS = "rewqzx"; // for the sizes, from the smallest
const MOST_SKIPPED = 200;

/** The actions, each with its shortcut and the class of its button. */
function buttonsFor(actions) {
  let bets = 0;
  return actions.map((one) => {
    if (one.action === "fold") return { ...one, key: "f", style: "do-fold" };
    if (one.action === "check" || one.action === "call") return { ...one, key: "c", style: "do-call" };
    return one.all_in ? { ...one, key: "a", style: "do-all-in" } : { ...one, key: BET_KEYS[bets++], style: "do-raise" };
  });
}

function inBigBlinds({ action, to, text, all_in: isAllIn }, { table, to_call: toCall }) {
  const blinds = (value) => `${number(value / table.big_blind, 1)} bb`;
  if (!to) return text;
  if (action === "call") return `call ${blinds(toCall)}${isAllIn ? " (all-in)" : ""}`;
  return `${isAllIn ? "all-in" : action === "bet" ? "bet" : "raise to"} ${blinds(to)}`;
}

function Question({ question, feedback, busy, onChoose, onSkip }) {
  const { spot, currency } = question;
  const [inBlinds, setInBlinds] = useKept("drills.blinds", false);
  const buttons = buttonsFor(question.actions);
  // The keys would otherwise go to the tab or list that was used last.
  const bar = useRef();
  useEffect(() => {
    bar.current.focus({ preventScroll: true });
    if (!feedback) scrollTo(0, 0);
  }, [question.id, Boolean(feedback)]);
  useKeys({
    ...Object.fromEntries(buttons.map((one, index) => [one.key, [capital(one.text), () => onChoose(index)]]).filter(([key]) => key && !feedback)),
    ...(!feedback && { s: ["Skip the question", onSkip] }),
    b: ["Chips or big blinds", () => setInBlinds(!inBlinds)],
  });
  return html`
    <${Panel} class="drills-question" title=${question.kind} about=${spot.situation}
      actions=${html`<${Choice} label="Amounts" options=${[[false, "Chips"], [true, "bb"]]} value=${inBlinds} onChange=${setInBlinds} />`}>
      <div class="row">
        <${Badge}>${question.title}<//>
        ${spot.payouts.length > 0
          ? html`<${Badge} tone="warn">Prizes ${spot.payouts.map(chips).join(" / ")} ${currency}<//>`
          : html`<${Badge}>${currency ? `Cash game in ${currency}` : "For chips"}<//>`}
        <${Button} kind="quiet" class="drills-skip" shortcut="s" disabled=${busy || Boolean(feedback)} onClick=${onSkip}
          title="Leave it for another time. Nothing is counted">Skip<//>
      </div>
      <${PokerTable} table=${spot.table} inBlinds=${inBlinds} />
      <p class="drills-story">${spot.story.join(" ")}</p>
      <div ref=${bar} tabindex="-1" class="action-bar" role="group" aria-label="Your play">
        <div class="row">
          ${buttons.map(
            (one, index) => html`<${Button} class=${classes(one.style, feedback?.choice === index && "drills-chosen")} shortcut=${one.key}
              disabled=${busy || Boolean(feedback)} onClick=${() => onChoose(index)}>${capital(inBlinds ? inBigBlinds(one, spot) : one.text)}<//>`,
          )}
        </div>
      </div>
    <//>
  `;
}

function Feedback({ question, feedback, busy, onNext }) {
  const { correct } = feedback;
  const isCash = question.currency && feedback.advice.unit === "chips";
  const advice = isCash ? { ...feedback.advice, unit: question.currency } : feedback.advice;
  const chosen = question.actions[feedback.choice];
  useKeys({ Enter: ["Next question", onNext], n: ["Next question", onNext] });
  return html`
    <section class="panel" aria-label="Feedback">
      <div class=${classes("drills-verdict", correct ? "drills-right" : "drills-wrong")}>
        <${Icon} name=${correct ? "check" : "cross"} />
        <h2 role="status">${feedback.headline}</h2>
        <${Button} kind="primary" shortcut="Enter" disabled=${busy} onClick=${onNext}>${busy ? "Dealing…" : "Next"}<//>
      </div>
      <${Advice} advice=${advice} played=${advice.actions.findIndex((one) => one.action === chosen.action && one.to === chosen.to)} />
      <p class="faint small">${feedback.remarks.join(" ")} <a href=${href("spot", { spot: question.spot.text })}>Study this spot</a></p>
    </section>
  `;
}

/** Its children stand beside a question until that is answered. */
export function Practice({ course, round, onAnswer, children }) {
  const key = JSON.stringify([course, round]);
  const [kept, keep] = useKept("drills.question", {});
  const { question, feedback, skip = [] } = kept.key === key ? kept : {};
  const { busy, error, run } = useAction();
  const ahead = useRef(null); // the next question, asked for while the feedback is read
  const working = useRef(false);

  async function once(work) {
    if (working.current) return;
    working.current = true;
    await run(work);
    working.current = false;
  }
  const ask = (without) => post("/drills/questions", { ...course, skip: without });
  const advance = (without) =>
    once(async () => {
      const coming = ahead.current;
      ahead.current = null;
      keep({ key, skip: without, question: (await coming) ?? (await ask(without)) });
    });
  const next = () => advance(skip);
  const pass = () => advance([...skip, question.spot.text].slice(-MOST_SKIPPED));
  const choose = (choice) =>
    once(async () => {
      keep({ key, skip, question, feedback: await post(`/drills/questions/${question.id}/answer`, { choice }) });
      onAnswer();
      ahead.current = ask(skip).catch(() => null);
    });
  useEffect(() => {
    if (!question) next();
  }, []);

  const trouble =
    error &&
    html`<div class="drills-trouble">
      ${error.status === 404 ? html`<${Note}>This question has expired, so the answer was not counted.<//>` : html`<${Problem} error=${error} />`}
      <${Button} onClick=${next}>Ask another<//>
    </div>`;
  return html`
    ${trouble}
    <div class="drills-columns">
      ${question
        ? html`<${Question} question=${question} feedback=${feedback} busy=${busy} onChoose=${choose} onSkip=${pass} />`
        : !error && html`<${Panel} class="drills-question"><${Loading}>Dealing<//><//>`}
      ${feedback ? html`<${Feedback} question=${question} feedback=${feedback} busy=${busy} onNext=${next} />` : children}
      ${feedback?.advice.ranges.length > 0 &&
      html`<${Panel} title="Ranges" class="drills-ranges"><${Ranges} ranges=${feedback.advice.ranges} held=${question.spot.starting_hand} /><//>`}
    </div>
  `;
}
