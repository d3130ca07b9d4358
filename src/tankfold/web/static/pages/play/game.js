import { ActionBar } from "../../components/actions.js";
import { Button, Check } from "../../components/controls.js";
import { Loading, Page, Panel, Problem } from "../../components/layout.js";
import { PokerTable } from "../../components/table.js";
import { chips, counted, number, percent, signed } from "../../lib/format.js";
import { useKept } from "../../lib/kept.js";
import { useKeys } from "../../lib/keys.js";
import { html, useEffect } from "../../lib/ui.js";
import { useKeeping } from "./keeping.js";
import { useGame, useSinglePresses } from "./pacing.js";
import { Hint, Latest, Log, Standings } from "./side.js";
import { GAME_NAMES, finish, highFirst, net, outcome, toneOf } from "./words.js";

const DEAL_ON_MS = 2200;

/** The second click of a double click would land on the next decision's button. */
const dropRepeatedClick = (event) => event.detail > 1 && event.stopPropagation();

function winnersIn(steps) {
  const { seats } = steps.at(-1).table;
  const wins = steps.filter((step) => step.kind === "win");
  return Object.fromEntries(wins.map(({ name, text }) => [seats.findIndex((seat) => seat.name === name), text]));
}

function Decision({ game, ...bar }) {
  const price = game.pot_odds !== null && `a call needs ${percent(game.pot_odds)} equity to break even in chips`;
  return html`
    <p class="play-status"><b>Your turn</b><span class="faint">${[game.holding, price].filter(Boolean).map((text) => ` · ${text}`)}</span></p>
    <${ActionBar} spot=${game.spot} ...${bar} />
  `;
}

function HandOver({ game, onNext, dealsOn, disabled }) {
  useKeys({ n: ["Next hand", onNext] });
  useEffect(() => {
    const timer = dealsOn && setTimeout(() => document.hidden || onNext(), DEAL_ON_MS);
    return () => clearTimeout(timer);
  }, [dealsOn, game.turn]);
  const won = game.latest[0].net;
  return html`
    <p class="play-result ${toneOf(won)}">${won ? `You ${won > 0 ? "won" : "lost"} ${chips(Math.abs(won))} chips` : "You neither won nor lost"}</p>
    <${Button} kind="primary" shortcut="n" disabled=${disabled} onClick=${onNext}>Next hand<//>
  `;
}

function GameOver({ game, onReview }) {
  const [you] = game.results;
  return html`
    <p class="play-result">${you.place ? `Game over: ${finish(you)}` : `Game over: ${outcome(game)}`}</p>
    <div class="row"><${Button} kind="primary" icon="review" onClick=${onReview}>Find my mistakes<//><${Button} href="#/play?new=1">Play again<//></div>
  `;
}

function Moving({ onSkip }) {
  useKeys({ s: ["Skip ahead", onSkip] });
  return html`<${Button} kind="quiet" class="play-skip" shortcut="s" onClick=${onSkip}>Skip ahead<//>`;
}

function Score({ game, bigBlind }) {
  const won = game.results[0].net;
  if (game.game === "sng") return html`<p>You: <b>${outcome(game)}</b> <span class="faint">· prizes ${game.payouts.map(chips).join(" / ")}</span></p>`;
  return html`<p>You: <b class=${toneOf(won)}>${net(won)} chips</b> <span class="faint">(${signed(number(won / bigBlind, 1))} bb) in ${counted(game.hands, "hand")}</span></p>`;
}

/** Before the first hand has been shown to its end. */
const unplayed = (game) => ({ ...game, hands: 0, latest: [], results: game.results.map((row) => ({ ...row, net: 0, place: null })) });

export function Game({ id }) {
  const { game, shown, settled, error, waiting, isMoving, act, skip } = useGame(id);
  const [inBlinds, setInBlinds] = useKept("play-in-blinds", false);
  const [dealsOn, setDealsOn] = useKept("play-deals-on", false);
  const keeping = useKeeping(id, settled);
  useSinglePresses();
  useKeys({ b: ["Chips or big blinds", () => setInBlinds(!inBlinds)], d: ["Deal automatically", () => setDealsOn(!dealsOn)] });
  if (!game) return error ? html`<${Problem} error=${error} />` : html`<${Loading} />`;

  const [steps, known] = [game.steps.slice(0, shown), settled ?? unplayed(game)];
  const { table } = steps.at(-1);
  const seats = table.seats.map((seat) => ({ ...seat, cards: highFirst(seat.cards) }));
  const controls = () => {
    if (isMoving) return html`<${Moving} onSkip=${skip} />`;
    if (game.spot) return html`<${Decision} game=${game} onAct=${act} disabled=${waiting} inBlinds=${inBlinds} />`;
    if (game.over) return html`<${GameOver} game=${game} onReview=${keeping.review} />`;
    return html`<${HandOver} game=${game} onNext=${() => act("next")} dealsOn=${dealsOn} disabled=${waiting} />`;
  };
  return html`
    <${Page} title=${GAME_NAMES[game.game]} about=${`Hand ${game.number}, ${game.stakes}`} actions=${keeping.buttons}>
      ${keeping.note}
      <${Problem} error=${error} />
      <div class="play-game">
        <${Panel} class="play-table">
          <div class="row spread">
            <${Score} game=${known} bigBlind=${table.big_blind} />
            <div class="row play-options small">
              <${Check} label="In big blinds" value=${inBlinds} onChange=${setInBlinds} />
              <${Check} label="Deal automatically" value=${dealsOn} onChange=${setDealsOn} />
            </div>
          </div>
          <${PokerTable} table=${{ ...table, seats }} notes=${winnersIn(steps)} inBlinds=${inBlinds} />
          <div class="play-controls" onClickCapture=${dropRepeatedClick}>${controls()}</div>
        <//>
        <div class="stack play-side">
          <${Hint} game=${game} isDue=${!isMoving && Boolean(game.spot)} />
          <${Log} number=${game.number} steps=${steps} />
          <${Standings} game=${known} />
        </div>
        <${Latest} hands=${known.latest} />
      </div>
    <//>
  `;
}
