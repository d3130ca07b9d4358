// What to draw next and how, and what the chosen box holds.
import { Cards } from "../../components/cards.js";
import { Button } from "../../components/controls.js";
import { Icon } from "../../components/icons.js";
import { Badge, Panel, Problem } from "../../components/layout.js";
import { regionName } from "../../components/screenshot.js";
import { post, useLoad } from "../../lib/api.js";
import { capital } from "../../lib/format.js";
import { classes, html } from "../../lib/ui.js";
import { BOARD, HERO, SEAT_PARTS, carried, partOf, seatName, seatsOf, whole, within } from "./draft.js";
import { Crop } from "./parts.js";

const CORNER = "Drag around the card's corner only: the rank with the small suit sign below it, and a little of the card's face around them.";
const HOW = {
  window: "Drag around the table's window, leaving out the desktop.",
  hero1: CORNER,
  hero2: CORNER,
  board1: `${CORNER} Leave room for a 10.`,
  board2: "Drag around the same corner of the second card. The other three follow at the same distance.",
  pot: "Drag around the line that shows the pot, wide enough for a larger amount.",
  turn: "Drag over a plain patch that shows only when it is your turn, like a part of the Fold button without letters.",
  stack: "Drag around the player's chips, wide enough for a larger amount. Seats go clockwise from yours.",
  name: "Drag around the player's name, wide enough for a long one.",
  cards: "Drag over a small patch of the card backs, where they are or would be.",
  bet: "Drag around the amount of a bet, without the chips. Pick a screenshot that shows one, or skip it: a misplaced box reads as no bet.",
  dealer: "Drag around the dealer button at this seat, with a little room. Pick a screenshot that shows it there, or skip it.",
};
export const howToDraw = (region) => HOW[partOf(region)] ?? CORNER;

const COLOUR_QUESTIONS = { turn: "Is it your turn here?", cards: "Is this a card's back?" };

export function Checklist({ draft, boxes, chosen, target, onChoose }) {
  const item = (region, text) => {
    const drawn = region === "window" ? draft.window : boxes[region];
    return html`<button type="button" class=${classes("teach-item", drawn && "drawn", region === target && "next")} aria-pressed=${region === chosen} aria-label=${capital(regionName(region))} title=${`${capital(regionName(region))}: ${drawn ? "drawn" : "not drawn"}`} disabled=${!draft.window && region !== "window"} onClick=${() => onChoose(region)}>
      ${drawn ? html`<${Icon} name="check" />` : !text && html`<${Icon} name="plus" />`}${text}
    </button>`;
  };
  const line = (title, items) => html`<span class="faint small">${title}</span><div class="teach-items">${items}</div>`;
  const numbered = (regions) => regions.map((region, at) => item(region, String(at + 1)));
  return html`
    <div class="teach-list">
      ${line("Table", [item("window", "Window"), item("pot", "Pot"), item("turn", "Turn")])}
      ${line("You hold", numbered(HERO))}
      ${line("Board", numbered(BOARD))}
      ${line("", SEAT_PARTS.map((part) => html`<span class="faint small">${capital(part)}</span>`))}
      ${seatsOf(draft).map((seat) => line(seatName(seat), SEAT_PARTS.map((part) => (seat === 0 && part === "cards" ? html`<span />` : item(`${seat}.${part}`)))))}
    </div>
  `;
}

const Swatch = ({ colour }) => html`<i class="teach-swatch" style=${{ background: colour }} title=${colour} />`;

function Reads({ region, tried: { text, colour }, draft, setDraft }) {
  const part = partOf(region);
  const isCard = [...HERO, ...BOARD].includes(region);
  if (part in COLOUR_QUESTIONS) {
    const known = draft.colours[part];
    return html`
      ${known && html`<p class="small">Looks for <${Swatch} colour=${known} /> and sees <${Swatch} colour=${colour} /></p>`}
      ${known !== colour &&
      html`<p class="small">${COLOUR_QUESTIONS[part]}</p>
        <${Button} kind=${known ? null : "primary"} onClick=${() => setDraft((old) => ({ ...old, colours: { ...old.colours, [part]: colour } }))}>Yes, look for this colour<//>`}
    `;
  }
  if (part === "dealer") return html`<p class="faint small">The button is learnt from your labels.</p>`;
  if (text) return html`<p>Reads ${isCard ? html`<${Cards} cards=${text} size="tiny" />` : html`<b>${text}</b>`}</p>`;
  if (text === "") return html`<p class="faint small">${isCard ? "No white card here. Other colours are learnt from your labels." : "Nothing is written here."}</p>`;
  return html`<p class="small"><${Badge} tone="warn">Not clear<//> ${isCard ? "Adjust the box, or label the card next." : "The box should hold one whole line, with no edge touching it."}</p>`;
}

export const NoChoice = () => html`
  <${Panel} title="Adjusting a box" class="teach-inspector">
    <p class="faint small">Click a box to see what it reads. Drag it or its corners, or move it with the arrow keys. With Shift they resize it, and Delete removes it.</p>
  <//>
`;

export function Inspector({ region, box, shot, frame, draft, setDraft, onDelete }) {
  const trial = { screenshot: shot.id, region, box: within(carried(box, draft.window, frame), whole(shot)) };
  const tried = useLoad(() => post("/layouts/try", trial), [trial], 250);
  const actions = html`<span class="faint small">${box[2]} × ${box[3]} px</span><${Button} kind="quiet" icon="trash" label="Delete this box" onClick=${onDelete} />`;
  return html`
    <${Panel} title=${capital(regionName(region))} actions=${actions} class="teach-inspector">
      <div class="teach-look">
        <${Crop} shot=${shot} box=${box} draft=${draft} frame=${frame} height=${Math.min(72, (100 * box[3]) / box[2])} />
        <div>${tried.loading ? html`<i class="spinner" />` : tried.data && html`<${Reads} region=${region} tried=${tried.data} draft=${draft} setDraft=${setDraft} />`}</div>
      </div>
      <${Problem} error=${tried.error} />
    <//>
  `;
}
