import { capital, chips, number } from "../lib/format.js";
import { classes, html } from "../lib/ui.js";
import { Card, Cards } from "./cards.js";

/** A point on an oval, in percent of the table. The first place is at the bottom, and they run clockwise. */
function place(turn, across, down) {
  const angle = 2 * Math.PI * turn;
  const squared = (value) => Math.sign(value) * Math.abs(value) ** 0.8; // follows the rail more closely than an ellipse
  return { left: `${50 - across * squared(Math.sin(angle))}%`, top: `${51 + down * squared(Math.cos(angle))}%` };
}

function Seat({ seat, at, acts, isHero, isButton, note, show }) {
  const cards = seat.cards ? html`<${Cards} cards=${seat.cards} />` : seat.in_hand && html`<span class="cards hidden"><${Card} /><${Card} /></span>`;
  const tag = note ?? seat.last;
  return html`
    <div class=${classes("seat", acts && "acts", isHero && "hero", !seat.in_hand && "folded")} style=${at}>
      ${cards}
      <div class="plate">
        <span class="who" title=${seat.name}><b>${seat.position}</b><bdi>${seat.name || (isHero ? "You" : "")}</bdi></span>
        <span class="behind">${show(seat.stack)}</span>
        ${isButton && html`<i class="dealer" title="The button">D</i>`}
        ${tag && html`<span class=${classes("did", note ? "noted" : `did-${seat.last}`)}>${capital(tag)}</span>`}
      </div>
    </div>
  `;
}

/** A TableView of the API. `notes` maps a seat to words that replace its last action. `bottom` is the seat drawn lowest. */
export function PokerTable({ table, notes = {}, inBlinds = false, bottom = table.hero ?? 0 }) {
  const count = table.seats.length;
  const turn = (seat) => ((seat - bottom + count) % count) / count;
  const show = (value) => (inBlinds ? `${number(value / table.big_blind, 1)} bb` : chips(value));
  return html`
    <div class=${classes("poker-table", count > 6 && "full", count > 10 && "crowded")} role="group" aria-label="The table">
      <div class="felt" />
      <div class="middle">
        ${table.pot > 0 && html`<span class="pot">Pot <b>${show(table.pot)}</b></span>`}
        <${Cards} cards=${table.board} />
      </div>
      ${table.seats.map(
        (seat, index) => html`
          <${Seat} seat=${seat} at=${place(turn(index), 41, 37)} acts=${index === table.actor} isHero=${index === table.hero}
            isButton=${index === table.button} note=${notes[index]} show=${show} />
          ${seat.bet > 0 && html`<span class="bet" style=${turn(index) ? place(turn(index), 26, 21) : place(0, 0, 11.5)}><i />${show(seat.bet)}</span>`}
        `,
      )}
    </div>
  `;
}
