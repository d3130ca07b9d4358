// One player's hands at a node of a postflop solution: all as a grid, and one starting hand's combinations.
import { Cards, cardsIn, SUITS } from "../../components/cards.js";
import { Choice } from "../../components/controls.js";
import { Panel } from "../../components/layout.js";
import { HANDS, Legend, RangeGrid } from "../../components/ranges.js";
import { amount, capital, number, percent } from "../../lib/format.js";
import { html } from "../../lib/ui.js";

export const PLAYERS = ["OOP", "IP"];
export const shareText = (share, decimals = 1) => ((share ?? null) === null ? "–" : percent(share, decimals));
export const evText = (node, ev, size = node.pot / 10) => (ev === null ? "–" : amount(ev, size));

const TRACE = 0.005; // the average strategy leaves a little of every hand in every line
const CAPTIONS = { strategy: "its likeliest action, in percent", ev: "its EV in chips", equity: "its equity", combos: "its combinations" };

const classOf = ([high, highSuit, low, lowSuit]) => high + low + (high === low ? "" : highSuit === lowSuit ? "s" : "o");

/** How many combinations of a starting hand the board leaves. */
function possible(hand, board) {
  const [high, low] = [hand[0], hand[1]].map((rank) => [...SUITS].map((suit) => rank + suit).filter((card) => !board.includes(card)));
  return high.flatMap((one) => low.filter((other) => (hand[2] || one < other) && classOf(one + other) === hand)).length;
}

/** A letter for each action, numbered where there are several sizes, so that colour is not the only sign. */
function codes(actions) {
  const sized = actions.filter((action) => action.includes(" "));
  return actions.map((action) => (action === "check" ? "X" : action[0].toUpperCase() + (sized.length > 1 && sized.includes(action) ? sized.indexOf(action) + 1 : "")));
}

export function HandGrid({ node, player, onPlayer, figure, onFigure, colours, held, onPick, onHover }) {
  const acts = player === node.player;
  const shown = figure === "strategy" && !acts ? "combos" : figure;
  const rows = HANDS.map((hand) => node.players[player].classes[hand]);
  const board = cardsIn(node.board);
  const grid = rows.map((row, at) => (row ? Math.min(1, row.combos / possible(HANDS[at], board)) : 0));
  const marks = codes(node.actions);
  const layers = acts ? node.actions.map((name, at) => ({ name, colour: colours[at], grid: rows.map((row) => row?.strategy[name] ?? 0) })) : undefined;
  function detail(at) {
    const row = rows[at];
    if (grid[at] < TRACE) return "";
    if (shown === "ev") return evText(node, row.ev, node.pot / 2);
    if (shown === "equity") return shareText(row.equity, 0);
    if (shown === "combos") return number(row.combos, 1, 1);
    const shares = node.actions.map((action) => row.strategy[action]);
    const most = Math.max(...shares);
    return `${marks[shares.indexOf(most)]}:${number(100 * most)}`;
  }
  return html`
    <${Panel}>
      <div class="row spread">
        <${Choice} label="Whose hands" options=${PLAYERS.map((name, at) => [at, name])} value=${player} onChange=${onPlayer} />
        <${Choice} label="Figure" options=${[["strategy", acts ? "Strategy" : "Range"], ["ev", "EV"], ["equity", "Equity"]]} value=${figure} onChange=${onFigure} />
      </div>
      <${RangeGrid} label="${PLAYERS[player]}'s hands" own=${player === 0} grid=${grid} layers=${layers} held=${held} detail=${detail}
        onPick=${onPick} onHover=${onHover} onPointerLeave=${() => onHover(null)} />
      ${acts && html`<${Legend} entries=${layers.map(({ name, colour }, at) => ({ name: `${marks[at]} = ${name}`, colour }))} />`}
      <p class="faint small">A hand is filled as high as it gets here, and shows ${CAPTIONS[shown]}. Click one to keep its combinations in view.</p>
    <//>
  `;
}

export function Combinations({ node, player, colours, hand }) {
  const actions = player === node.player ? node.actions : [];
  const rows = Object.entries(node.players[player].hands).filter(([cards]) => classOf(cards) === hand);
  const about = actions.length ? "Under each action: how often, and its EV in chips." : "EV is in chips.";
  return html`
    <${Panel} title="${PLAYERS[player]} with ${hand}" about=${rows.length ? about : "This hand does not get here."}>
      ${rows.length > 0 &&
      html`<div class="scroll solvers-combos">
        <table>
          <thead>
            <tr>
              <th /><th class="n" title="Its weight in the range, times how often it plays this way">Weight</th><th class="n">Equity</th><th class="n">EV</th>
              ${actions.map((action, at) => html`<th class="n" style=${{ boxShadow: `inset 0 -3px ${colours[at]}` }}>${capital(action)}</th>`)}
            </tr>
          </thead>
          <tbody>
            ${rows.map(
              ([cards, row]) => html`<tr>
                <td><${Cards} cards=${cards} size="tiny" /></td><td class="n">${number(row.combos, 2, 2)}</td>
                <td class="n">${shareText(row.equity)}</td><td class="n">${evText(node, row.ev)}</td>
                ${actions.map((action) => html`<td class="n"><b>${percent(row.strategy[action])}</b> <span class="faint small">${evText(node, row.action_ev[action])}</span></td>`)}
              </tr>`,
            )}
          </tbody>
        </table>
      </div>`}
    <//>
  `;
}
