// How statistics, money and types are written.
import { Badge } from "../../components/layout.js";
import { capital, number, percent, signed } from "../../lib/format.js";
import { html } from "../../lib/ui.js";

export const NONE = "–";
const SURE = 0.8;

export const STATISTICS = {
  vpip: ["VPIP", "Called or raised before the flop"],
  pfr: ["PFR", "Raised before the flop"],
  three_bet: ["3-bet", "Raised when facing one raise"],
  fold_to_three_bet: ["Fold to 3-bet", "Opened, then folded to a raise"],
  steal: ["Steal", "Raised first in from the cutoff, button or small blind"],
  fold_to_steal: ["Fold to steal", "Folded a blind to a steal"],
  cbet: ["C-bet", "Bet the flop after raising last before it"],
  fold_to_cbet: ["Fold to c-bet", "Folded to a continuation bet"],
  af: ["AF", "Aggression factor: bets and raises after the flop, for each call"],
  wtsd: ["WTSD", "Went to the showdown after seeing the flop"],
  wsd: ["W$SD", "Won at the showdown"],
  wwsf: ["WWSF", "Won after seeing the flop"],
};

export const ratioText = (name, value, decimals = 0) => (name === "af" ? number(value, decimals + 1, decimals + 1) : percent(value, decimals));
export const ratio = (name, [made, chances], decimals) => (chances ? ratioText(name, made / chances, decimals) : NONE);
export const money = (value, unit) => signed(unit.endsWith("chips") ? number(value, Math.abs(value) < 100 ? 2 : 0) : number(value, 2, 2));
export const rate = (value) => signed(number(value, 1, 1));
export const roi = (value) => signed(percent(value, 1));
export const span = (interval, format) => (interval ? interval.map((end) => format(end)).join(" to ") : NONE);
export const tone = (value) => (value > 0 ? "good" : value < 0 ? "bad" : "");

export const StatHeads = ({ names }) => names.map((name) => html`<th class="n" title=${STATISTICS[name][1]}>${STATISTICS[name][0]}</th>`);

/** A figure from few chances says how few. */
export const StatCells = ({ names, of }) =>
  names.map((name) => {
    const [made, chances] = of[name];
    const sample = name === "af" ? `${number(made)} bets and raises, ${number(chances)} calls` : `${number(made)} of ${number(chances)}`;
    const interval = of.intervals[name] ? `; 95%: ${span(of.intervals[name], (end) => ratioText(name, end))}` : "";
    return html`<td class="n" title=${sample + interval}>${ratio(name, of[name])}${chances > 0 && chances < 20 && html`<sub class="faint library-few">${chances}</sub>`}</td>`;
  });
export const SMALL_SAMPLES = "A subscript gives a figure's chances, if they are under 20.";

export const OTHER_SIGN = "bb/100 counts each hand in its own big blinds, so its sign can differ from the net's.";

/** The winnings in the unit with the most hands. */
export const mainWinnings = ({ winnings }) => winnings.toSorted((one, other) => other.hands - one.hands)[0];

export const typeName = (type) => capital(type.label) + (type.probability < SURE ? "?" : "");
export const typeChance = (type) => `${percent(Math.min(type.probability, 0.99))} likely`;
export const whyNoType = (type) => (type ? "Needs 20 hands" : "A seat, not a person");

export const TypeBadge = ({ type }) =>
  type?.label
    ? html`<${Badge} tone="library-${type.label}" title=${typeChance(type)}>${typeName(type)}<//>`
    : html`<span class="faint small">${whyNoType(type)}</span>`;
