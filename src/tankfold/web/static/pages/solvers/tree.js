// Walking through a postflop solution: the line so far, and what can come next.
import { actionColours } from "../../components/actions.js";
import { Card, Cards, cardsIn, Deck } from "../../components/cards.js";
import { Button } from "../../components/controls.js";
import { Icon } from "../../components/icons.js";
import { Badge, Loaded, Note, Panel } from "../../components/layout.js";
import { get, useLoad } from "../../lib/api.js";
import { capital, chips, number, percent } from "../../lib/format.js";
import { useKeys } from "../../lib/keys.js";
import { go } from "../../lib/router.js";
import { html, useState } from "../../lib/ui.js";
import { Combinations, evText, HandGrid, PLAYERS, shareText } from "./hands.js";
import { covers, LockForm } from "./locks.js";
import { typed } from "./question.js";

const isCard = (step) => /^[2-9TJQKA][shdc]$/.test(step);
const stepsOf = (line) => (line ? line.split(", ") : []);
const walk = (steps) => go("solvers/postflop", { view: "solution", line: steps.join(", ") });

function Line({ board, steps }) {
  const actor = (at) => PLAYERS[(at - steps.slice(0, at).findLastIndex(isCard) - 1) % 2];
  const here = (count) => (count === steps.length ? "step" : null);
  return html`
    <nav class="row solvers-line" aria-label="The line">
      <${Button} label="The start" aria-current=${here(0)} onClick=${() => walk([])}><${Cards} cards=${board} size="small" /><//>
      ${steps.map(
        (step, at) => html`<${Icon} name="right" /><${Button} aria-current=${here(at + 1)} onClick=${() => walk(steps.slice(0, at + 1))}>
          ${isCard(step) ? html`<${Card} card=${step} size="small" />` : html`<span class="faint small">${actor(at)}</span>${capital(step)}`}
        <//>`,
      )}
    </nav>
  `;
}

function Actions({ node, colours, onAct }) {
  const { strategy } = node.players[node.player];
  const sizeOf = (action) => Number(action.split(" ")[1]);
  const own = node.to_call && sizeOf(stepsOf(node.line).at(-1)) - node.to_call;
  const isAllIn = (action) => sizeOf(action) > own + node.stacks[node.player] - 1e-6;
  return html`<div class="solvers-actions">
    ${node.actions.map(
      (action, at) => html`<button type="button" style=${{ background: colours[at] }} onClick=${() => onAct(action)}>
        ${capital(action)}${isAllIn(action) && ", all-in"} <b>${shareText(strategy[action])}</b>
      </button>`,
    )}
  </div>`;
}

const Totals = ({ node }) => html`
  <table>
    <thead><tr><th /><th class="n">Behind</th><th class="n">Combos</th><th class="n">Equity</th><th class="n" title="Chips collected less chips added from here on">EV, chips</th></tr></thead>
    <tbody>
      ${node.players.map(
        (player, at) => html`<tr>
          <td><b>${PLAYERS[at]}</b></td><td class="n">${chips(node.stacks[at])}</td><td class="n">${number(player.combos, 1, 1)}</td>
          <td class="n">${shareText(player.equity)}</td><td class="n">${evText(node, player.ev)}</td>
        </tr>`,
      )}
    </tbody>
  </table>
  <p class="faint small">Each EV assumes best play against the other's strategy, so it is high by about the solve's error.</p>
`;

function Node({ node, question, figure, onFigure }) {
  const acts = node.player !== null;
  const [player, setPlayer] = useState(node.player ?? 0);
  const [picked, setPicked] = useState(null);
  const [hovered, setHovered] = useState(null);
  const [locking, setLocking] = useState(null); // the hands chosen for a lock, while one is being made
  const board = cardsIn(node.board);
  const deals = !acts && board.length < 5 && !node.line.endsWith("fold");
  const colours = actionColours(node.actions.map((action) => action.split(" ")[0]));
  const next = (step) => step && walk([...stepsOf(node.line), step]);
  const first = (kinds) => () => next(node.actions.find((action) => kinds.test(action)));
  const startLock = () => acts && (setPlayer(node.player), setLocking([]));
  const look = (other) => (setPlayer(other), setLocking(null));
  const pick = (hand) => (locking ? setLocking(locking.includes(hand) ? locking.filter((other) => other !== hand) : [...locking, hand]) : setPicked(hand));
  useKeys({
    f: ["Fold", first(/fold/)],
    c: ["Check or call", first(/check|call/)],
    b: ["Smallest bet or raise", first(/bet|raise/)],
    p: ["The other player's hands", () => look(1 - player)],
    l: ["Lock this decision", startLock],
  });

  const { classes } = node.players[player];
  const commonest = Object.keys(classes).reduce((best, hand) => (classes[hand].combos > classes[best].combos ? hand : best), Object.keys(classes)[0]);
  const title = acts ? `${PLAYERS[node.player]} to act` : deals ? `Choose the ${board.length === 3 ? "turn" : "river"} card` : "The hand is over";
  const facts = [`Pot ${chips(node.pot)}`, node.to_call && `${chips(node.to_call)} to call`, node.line && `play gets here ${percent(node.reach, 1)} of the time`];
  const locked = question.work.job.request.locks?.some((lock) => covers(lock, node.line));
  const tools = acts && html`${locked && html`<${Badge} tone="warn">Locked<//>`}<${Button} icon="lock" shortcut="l" onClick=${startLock}>Lock<//>`;
  return html`
    ${node.warning && html`<${Note} tone="warn">${node.warning}<//>`}
    <div class="solvers-split solvers-node">
      <${HandGrid} node=${node} player=${player} onPlayer=${look} figure=${figure} onFigure=${onFigure} colours=${colours} held=${locking ?? picked} onPick=${pick} onHover=${setHovered} />
      <div class="stack">
        <${Panel} title=${title} about=${facts.filter(Boolean).join(" · ")} actions=${tools}>
          ${acts && html`<${Actions} node=${node} colours=${colours} onAct=${next} />`}
          ${deals && html`<${Deck} taken=${board} onPick=${next} />`}
          <${Totals} node=${node} />
        <//>
        ${locking && html`<${LockForm} question=${question} node=${node} hands=${locking} onClose=${() => setLocking(null)} />`}
        ${commonest && html`<${Combinations} node=${node} player=${player} colours=${colours} hand=${hovered ?? picked ?? commonest} />`}
      </div>
    </div>
  `;
}

export function Tree({ question, line }) {
  const { id, request } = question.work.job;
  const loaded = useLoad(() => get(`/solve/${id}/node`, { line }), [line]);
  const [figure, setFigure] = useState("strategy");
  const steps = stepsOf(loaded.loading || loaded.error ? line : loaded.data.line);
  useKeys({ ArrowLeft: ["Step back", () => walk(steps.slice(0, -1))], Home: ["The first decision", () => walk([])] });
  return html`
    <${Line} board=${typed(request.board)} steps=${steps} />
    <${Loaded} from=${loaded}>${(node) => html`<${Node} key=${node.line} node=${node} question=${question} figure=${figure} onFigure=${setFigure} />`}<//>
  `;
}
