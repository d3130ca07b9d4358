// What stands beside the table: advice, the log and the standings.
import { Advice } from "../../components/advice.js";
import { Cards } from "../../components/cards.js";
import { Button } from "../../components/controls.js";
import { Loading, Panel, Problem } from "../../components/layout.js";
import { chips, counted } from "../../lib/format.js";
import { useJob } from "../../lib/jobs.js";
import { useKeys } from "../../lib/keys.js";
import { href } from "../../lib/router.js";
import { classes, html, useLayoutEffect, useRef } from "../../lib/ui.js";
import { finish, highFirst, net, toneOf } from "./words.js";

const CARDS = /((?:\b[2-9TJQKA][shdc]\b ?)+)/;

export function Hint({ game, isDue }) {
  const hint = useJob("advice");
  const isForNow = isDue && hint.job?.request.game === game.id && hint.job.request.turn === game.turn;
  const isAsked = isForNow && (hint.active || hint.job.state === "done");
  const ask = () => isDue && !isAsked && hint.start(`/games/${game.id}/advice`, { turn: game.turn });
  useKeys({ h: ["Advice", ask] });
  const action = isAsked
    ? html`<a class="small" href=${href("spot", { spot: game.spot.text })}>Compare all advisors</a>`
    : html`<${Button} icon="spot" shortcut="h" disabled=${!isDue} onClick=${ask}>What should I do?<//>`;
  return html`
    <${Panel} title="Advice" about=${isAsked && hint.result && `From ${hint.result.advisor}`} actions=${action}>
      <${Problem} error=${hint.error ?? (isForNow && hint.job.error)} />
      ${isAsked && (hint.result ? html`<${Advice} advice=${hint.result} />` : html`<${Loading}>Thinking<//>`)}
    <//>
  `;
}

const Events = ({ events }) =>
  events.map(
    ({ kind, name, text }) => html`<li class=${classes(`play-${kind}`, name === "You" && "play-own")}>
      ${name && html`<b>${name} </b>`}${text.split(CARDS).map((part, at) => (at % 2 ? html`<${Cards} cards=${part} size="tiny" />` : part))}
    </li>`,
  );

export function Log({ number, steps }) {
  const list = useRef();
  useLayoutEffect(() => void (list.current.scrollTop = list.current.scrollHeight), [number, steps.length]);
  return html`<${Panel} title="This hand"><ol class="play-log play-now" ref=${list} role="log"><${Events} events=${steps} /></ol><//>`;
}

export const Latest = ({ hands }) => html`
  <${Panel} title="Latest hands">
    ${hands.length
      ? html`<div class="play-latest">
          ${hands.map(
            (hand) => html`<details key=${hand.number}>
              <summary>Hand ${hand.number} <${Cards} cards=${highFirst(hand.cards)} size="tiny" /><b class=${toneOf(hand.net)}>${net(hand.net)} chips</b></summary>
              <ol class="play-log"><${Events} events=${hand.events} /></ol>
            </details>`,
          )}
        </div>`
      : html`<p class="faint">Finish a hand, and it is listed here.</p>`}
  <//>
`;

export function Standings({ game }) {
  const isCash = game.game === "cash";
  const rows = game.results.toSorted((a, b) => (a.place ?? 0) - (b.place ?? 0) || b.net - a.net);
  return html`<${Panel} title="Standings" about=${`After ${counted(game.hands, "hand")}`} flush>
    <table>
      <thead><tr><th>Player</th><th class="n">${isCash ? "Chips won" : "Chips"}</th></tr></thead>
      <tbody>
        ${rows.map(
          (row) => html`<tr class=${row === game.results[0] ? "chosen" : null}>
            <td>${row.name} ${row.faults > 0 && html`<span class="warn small">failed to act ${counted(row.faults, "time")}</span>`}</td>
            <td class=${classes("n", isCash && toneOf(row.net))}>${isCash ? net(row.net) : row.place ? finish(row) : chips(game.stack + row.net)}</td>
          </tr>`,
        )}
      </tbody>
    </table>
  <//>`;
}
