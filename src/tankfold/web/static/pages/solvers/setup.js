// The form of a postflop spot. Its fields are those of a spot file.
import { cardsIn, CardsInput } from "../../components/cards.js";
import { Choice, Input, Select } from "../../components/controls.js";
import { Panel } from "../../components/layout.js";
import { RangeEditor } from "../../components/ranges.js";
import { capital } from "../../lib/format.js";
import { html, useState } from "../../lib/ui.js";
import { Locks } from "./locks.js";
import { typed } from "./question.js";

export const EXAMPLE = {
  oop_range: "TT-22,AJs-A2s,K9s+,Q9s+,J9s+,T8s+,97s+,86s+,76s,65s,AJo-ATo,KTo+,QJo",
  ip_range: "77+,A8s+,A5s-A2s,KTs+,QTs+,JTs,T9s,98s,AJo+,KQo",
  board: "Ks7h2d9c",
  pot: 100,
  stack: 400,
  tree: {
    flop: { bet_pct: [50], raise_pct: [75], max_raises: 1 },
    turn: { bet_pct: [33, 75], raise_pct: [75], max_raises: 1 },
    river: { bet_pct: [75], raise_pct: [75], max_raises: 1 },
  },
  target: 0.3,
  max_iterations: 10000,
  bits: 32,
};

const STREETS = ["flop", "turn", "river"];
const SIZES = [
  ["bet_pct", "Bets", "None"],
  ["raise_pct", "Raises", "None"],
  ["donk_pct", "Donk bets", "As bets"],
  ["max_raises", "Most raises", "No limit"],
];

const FIELD_NAMES = {
  ...Object.fromEntries(SIZES.map(([name, title]) => [name, title.toLowerCase()])),
  oop_range: "OOP's range",
  ip_range: "IP's range",
  rake_pct: "rake",
  rake_cap: "rake cap",
  add_allin_pct: "add all-in",
  force_allin_pct: "force all-in",
};

/** A refusal names the fields of a spot file, and the form has other words for them. */
export const inWords = (problem) =>
  problem
    ?.replace(/^tree lacks the (\w+);.*/, "give sizes for the $1, or write none")
    .replace(/^tree\.(\w+)(\.?)/, (_, street, dot) => street + (dot && " "))
    .replace(/\b[a-z]+(_[a-z]+)+\b/g, (name) => FIELD_NAMES[name] ?? name);

function Sizes({ question: { form, set, field } }) {
  const [side, setSide] = useState("");
  const streets = form.tree ? STREETS.slice(Math.min(2, Math.max(0, cardsIn(typed(form.board)).length - 3))) : [];
  const hasOwn = (player) => streets.some((street) => Object.values(form.tree[street]?.[player] ?? {}).some((value) => value !== null));
  const sides = [["", "Both"], ...["oop", "ip"].map((player) => [player, player.toUpperCase() + (hasOwn(player) ? " (own sizes)" : "")])];
  const columns = SIZES.filter(([name]) => side !== "ip" || name !== "donk_pct");
  function cell(street, [name, title, blank]) {
    const { value, onChange } = field(["tree", street, side, name].filter(Boolean).join("."), true);
    const placeholder = (side && typed(form.tree[street]?.[name])) || blank;
    return html`<td><input aria-label="${capital(street)}: ${title}" autocomplete="off" value=${value} placeholder=${placeholder} onInput=${(event) => onChange(event.target.value)} /></td>`;
  }
  return html`
    <${Panel} title="Sizes" actions=${html`<${Choice} label="Whose sizes" options=${sides} value=${side} onChange=${setSide} />`}>
      ${form.tree
        ? html`<table class="solvers-sizes">
            <thead><tr><th />${columns.map(([, title]) => html`<th>${title}</th>`)}</tr></thead>
            <tbody>${streets.map((street) => html`<tr key=${street}><th>${capital(street)}</th>${columns.map((column) => cell(street, column))}</tr>`)}</tbody>
          </table>`
        : html`<p>This spot has the usual sizes. <button type="button" class="solvers-link" onClick=${() => set("tree", EXAMPLE.tree)}>Choose others</button></p>`}
      <p class="faint small">
        Percentages of the pot, like 33, 75. Also allin, 2.5x for a raise, 20c for chips, or none. A donk bet is OOP's lead after calling.
        ${side && " A blank field takes the sizes of both players."}
      </p>
    <//>
  `;
}

export function Setup({ question }) {
  const { form, set, field } = question;
  return html`
    <div class="solvers-setup">
      <${Panel} title="OOP, who acts first"><${RangeEditor} label="Range" own ...${field("oop_range")} /><//>
      <${Panel} title="IP, who acts last"><${RangeEditor} label="Range" ...${field("ip_range")} /><//>
      <${Panel} title=${form.name || "Board and chips"}>
        <${CardsInput} label="Board" most=${5} placeholder="3 to 5 cards" ...${field("board")} />
        <div class="fields solvers-pairs">
          <${Input} label="Pot" ...${field("pot")} />
          <${Input} label="Stack behind" ...${field("stack")} />
          <${Input} label="Rake, %" placeholder="None" ...${field("rake_pct", true)} />
          <${Input} label="Rake cap" placeholder="None" ...${field("rake_cap", true)} />
          <${Input} label="Add all-in, % of pot" placeholder="Never" hint="Offered if it is at most this." ...${field("add_allin_pct", true)} />
          <${Input} label="Force all-in, % of pot" placeholder="Never" hint="If a bet leaves at most this." ...${field("force_allin_pct", true)} />
          <${Input} label="Target, % of pot" hint="Stop once it is this exploitable." ...${field("target")} />
          <${Select} label="Storage" hint="16 bits take about half the memory." options=${[[32, "32 bits"], [16, "16 bits"]]} value=${form.bits} onChange=${(bits) => set("bits", bits)} />
        </div>
      <//>
    </div>
    <div class="columns"><${Sizes} question=${question} /><${Locks} question=${question} /></div>
  `;
}
