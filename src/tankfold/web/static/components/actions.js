import { chips, number } from "../lib/format.js";
import { useKeys } from "../lib/keys.js";
import { html, useState } from "../lib/ui.js";
import { Button, Form } from "./controls.js";

const SIZES = [["⅓", 1 / 3], ["½", 1 / 2], ["¾", 3 / 4], ["Pot", 1]];

/** Fold is blue, check and call green, and bets run from yellow to purple as they grow. Each differs in lightness too. */
export function actionColours(kinds) {
  const bets = kinds.filter((kind) => kind === "bet" || kind === "raise").length;
  let seen = 0;
  return kinds.map((kind) => {
    if (kind === "fold") return "var(--fold)";
    if (kind === "check" || kind === "call") return "var(--call)";
    const along = bets > 1 ? (2 * seen++) / (bets - 1) : 1;
    const [from, to] = along > 1 ? ["--raise", "--raise-most"] : ["--raise-least", "--raise"];
    return `color-mix(in oklab, var(${to}) ${100 * (along > 1 ? along - 1 : along)}%, var(${from}))`;
  });
}

/** The legal actions of a SpotView. `onAct` gets one as it is typed: `fold`, `call`, `raise 600`. */
export function ActionBar({ spot, onAct, disabled, inBlinds }) {
  const { table, to_call: toCall, min_to: least, max_to: most, chip } = spot;
  const [typed, setTyped] = useState({});
  const { bet, stack } = table.seats[table.actor];
  const legal = (to) => Number(Math.min(most, Math.max(least, Math.round(to / chip) * chip)).toFixed(4));
  const unit = inBlinds ? table.big_blind : 1;
  const show = (value) => (inBlinds ? `${number(value / unit, 2)} bb` : chips(value));
  const own = typed.spot === spot.text ? typed : { wanted: least };
  const to = legal(own.wanted || least);
  const text = own.unit === unit ? own.text : String(Number((to / unit).toFixed(inBlinds ? 2 : 4)));
  const choose = (wanted) => setTyped({ spot: spot.text, wanted });
  const type = (text) => setTyped({ spot: spot.text, wanted: unit * text.replaceAll(",", ""), text, unit });
  const verb = table.seats.some((seat) => seat.bet > 0) ? "raise" : "bet";
  const isAllIn = (total) => total > bet + stack - chip / 2;
  const sized = (share) => legal(bet + toCall + share * (table.pot + toCall));
  const stops = [least, ...[...SIZES.map(([, share]) => share), 1.5, 2].map(sized), most];

  const act = (action) => () => disabled || onAct(action);
  const [fold, call, raise, shove] = ["fold", toCall ? "call" : "check", `${verb} ${to}`, `${verb} ${most}`].map(act);
  // Enter on a slip, like 99999 or 1.5k, would bet another amount than was typed. So it first shows that amount.
  const submit = () => (Math.abs(own.wanted - to) < chip ? raise() : choose(to));
  useKeys({
    ...(toCall > 0 && { f: ["Fold", fold] }),
    c: ["Check or call", call],
    ...(most > 0 && { r: ["Bet or raise", raise] }),
    ...(isAllIn(most) && { a: ["All-in", shove] }),
    ...(most > least && {
      "+": ["A larger size", () => choose(stops.find((stop) => stop > to) ?? most)],
      "-": ["A smaller size", () => choose(stops.findLast((stop) => stop < to) ?? least)],
    }),
  });

  return html`
    <${Form} class="action-bar" onSubmit=${most ? submit : () => {}}>
      ${most > least &&
      html`<div class="row">
        <div class="choice">
          ${SIZES.map(([name, share]) => html`<button type="button" onClick=${() => choose(sized(share))}>${name}</button>`)}
        </div>
        <input type="range" aria-label="Size" min=${least} max=${most} step=${chip} value=${to} onInput=${(event) => choose(Number(event.target.value))} />
        <input class="size" aria-label="Amount" inputmode="decimal" value=${text} onInput=${(event) => type(event.target.value)} />
      </div>`}
      <div class="row">
        ${toCall > 0 && html`<${Button} class="do-fold" shortcut="f" disabled=${disabled} onClick=${fold}>Fold<//>`}
        <${Button} class="do-call" shortcut="c" disabled=${disabled} onClick=${call}>${toCall ? `Call ${show(toCall)}` : "Check"}<//>
        ${most > 0 && !isAllIn(least) &&
        html`<${Button} class="do-raise" shortcut="r" disabled=${disabled} onClick=${raise}>${verb === "bet" ? "Bet" : "Raise to"} ${show(to)}<//>`}
        ${isAllIn(most) && html`<${Button} class="do-all-in" shortcut="a" disabled=${disabled} onClick=${shove}>All-in ${show(most)}<//>`}
      </div>
    <//>
  `;
}
