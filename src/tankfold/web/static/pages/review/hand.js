// The hand that is open: its replayer and ranges in one column, and the advice in the next.
import { Loading, Panel, Problem } from "../../components/layout.js";
import { get, useLoad } from "../../lib/api.js";
import { useKeys } from "../../lib/keys.js";
import { classes, html, useEffect, useState } from "../../lib/ui.js";
import { Replayer } from "./replayer.js";
import { RangesPanel, Verdict } from "./verdict.js";
import { WhatIfForm, useWhatIf } from "./whatif.js";

function Opened({ review, listed, hand, stale }) {
  const stepOf = (turn) => hand.steps.findIndex((step) => step.turn === turn);
  const [moved, setMoved] = useState({});
  const at = moved.from === listed ? moved.at : stepOf(listed.turn);
  const setAt = (step) => setMoved({ from: listed, at: step });
  // Between decisions the latest stays in view, so that the page does not jump.
  const turn = hand.steps.findLast((step, index) => index <= at && step.turn !== null)?.turn ?? 0;
  const decision = hand.decisions[turn];
  const whatIf = useWhatIf({ review, key: listed.key, turn });
  useKeys({ w: ["What if, and back", () => decision.spot && (whatIf.form ? whatIf.close() : whatIf.open())] });
  const shown = whatIf.changed ? whatIf.answer : decision;
  return html`
    <div class=${classes("stack review-middle", stale && "stale")}>
      ${whatIf.form ? html`<${WhatIfForm} whatIf=${whatIf} hand=${hand} decision=${decision} table=${hand.steps[stepOf(turn)].table} />` : html`<${Replayer} hand=${hand} at=${at} onStep=${setAt} />`}
      ${shown && html`<${RangesPanel} decision=${shown} held=${hand.starting_hand} marked=${whatIf.changed} />`}
    </div>
    <div class=${classes(stale && "stale")}>
      <${Verdict} decision=${decision} whatIf=${whatIf} bigBlind=${hand.steps[0].table.big_blind} away=${at !== stepOf(turn) && (() => setAt(stepOf(turn)))} />
    </div>
  `;
}

export function Hand({ review, listed, onGone }) {
  const load = async () => ({ listed, hand: await get(`/reviews/${review}/hands/${listed.key}`) });
  const { data, error, loading } = useLoad(load, [review, listed.key, listed.turn]);
  useEffect(() => void (error?.status === 404 && onGone()), [error]);
  if (!data) return html`<${Panel} class="review-wide">${error ? html`<${Problem} error=${error} />` : html`<${Loading} />`}<//>`;
  return html`<${Opened} review=${review} stale=${loading} ...${data} />`;
}
