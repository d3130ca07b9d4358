import { chips } from "../lib/format.js";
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
export function ActionBar({ spot, onAct, disabled }) {
  const { table, to_call: toCall, min_to: least, max_to: most, chip } = spot;
  const [typed, setTyped] = useState({});
  const { bet, stack } = table.seats[table.actor];
  const legal = (to) => Number(Math.min(most, Math.max(least, Math.round(to / chip) * chip)).toFixed(4));
  const text = typed.spot === spot.text ? typed.text : String(least);
  const choose = (value) => setTyped({ spot: spot.text, text: String(value) });
  const to = legal(Number(text.replaceAll(",", "")) || least);
  const verb = table.seats.some((seat) => seat.bet > 0) ? "raise" : "bet";
  const isAllIn = (total) => total > bet + stack - chip / 2;
  const sized = (share) => legal(bet + toCall + share * (table.pot + toCall));
  const stops = [least, ...[...SIZES.map(([, share]) => share), 1.5, 2].map(sized), most];

  const act = (action) => () => disabled || onAct(action);
  const [fold, call, raise, shove] = ["fold", toCall ? "call" : "check", `${verb} ${to}`, `${verb} ${most}`].map(act);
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
    <${Form} class="action-bar" onSubmit=${most ? raise : () => {}}>
      ${most > least &&
      html`<div class="row">
        <div class="choice">
          ${SIZES.map(([name, share]) => html`<button type="button" onClick=${() => choose(sized(share))}>${name}</button>`)}
        </div>
        <input type="range" aria-label="Size" min=${least} max=${most} step=${chip} value=${to} onInput=${(event) => choose(event.target.value)} />
        <input class="size" aria-label="Amount" inputmode="decimal" value=${text} onInput=${(event) => choose(event.target.value)} />
      </div>`}
      <div class="row">
        ${toCall > 0 && html`<${Button} class="do-fold" shortcut="f" disabled=${disabled} onClick=${fold}>Fold<//>`}
        <${Button} class="do-call" shortcut="c" disabled=${disabled} onClick=${call}>${toCall ? `Call ${chips(toCall)}` : "Check"}<//>
        ${most > 0 && !isAllIn(least) &&
        html`<${Button} class="do-raise" shortcut="r" disabled=${disabled} onClick=${raise}>${verb === "bet" ? "Bet" : "Raise to"} ${chips(to)}<//>`}
        ${isAllIn(most) && html`<${Button} class="do-all-in" shortcut="a" disabled=${disabled} onClick=${shove}>All-in ${chips(most)}<//>`}
      </div>
    <//>
  `;
}
