// Card faces. Each suit has its own colour as well as its shape.
import { classes, html, useState } from "../lib/ui.js";
import { Button, Field } from "./controls.js";
import { Dialog } from "./layout.js";

export const RANKS = "AKQJT98765432";
export const SUITS = "shdc";

// Each fills a square from -10 to 10.
const SHAPES = {
  s: "M0-10C3-5 9-2 9 3A4.6 4.6 0 0 1 1 5.6C1.2 7.6 2 9 3.5 10H-3.5C-2 9-1.2 7.6-1 5.6A4.6 4.6 0 0 1-9 3C-9-2-3-5 0-10Z",
  h: "M0 10C-3 5-9.5 1.5-9.5-4.2A4.9 4.9 0 0 1 0-5.6 4.9 4.9 0 0 1 9.5-4.2C9.5 1.5 3 5 0 10Z",
  d: "M0-10Q3.5-4.5 8 0 3.5 4.5 0 10-3.5 4.5-8 0-3.5-4.5 0-10Z",
  c: "M0-10A4.5 4.5 0 0 1 3.3-2.4 4.5 4.5 0 1 1 1 4C1.2 7 2 9 3.5 10H-3.5C-2 9-1.2 7-1 4A4.5 4.5 0 1 1-3.3-2.4 4.5 4.5 0 0 1 0-10Z",
};
const CROWNS = {
  K: "M-13 7L-15-7-7-1 0-11 7-1 15-7 13 7ZM-13 9H13V12H-13Z",
  Q: "M-11 8L-15-4-8 1-6-8-2 0 0-11 2 0 6-8 8 1 15-4 11 8Q0 5-11 8ZM-11 10Q0 7 11 10V12Q0 9.5-11 12Z",
  J: "M-13 7Q-13-5 0-5 3-5 5-4 8-11 15-11 14-4 9-1 12 2 12 7ZM-15 9H14V12H-15Z",
};
const SUIT_NAMES = { s: "spades", h: "hearts", d: "diamonds", c: "clubs" };
const RANK_NAMES = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };

const Pip = ({ suit, x, y, size }) => html`<path d=${SHAPES[suit]} transform="translate(${x} ${y}) scale(${size})" />`;

/** "AhKd" as ["Ah", "Kd"], however people type it. */
export const cardsIn = (text) =>
  (text.replace(/10/g, "T").replace(/[♠♥♦♣]/g, (suit) => SUITS["♠♥♦♣".indexOf(suit)]).match(/[2-9tjqka][shdc]/gi) ?? []).map(
    ([rank, suit]) => rank.toUpperCase() + suit.toLowerCase(),
  );

/** Without a card, its back. A size is tiny, small or large. */
export function Card({ card, size }) {
  if (!card) return html`<span class=${classes("card back", size)} role="img" aria-label="a hidden card" />`;
  const [rank, suit] = card;
  const index = rank === "T" ? "10" : rank;
  const face =
    size === "tiny"
      ? html`<text x="30" y="39" font-size="42">${index}</text><${Pip} suit=${suit} x="30" y="61" size="1.55" />`
      : html`
          <text x=${rank === "T" ? 19 : 15} y="26" font-size="26">${index}</text>
          <${Pip} suit=${suit} x="14" y="38" size="0.7" />
          ${CROWNS[rank]
            ? html`<path class="crown" d=${CROWNS[rank]} transform="translate(39 42) scale(0.85)" /><${Pip} suit=${suit} x="39" y="66" size="1.15" />`
            : html`<${Pip} suit=${suit} x="37" y="61" size="1.65" />`}
        `;
  return html`<svg class=${classes("card", `suit-${suit}`, size)} viewBox="0 0 60 84" role="img" aria-label="${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[suit]}">${face}</svg>`;
}

export const Cards = ({ cards, size }) => html`<span class="cards">${cardsIn(cards).map((card) => html`<${Card} key=${card} card=${card} size=${size} />`)}</span>`;

/** The deck as buttons. `taken` cannot be chosen. */
export const Deck = ({ chosen = [], taken = [], onPick }) => html`
  <div class="deck">
    ${[...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit)).map(
      (card) => html`<button type="button" aria-pressed=${chosen.includes(card)} disabled=${taken.includes(card)} onClick=${() => onPick(card)}>
        <${Card} card=${card} size="small" />
      </button>`,
    )}
  </div>
`;

/** Up to `most` cards, typed or picked from the deck. */
export function CardsInput({ label, hint, value, onChange, most, taken = "", placeholder }) {
  const [picking, setPicking] = useState(false);
  const chosen = cardsIn(value);
  const pick = (card) => {
    const next = chosen.includes(card) ? chosen.filter((other) => other !== card) : [...chosen, card].slice(-most);
    onChange(next.join(""));
    if (next.length === most) setPicking(false);
  };
  return html`
    <div class="cards-input">
      <${Field} label=${label} hint=${hint}>
        <input value=${value} placeholder=${placeholder} autocomplete="off" spellcheck=${false} onInput=${(event) => onChange(event.target.value)} />
      <//>
      <${Button} label="Pick from the deck" onClick=${() => setPicking(true)}>${chosen.length ? html`<${Cards} cards=${value} size="tiny" />` : "Pick"}<//>
      ${picking &&
      html`<${Dialog} title=${label} onClose=${() => setPicking(false)}>
        <${Deck} chosen=${chosen} taken=${cardsIn(taken)} onPick=${pick} />
        <div class="row end">
          <${Button} onClick=${() => onChange("")}>Clear<//>
          <${Button} kind="primary" onClick=${() => setPicking(false)}>Done<//>
        </div>
      <//>`}
    </div>
  `;
}
