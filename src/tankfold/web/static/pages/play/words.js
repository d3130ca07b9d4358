import { RANKS, cardsIn } from "../../components/cards.js";
import { chips, signed } from "../../lib/format.js";
import { ordinal } from "../arena/results.js";

export const GAME_NAMES = { cash: "Cash game", sng: "Sit&Go" };

export const highFirst = (cards) => cardsIn(cards).sort((a, b) => RANKS.indexOf(a[0]) - RANKS.indexOf(b[0])).join("");
export const net = (value) => signed(chips(value));
export const toneOf = (value) => (value > 0 ? "good" : value < 0 ? "bad" : null);
export const finish = ({ place, prize }) => `${ordinal(place)} place${prize ? `, prize ${chips(prize)}` : ""}`;

/** How the person stands in a game. */
export function outcome({ game, stack, results: [you] }) {
  if (game === "cash") return `${net(you.net)} chips`;
  return you.place ? finish(you) : `${chips(stack + you.net)} chips`;
}
