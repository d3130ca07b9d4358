// The third step: saying which cards the screenshots show, and where the dealer button is.
import { Card, Deck, RANKS, SUITS, cardsIn } from "../../components/cards.js";
import { Button } from "../../components/controls.js";
import { Icon } from "../../components/icons.js";
import { Loading, Note, Panel } from "../../components/layout.js";
import { Screenshot, regionName } from "../../components/screenshot.js";
import { capital, counted, sentence } from "../../lib/format.js";
import { useKeys } from "../../lib/keys.js";
import { classes, html, useRef, useState } from "../../lib/ui.js";
import { BOARD, HERO, boxesOf, labelProblem, seatName, seatsOf, without } from "./draft.js";
import { Crop, Onward, Strays, Strip } from "./parts.js";

const SUIT_NAMES = { s: "Spades", h: "Hearts", d: "Diamonds", c: "Clubs" };

function Coverage({ cards }) {
  const marks = (signs, at, name) =>
    [...signs].map((sign) => {
      const seen = cards.some((card) => card[at] === sign);
      return html`<span class=${classes("teach-item", seen && "drawn")} title=${seen ? "Has an example" : "Has no example yet"}>${seen && html`<${Icon} name="check" />`}${name(sign)}</span>`;
    });
  return html`
    <${Panel} title="Examples so far" about="${counted(cards.length, "card")}. A few are enough for an ordinary deck. One with odd signs needs every rank.">
      <div class="teach-signs">${marks(RANKS, 0, (rank) => rank.replace("T", "10"))}</div>
      <div class="teach-signs suits">${marks(SUITS, 1, (suit) => SUIT_NAMES[suit])}</div>
    <//>
  `;
}

/** The field is empty but for a card that is half typed; a whole one goes to `onCard`. */
function Slot({ region, card, current, onFocus, onCard, children }) {
  const [typed, setTyped] = useState("");
  const type = (text) => {
    const [found] = cardsIn(text);
    setTyped(found ? "" : text);
    if (found) onCard(found);
  };
  return html`
    <label class=${classes("teach-slot", current && "current")}>
      <span class="faint small">${capital(regionName(region).replace("board card", "board").replace("your card", "yours"))}</span>
      ${children}
      <span class="teach-answer">
        ${card && !typed && html`<${Card} card=${card} size="small" />`}
        <input aria-label=${capital(regionName(region))} name=${region} value=${typed} placeholder=${card ? "" : "none"} maxlength="3" autocomplete="off" spellcheck=${false} onFocus=${onFocus} onBlur=${() => setTyped("")} onInput=${(event) => type(event.target.value)} onKeyDown=${(event) => !typed && ["Backspace", "Delete"].includes(event.key) && onCard(null)} />
      </span>
    </label>
  `;
}

export function Label({ draft, setDraft, search, query }) {
  const boxes = boxesOf(draft);
  const slots = [...HERO, ...BOARD].filter((region) => boxes[region]);
  const dealers = seatsOf(draft).filter((seat) => boxes[`${seat}.dealer`]);
  const [shotId, setShotId] = useState(query.shot);
  const [slot, setSlot] = useState(slots[0]);
  const fields = useRef();
  const usable = draft.shots.filter(({ id }) => search.frames[id]);
  const shot = usable.find(({ id }) => id === shotId) ?? usable[0];
  const show = (other) => other && (setShotId(other.id), setSlot(slots[0]));
  useKeys({
    ArrowLeft: ["Previous screenshot", () => show(usable[usable.indexOf(shot) - 1])],
    ArrowRight: ["Next screenshot", () => show(usable[usable.indexOf(shot) + 1])],
  });
  if (search.loading && shotId && shotId !== shot.id) return html`<${Loading}>Finding the table<//>`;

  const update = (changes) => setDraft((old) => ({ ...old, shots: old.shots.map((each) => (each.id === shot.id ? { ...each, ...changes(each) } : each)) }));
  function label(region, card) {
    // A card lies in one place, so naming it again moves it.
    const others = (cards) => without(without(cards, region), Object.keys(cards).find((key) => cards[key] === card));
    update(({ cards }) => ({ cards: card ? { ...others(cards), [region]: card } : without(cards, region) }));
    if (card) fields.current.querySelector(`[name=${slots[slots.indexOf(region) + 1] ?? region}]`).focus();
  }
  const crop = (region, height) => html`<${Crop} shot=${shot} box=${boxes[region]} draft=${draft} frame=${search.frames[shot.id]} height=${height} />`;
  const note = (each) => (labelProblem(each) ? "unfinished" : counted(Object.keys(each.cards).length, "card"));
  return html`
    <${Strays} draft=${draft} search=${search} />
    <div class="teach-split">
      <div class="stack">
        <${Panel} title="Which cards are these?" about="Type each like Ah or 10c, or pick it from the deck. Skip empty places." actions=${html`<${Onward} to="train">Next: train<//>`}>
          <${Strip} shots=${usable} frames=${search.frames} current=${shot} onPick=${show} note=${note} />
          ${slots.length
            ? html`<div class="teach-slots" ref=${fields}>
                  ${slots.map((region) => html`<${Slot} key=${region} region=${region} card=${shot.cards[region]} current=${region === slot} onFocus=${() => setSlot(region)} onCard=${(card) => label(region, card)}>${crop(region, 88)}<//>`)}
                </div>
                <div class="teach-deck">
                  <${Deck} chosen=${Object.values(shot.cards)} onPick=${(card) => label(slot, shot.cards[slot] === card ? null : card)} />
                  <${Button} disabled=${!shot.cards[slot]} onClick=${() => label(slot, null)}>No card here<//>
                </div>`
            : html`<${Note}>Draw a box around a card's corner first, and it shows here.<//>`}
          ${labelProblem(shot) && html`<${Note}>${sentence(labelProblem(shot))}<//>`}
        <//>
      </div>
      <div class="stack tight teach-aside">
        <${Screenshot} shot=${shot} view=${search.frames[shot.id]} />
        ${dealers.length > 0 &&
        html`<${Panel} title="Where is the dealer button?" about="Pick none if no box shows it.">
          <div class="teach-strip" role="group" aria-label="Dealer button">
            ${dealers.map(
              (seat) => html`<button type="button" aria-label=${seatName(seat)} aria-pressed=${shot.dealer === seat} onClick=${() => update(({ dealer }) => ({ dealer: dealer === seat ? null : seat }))}>
                ${crop(`${seat}.dealer`, 48)}<span class="small">${seatName(seat)}</span>
              </button>`,
            )}
          </div>
        <//>`}
        <${Coverage} cards=${draft.shots.flatMap((each) => slots.map((region) => each.cards[region]).filter(Boolean))} />
      </div>
    </div>
  `;
}
