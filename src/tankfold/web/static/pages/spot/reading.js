// The fields of a screenshot's reading, named like `pot` and `3.stack`, and the controls that correct them.
import { Input, Select } from "../../components/controls.js";
import { regionName } from "../../components/screenshot.js";
import { capital } from "../../lib/format.js";
import { html } from "../../lib/ui.js";

const NAMES = { hero: "Your cards", board: "Board", pot: "Pot, with the bets", dealer_seat: "Dealer button", hero_to_act: "Your turn" };
const SEAT_PARTS = ["stack", "bet", "in_hand"];
const YES_OR_NO = [["yes", "Yes"], ["no", "No"]];

export const canCorrect = (field) => field in NAMES || SEAT_PARTS.includes(field.split(".")[1]);
export const seatOf = (field) => field.match(/^(\d+)\./)?.[1];
export const fieldsOf = (table) => [...Object.keys(NAMES), ...table.seats.flatMap(({ seat }) => SEAT_PARTS.map((part) => `${seat}.${part}`))];

/** As it would be typed. Null is unsure, and undefined is of an empty seat. */
export function valueOf(table, field) {
  const value = seatOf(field) ? table.seats.find(({ seat }) => String(seat) === seatOf(field))?.[field.split(".")[1]] : table[field];
  return typeof value === "boolean" ? (value ? "yes" : "no") : value === null || value === undefined ? value : String(value);
}

/** `corrections` maps fields to what was typed, and a seat's number to `empty`. An empty board is a correction too. */
export const asFlags = (corrections) =>
  Object.entries(corrections)
    .filter(([field, text]) => (text.trim() || field === "board") && !(seatOf(field) in corrections))
    .map(([field, text]) => `${field}=${text}`);

export function Correction({ field, table, seats, corrections, onCorrect }) {
  const label = NAMES[field] ?? capital(regionName(field.replace("in_hand", "cards")));
  const props = { label, value: corrections[field] ?? valueOf(table, field) ?? "", onChange: (text) => onCorrect({ [field]: text }) };
  const places = seats.map((seat) => [seat, seat === "0" ? "You" : `Seat ${seat}`]);
  const options = field === "dealer_seat" ? places : /hero_to_act|in_hand/.test(field) ? YES_OR_NO : null;
  if (options) return html`<${Select} ...${props} options=${props.value ? options : [["", "Unsure"], ...options]} />`;
  const isUnsure = valueOf(table, field) === null && !(field in corrections);
  return html`
    <div class="stack tight">
      <${Input} ...${props} placeholder=${isUnsure ? "Unsure" : "None"} />
      ${field === "board" && isUnsure && html`<button type="button" class="spot-link small" onClick=${() => props.onChange("")}>There is no board yet</button>`}
    </div>
  `;
}
