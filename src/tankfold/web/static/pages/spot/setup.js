// The live table, and the fields of the spot.
import { ActionBar } from "../../components/actions.js";
import { CardsInput } from "../../components/cards.js";
import { Button, Field, Input, Select } from "../../components/controls.js";
import { Dialog, Note, Panel } from "../../components/layout.js";
import { RangeEditor } from "../../components/ranges.js";
import { PokerTable } from "../../components/table.js";
import { capital, sentence } from "../../lib/format.js";
import { useKeys } from "../../lib/keys.js";
import { classes, html, useRef, useState } from "../../lib/ui.js";
import { actionsOf, formOf, stacksOf, textOf, withFields, withSeats, withStack } from "./form.js";

const STREETS = ["preflop", "flop", "turn", "river"];
const SEAT_COUNTS = [2, 3, 4, 5, 6, 7, 8, 9, 10];

const Moves = ({ moves, onReturn }) =>
  STREETS.filter((street) => moves.some((move) => move.street === street)).map(
    (street) => html`<div class="spot-moves">
      <span class="faint small">${capital(street)}</span>
      <div>
        ${moves.map(
          (move, at) =>
            move.street === street &&
            html`<button type="button" class=${classes(move.text === "fold" && "faint")} title="Go back to this decision" onClick=${() => onReturn(at)}>
              <b>${move.position}</b> ${move.text}
            </button>`,
        )}
      </div>
    </div>`,
  );

export function LiveTable({ form, onChange, checked }) {
  const shown = useRef();
  const betting = (shown.current = checked.data?.betting ?? shown.current);
  const isCurrent = !checked.loading && Boolean(checked.data?.betting);
  const actions = actionsOf(form);
  const play = (list) => onChange(withFields(form, { actions: list.join(", ") }));
  const undo = () => play(actions.slice(0, -1));
  useKeys({ u: ["Undo the last action", undo] });

  // An all-in is kept by that name, so that it still holds after a change of stacks.
  function act(action) {
    const { bet, stack } = betting.table.seats[betting.table.actor];
    play([...actions, Number(action.split(" ")[1]) > bet + stack - betting.chip / 2 ? "all-in" : action]);
  }
  const buttons = html`
    <${Button} kind="quiet" icon="undo" shortcut="u" disabled=${!actions.length} onClick=${undo}>Undo<//>
    <${Button} kind="quiet" icon="first" disabled=${!actions.length} onClick=${() => play([])}>Restart<//>
  `;
  return html`
    <${Panel} title="Betting" actions=${buttons}>
      ${betting &&
      html`<div class=${classes("stack tight", !isCurrent && "stale")} aria-busy=${checked.loading}>
        <${PokerTable} table=${betting.table} bottom=${betting.table.seats.length - 1} />
        <${Moves} moves=${betting.moves} onReturn=${(count) => isCurrent && play(actions.slice(0, count))} />
        ${betting.table.actor === null
          ? html`<${Note}>The betting is over. Undo to get back to a decision.<//>`
          : html`<${ActionBar} spot=${{ ...betting, text: textOf(form) }} onAct=${act} disabled=${!isCurrent} />`}
      </div>`}
    <//>
  `;
}

/** It shows what is typed while it has the focus, though the form holds that in a tidier way. */
function Stack({ label, value, onChange }) {
  const [typed, setTyped] = useState(null);
  const type = (text) => (setTyped(text), onChange(text));
  return html`<${Input} label=${label} aria-label="Stack of ${label}" inputmode="decimal" value=${typed ?? value} onChange=${type} onBlur=${() => setTyped(null)} />`;
}

function Opponent({ value, onChange }) {
  const [painting, setPainting] = useState(false);
  return html`
    <div class="cards-input wide">
      <${Input} label="Opponent's range, if you have a read" placeholder="22+, A2s+, KTo+" value=${value} onChange=${onChange} />
      <${Button} icon="solvers" onClick=${() => setPainting(true)}>Paint<//>
      ${painting &&
      html`<${Dialog} title="Opponent's range" onClose=${() => setPainting(false)}>
        <div class="spot-painter"><${RangeEditor} label="Range" value=${value} onChange=${onChange} /></div>
        <div class="row end"><${Button} kind="primary" onClick=${() => setPainting(false)}>Done<//></div>
      <//>`}
    </div>
  `;
}

export function Fields({ form, onChange, versus, onVersus, checked }) {
  const { cards, fields } = form;
  const stacks = stacksOf(form);
  const names = useRef([]);
  names.current = checked.data?.betting?.table.seats.map((seat) => seat.position) ?? names.current;
  const seatName = (seat) => (names.current.length === stacks.length ? names.current[seat] : `Seat ${seat}`);
  const bound = (name) => ({ value: fields[name] ?? "", onChange: (text) => onChange(withFields(form, { [name]: text })) });
  const counts = [...new Set([...SEAT_COUNTS, stacks.length])];
  const problem = !checked.loading && checked.data?.problem;
  return html`
    <${Panel} title="Situation">
      <div class="spot-cards">
        <${CardsInput} label="Your cards" most=${2} value=${cards} taken=${fields.board} onChange=${(text) => onChange({ cards: text, fields })} />
        <${CardsInput} label="Board" most=${5} taken=${cards} placeholder="Ks8h5h" ...${bound("board")} />
      </div>
      <div class="spot-row">
        <${Select} label="Seats" options=${counts} value=${stacks.length} onChange=${(count) => onChange(withSeats(form, count))} />
        <${Input} label="Blinds" placeholder="100/200" ...${bound("blinds")} />
        <${Input} label="Ante" placeholder="0" ...${bound("ante")} />
        <${Input} label="BB ante" placeholder="0" ...${bound("big-blind-ante")} />
      </div>
      <div class="spot-row" role="group" aria-label="Stacks" style=${{ "--across": Math.ceil(stacks.length / Math.ceil(stacks.length / 5)) || 1 }}>
        ${stacks.map((stack, seat) => html`<${Stack} label=${seatName(seat)} value=${stack} onChange=${(text) => onChange(withStack(form, seat, text))} />`)}
        <span class="faint small">Stacks in chips, before blinds and antes.</span>
      </div>
      <${Input} label="Payouts" placeholder="None: count chips" hint="From first place down, if everyone left is at this table." ...${bound("payouts")} />
      <${Opponent} value=${versus} onChange=${onVersus} />
      <${Field} label="As text" hint="Copy it to keep the spot, or paste another.">
        <textarea class="spot-text" rows="3" spellcheck=${false} value=${textOf(form)} onInput=${(event) => onChange(formOf(event.target.value))} />
      <//>
      ${problem && html`<${Note} tone="warn">${sentence(problem)}<//>`}
    <//>
  `;
}
