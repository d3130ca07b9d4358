// The second step: the window and the regions.
import { Button, Check, Choice, Select } from "../../components/controls.js";
import { Panel } from "../../components/layout.js";
import { useKeys } from "../../lib/keys.js";
import { html, useState } from "../../lib/ui.js";
import { Canvas } from "./canvas.js";
import { PANEL_PARTS, boxesOf, inWords, partOf, regionsOf, seatOf, seatsOf, whole, within, without } from "./draft.js";
import { Checklist, Inspector, NoChoice, howToDraw } from "./guide.js";
import { Onward, Strays, Strip } from "./parts.js";

const ZOOMS = [1, 2, 3, 4];
const SEAT_COUNTS = [2, 3, 4, 5, 6, 7, 8, 9, 10];
const MOST_UNDONE = 100;
const ARROWS = { ArrowLeft: ["left", 0, -1], ArrowRight: ["right", 0, 1], ArrowUp: ["up", 1, -1], ArrowDown: ["down", 1, 1] };

/** The first region after this one that has no box. */
function nextMissing(draft, boxes, after) {
  const regions = regionsOf(draft);
  const at = regions.indexOf(after) + 1;
  return [...regions.slice(at), ...regions.slice(0, at)].find((region) => !boxes[region]);
}

/** A drawn box that a click can copy for this region. */
function modelFor(region, draft, boxes) {
  const seat = seatOf(region);
  const earlier = seatsOf(draft).map((back) => `${(seat - back + draft.seats) % draft.seats}.${partOf(region)}`);
  return (seat === null ? { hero2: ["hero1"], board1: ["hero1"], board2: ["board1"] }[region] : earlier)?.find((other) => boxes[other]);
}

/** The model's box around a point. A stack brings the seat's name and cards with it. */
function copies(region, model, [x, y], boxes) {
  const [left, top, width, height] = boxes[model];
  const pairs = partOf(region) === "stack" ? PANEL_PARTS.map((part) => [`${seatOf(region)}.${part}`, `${seatOf(model)}.${part}`]) : [[region, model]];
  const shifted = (box) => [box[0] + x - left - width / 2, box[1] + y - top - height / 2, box[2], box[3]];
  return Object.fromEntries(pairs.filter(([to, from]) => boxes[from] && !boxes[to]).map(([to, from]) => [to, shifted(boxes[from])]));
}

function clickHint(target, model) {
  if (!model) return "";
  const copied = seatOf(model) === 0 ? "your" : `seat ${seatOf(model)}'s`;
  return partOf(target) === "stack" ? `Or click the middle of it, to copy ${copied} boxes here.` : "Or click its middle, for a box of the same size as before.";
}

function useUndo(draft, setDraft) {
  const [past, setPast] = useState([]);
  const change = (changes) => {
    setPast([...past, { window: draft.window, boxes: draft.boxes }].slice(-MOST_UNDONE));
    setDraft({ ...draft, ...changes });
  };
  const undo = () => past.length && (setDraft({ ...draft, ...past.at(-1) }), setPast(past.slice(0, -1)));
  return { change, undo, canUndo: past.length > 0 };
}

export function Draw({ draft, setDraft, search, query }) {
  const [picked, choose] = useState(query.region);
  const [shotId, setShotId] = useState(query.shot);
  const [zoom, setZoom] = useState(1);
  const { change, undo, canUndo } = useUndo(draft, setDraft);

  const boxes = boxesOf(draft);
  const framing = !draft.window || picked === "window";
  const chosen = framing ? "window" : regionsOf(draft).find((region) => region === picked);
  const target = framing ? "window" : chosen && !boxes[chosen] ? chosen : nextMissing(draft, boxes, chosen);
  const model = !framing && target && modelFor(target, draft, boxes);
  const usable = draft.shots.filter((shot, at) => !at || (!framing && search.frames[shot.id]));
  const shot = usable.find(({ id }) => id === shotId) ?? usable[0];
  const frame = framing ? whole(shot) : draft.window;
  const shown = framing ? (draft.window ? { window: draft.window } : {}) : boxes;

  const place = (placed) => change({ boxes: { ...draft.boxes, ...Object.fromEntries(Object.entries(placed).map(([region, box]) => [region, within(box, frame)])) } });
  const move = (region, box) => (framing ? change({ window: within(box, frame) }) : place({ [region]: box }));
  const draw = (box) => target && (move(target, box), choose(framing ? null : target));
  const click = (point) => model && (place(copies(target, model, point, boxes)), choose(target));
  const erase = () => shown[chosen] && change(framing ? { window: null } : { boxes: without(draft.boxes, chosen) });
  const skip = () => !framing && target && choose(nextMissing(draft, boxes, target));
  const nextSeat = !framing && seatsOf(draft).map((seat) => `${seat}.stack`).find((region) => !boxes[region] && modelFor(region, draft, boxes));
  const zoomBy = (step) => setZoom(ZOOMS[ZOOMS.indexOf(zoom) + step] ?? zoom);
  const nudge = (axis, step) => (event) => {
    const at = event.shiftKey ? axis + 2 : axis;
    if (shown[chosen]) move(chosen, shown[chosen].with(at, shown[chosen][at] + step));
  };
  useKeys({
    ...Object.fromEntries(Object.entries(ARROWS).map(([key, [way, axis, step]]) => [key, [`Move the box ${way}; Shift resizes`, nudge(axis, step)]])),
    Delete: ["Delete the box", erase],
    Backspace: ["Delete the box", erase],
    s: ["Skip this region", skip],
    c: ["Copy to the next seat", () => nextSeat && choose(nextSeat)],
    "+": ["Zoom in", () => zoomBy(1)],
    "-": ["Zoom out", () => zoomBy(-1)],
    "Ctrl+z": ["Undo", undo],
  });

  return html`
    <${Strays} draft=${draft} search=${search} />
    <div class="teach-split">
      <${Panel}>
        <div class="teach-prompt" role="status">
          <div>
            <h2>${target ? `Draw a box for ${framing ? "the table's window" : target === "pot" ? "the pot" : inWords(target)}` : "Every region is drawn"}</h2>
            <p class="small">${target ? `${howToDraw(target)} ${clickHint(target, model)}` : "Check the boxes on the other screenshots, then label some cards."}</p>
          </div>
          ${framing
            ? draft.window
              ? html`<${Button} onClick=${() => choose(null)}>Done<//>`
              : html`<${Button} onClick=${() => draw(frame)}>It is the whole picture<//>`
            : target && html`<${Button} shortcut="s" onClick=${skip}>Skip<//>`}
        </div>
        <${Canvas} shot=${shot} view=${framing ? frame : search.frames[shot.id]} frame=${frame} boxes=${shown} chosen=${chosen} zoom=${zoom} drawing=${Boolean(target)} onChoose=${choose} onChange=${move} onDraw=${draw} onClick=${click} />
        <div class="row spread">
          <${Strip} shots=${usable} frames=${search.frames} current=${shot} onPick=${({ id }) => setShotId(id)} />
          <div class="row">
            <${Button} icon="undo" label="Undo" disabled=${!canUndo} onClick=${undo} />
            <${Choice} label="Zoom" options=${ZOOMS.map((times) => [times, times === 1 ? "Fit" : `${times}×`])} value=${zoom} onChange=${setZoom} />
          </div>
        </div>
      <//>
      <div class="stack tight">
        ${boxes[chosen]
          ? html`<${Inspector} region=${chosen} box=${boxes[chosen]} shot=${shot} frame=${search.frames[shot.id]} draft=${draft} setDraft=${setDraft} onDelete=${erase} />`
          : html`<${NoChoice} />`}
        <${Panel} title="Regions" about="Any left out stay unknown." class="teach-regions" actions=${html`<${Select} label="Seats" options=${SEAT_COUNTS} value=${draft.seats} onChange=${(seats) => setDraft({ ...draft, seats })} />`}>
          <${Checklist} draft=${draft} boxes=${boxes} chosen=${chosen} target=${target} onChoose=${choose} />
          <${Check} label="The pot shown includes the current bets" value=${draft.pot_includes_bets} onChange=${(value) => setDraft({ ...draft, pot_includes_bets: value })} />
          ${nextSeat && html`<${Button} shortcut="c" onClick=${() => choose(nextSeat)}>Copy to ${seatOf(nextSeat) ? `seat ${seatOf(nextSeat)}` : "your seat"}<//>`}
          <${Onward} to="label">Next: label cards<//>
        <//>
      </div>
    </div>
  `;
}
