// Grading a decision again, against another range or for other prizes.
import { Cards } from "../../components/cards.js";
import { Button, Form, Input } from "../../components/controls.js";
import { Panel } from "../../components/layout.js";
import { RangeEditor } from "../../components/ranges.js";
import { post } from "../../lib/api.js";
import { useJob } from "../../lib/jobs.js";
import { useKept } from "../../lib/kept.js";
import { html, useEffect, useState } from "../../lib/ui.js";

const STILL_MS = 400;
const same = (one, other, names) => Boolean(one && other) && names.every((name) => one[name] === other[name]);
const PLACE = ["review", "key", "turn"];
const ALL = [...PLACE, "versus", "payouts"];

/** For the decision at `place`. `answer` is only ever the answer to the form as it stands. */
export function useWhatIf(place) {
  const asking = useJob("what-if");
  const [kept, keep] = useKept("review.whatIf", null);
  const form = same(kept, place, PLACE) ? kept : null;
  const changed = Boolean(form) && (form.versus !== null || form.payouts !== null);
  const asked = same(asking.job?.request, form, ALL);
  const [tried, setTried] = useState(null);
  useEffect(() => {
    if (!changed || asking.job === undefined || (asked && asking.job.state !== "cancelled")) return;
    let wanted = true;
    const timer = setTimeout(async () => {
      // The editor says what is wrong with a range that is half typed.
      const checked = form.versus !== null && (await post("/ranges/check", { range: form.versus }).catch(() => null));
      if (!wanted || (checked && !checked.range?.combos)) return;
      asking.cancel();
      setTried(form);
      const { review, ...body } = form;
      asking.start(`/reviews/${review}/what-if`, body);
    }, STILL_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(form), asking.job === undefined]);
  return {
    form,
    changed,
    status: changed && (asked || (asking.error && same(tried, form, ALL))) ? asking : null,
    answer: changed && asked ? asking.result : null,
    open: () => keep({ ...place, versus: null, payouts: null }),
    change: (changes) => keep({ ...form, ...changes }),
    close: () => (asking.cancel(), keep(null)),
  };
}

function Payouts({ played, currency, value, onChange }) {
  const shown = value ?? played.join(", ");
  const [text, setText] = useState(shown);
  useEffect(() => setText(shown), [shown]);
  const commit = () => text !== shown && onChange(text);
  const pool = Number(played.reduce((sum, prize) => sum + prize, 0).toFixed(2)) || 100;
  return html`
    <${Form} class="review-payouts" onSubmit=${commit}>
      <${Input} label=${currency ? `Payouts, ${currency}` : "Payouts"} value=${text} onChange=${setText} onBlur=${commit} placeholder="None" />
      <${Button} onClick=${() => onChange(String(pool))}>Winner takes all<//>
      <${Button} onClick=${() => onChange("")}>Chips only<//>
      <span class="faint small">From first place down, with everybody left at this table. Press Enter.</span>
    <//>
  `;
}

export function WhatIfForm({ whatIf: { form, changed, open, change, close }, hand, decision, table }) {
  const title = html`What if <${Cards} cards=${table.seats[table.hero].cards} size="tiny" /> <${Cards} cards=${table.board} size="tiny" />`;
  const theirs = [...(decision.advice?.ranges ?? []), ...decision.estimates].find((range) => !range.own);
  const actions = html`
    <${Button} kind="quiet" icon="undo" disabled=${!changed} onClick=${open}>Reset<//>
    <${Button} shortcut="w" onClick=${close}>Back to the hand<//>
  `;
  return html`
    <${Panel} title=${title} actions=${actions} class="review-what-if review-changes">
      ${hand.payouts && html`<${Payouts} played=${hand.payouts} currency=${decision.currency} value=${form.payouts} onChange=${(payouts) => change({ payouts })} />`}
      <${RangeEditor} label="The opponent's range: type it or paint it" value=${form.versus ?? theirs?.range ?? ""} onChange=${(versus) => change({ versus })} />
      <p class="faint small">It stands for whoever is all-in or bet last, or else for those who may call your shove.</p>
    <//>
  `;
}
