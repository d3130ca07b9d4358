// The table, with buttons and a list of actions that step through a hand.
import { Cards, cardsIn } from "../../components/cards.js";
import { Button, Choice } from "../../components/controls.js";
import { Note } from "../../components/layout.js";
import { PokerTable } from "../../components/table.js";
import { chips, number, signed } from "../../lib/format.js";
import { useKept } from "../../lib/kept.js";
import { useKeys } from "../../lib/keys.js";
import { classes, html } from "../../lib/ui.js";
import { VERDICTS } from "./words.js";

function StepButton({ hand, index, current, show, onStep }) {
  const { kind, seat, text, amount, table, turn } = hand.steps[index];
  const verdict = turn !== null && VERDICTS[hand.decisions[turn].verdict];
  const who = seat === null ? "" : seat === table.hero ? "You" : table.seats[seat].position;
  const dealt = kind === "street" && cardsIn(table.board).slice({ Turn: 3, River: 4 }[text] ?? 0).join("");
  const words = [who, who === "You" ? text.replace(/^has/, "have") : text, amount && show(amount)].filter(Boolean).join(" ");
  return html`
    <button type="button" class=${classes(seat === null && "review-stage", verdict ? "review-own" : text === "fold" && "faint")}
      aria-current=${index === current ? "step" : null} title=${verdict.name} onClick=${() => onStep(index)}>
      ${verdict && html`<b class=${verdict.tone} role="img" aria-label=${verdict.name}>${verdict.sign}</b>`}${words}
      ${dealt && html`<${Cards} cards=${dealt} size="tiny" />`}
    </button>
  `;
}

function notesAt(hand, { kind, turn, seat }, show) {
  if (turn !== null) return { [seat]: "to act" };
  return kind === "win" ? Object.fromEntries(hand.net.map((net, at) => [at, net ? signed(show(net)) : null])) : {};
}

export function Replayer({ hand, at, onStep }) {
  const [inBlinds, setInBlinds] = useKept("review.inBlinds", false);
  const { steps } = hand;
  const [step, last] = [steps[at], steps.length - 1];
  const show = (value) => (inBlinds ? `${number(value / step.table.big_blind, 1)} bb` : chips(value));
  const to = (index) => () => onStep(Math.max(0, Math.min(last, index)));
  const own = steps.flatMap(({ turn }, index) => (turn === null ? [] : [index]));
  useKeys({
    ArrowLeft: ["Step back", to(at - 1)],
    ArrowRight: ["Step on", to(at + 1)],
    Home: ["The deal", to(0)],
    End: ["The payout", to(last)],
    d: ["Your next decision", to(own.find((index) => index > at) ?? own[0])],
    b: ["Chips or big blinds", () => setInBlinds(!inBlinds)],
  });
  return html`
    <section class="panel review-replayer" aria-label="Replayer">
      <header>
        <h2 title=${[`Hand ${hand.hand}`, hand.site, hand.time].filter(Boolean).join(" · ")}>Hand ${hand.hand}</h2>
        <div class="review-buttons">
          <${Button} kind="quiet" icon="first" label="The deal" disabled=${!at} onClick=${to(0)} />
          <${Button} kind="quiet" icon="left" label="Step back" disabled=${!at} onClick=${to(at - 1)} />
          <${Button} kind="quiet" icon="right" label="Step on" disabled=${at === last} onClick=${to(at + 1)} />
          <${Button} kind="quiet" icon="last" label="The payout" disabled=${at === last} onClick=${to(last)} />
        </div>
        <${Choice} label="Amounts" value=${inBlinds} onChange=${setInBlinds} options=${[[false, hand.currency ?? "Chips"], [true, "BB"]]} />
      </header>
      <${PokerTable} table=${step.table} inBlinds=${inBlinds} notes=${notesAt(hand, step, show)} />
      <div class="review-steps" role="group" aria-label="Actions">
        ${steps.map((_, index) => html`<${StepButton} hand=${hand} index=${index} current=${at} show=${show} onStep=${onStep} />`)}
      </div>
      ${hand.notes.map((note) => html`<${Note} tone="warn">${note}<//>`)}
    </section>
  `;
}
