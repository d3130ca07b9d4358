import { Cards, CardsInput } from "../../components/cards.js";
import { Button, Form, Select } from "../../components/controls.js";
import { JobStatus } from "../../components/job.js";
import { Badge, Empty, Loading, Panel } from "../../components/layout.js";
import { RangeEditor } from "../../components/ranges.js";
import { number, percent } from "../../lib/format.js";
import { useKeys } from "../../lib/keys.js";
import { classes, html } from "../../lib/ui.js";
import { AskButton, Outdated, useQuestion } from "./question.js";

const MOST_PLAYERS = 10;
const EXAMPLE = { ranges: ["TT+,AJs+,KQs,AQo+", "99-22,A9s-A2s,KTs+,QTs+,JTs,T9s,98s,AJo-ATo,KJo+"], board: "Qh7h2d", dead: "", exact: false };
const METHODS = [
  ["auto", "Exact if quick, else sampled"],
  ["exact", "Exact, however long it takes"],
  ...[1e5, 1e7, 1e9].map((trials) => [trials, `Sample ${number(trials)} deals`]),
];

const Share = ({ result, player, range }) => html`
  <div class="solvers-share">
    <div class="row spread">
      <h3>Player ${player + 1}</h3>
      <span class="n"><b>${percent(result.equity[player], 2)}</b>${!result.exact && ` ± ${percent(Math.max(result.error[player], 1e-4), 2)}`}</span>
    </div>
    <div class="progress"><i style=${{ width: percent(result.equity[player], 1) }} /></div>
    <div class="solvers-under faint small">
      <span class="solvers-clip" title=${range}>${range}</span>
      <span class="n">wins ${percent(result.win[player], 2)}, ties ${percent(result.tie[player], 2)}</span>
    </div>
  </div>
`;

function Answer({ question }) {
  const { result, request } = question.work.job;
  return html`
    <${Panel} title="Equity" actions=${html`<${Cards} cards=${request.board} size="tiny" /><${Badge}>${result.exact ? "Exact" : "Sampled"}<//>`}>
      <${Outdated} of=${question} />
      <div class=${classes("stack tight", question.outdated && "stale")}>
        ${request.ranges.map((range, player) => html`<${Share} result=${result} player=${player} range=${range} />`)}
        <p class="faint small">
          ${result.exact ? "Every possible deal was counted." : `From ${number(result.trials)} random deals. The true equity is within the ± 95% of the time.`}
        </p>
      </div>
    <//>
  `;
}

export function Equity() {
  const question = useQuestion("equity", EXAMPLE);
  const { work, form, setForm, set, field, ask } = question;
  const { ranges } = form;
  const add = () => ranges.length < MOST_PLAYERS && set("ranges", [...ranges, "random"]);
  const choose = (method) => setForm({ ...form, exact: method === "exact", trials: Number(method) || null });
  useKeys({ "Ctrl+Enter": ["Calculate", () => ask()], a: ["Add a player", add] });
  if (work.job === undefined) return html`<${Loading} />`;
  return html`
    <${Form} class="with-side" onSubmit=${ask}>
      <div class="stack">
        <${Panel}>
          <${CardsInput} label="Board" most=${5} taken=${form.dead} placeholder="None yet" ...${field("board")} />
          <${CardsInput} label="Dead cards" most=${40} taken=${form.board} placeholder="None" ...${field("dead")} />
          <${Select} label="Method" options=${METHODS} value=${form.exact ? "exact" : (form.trials ?? "auto")} onChange=${choose} />
          <div class="row spread">
            <${AskButton} type="submit">Calculate<//>
            <${Button} icon="plus" disabled=${ranges.length >= MOST_PLAYERS} onClick=${add}>Add a player<//>
          </div>
        <//>
        <${JobStatus} of=${work} counts=${false} />
        ${work.result && html`<${Answer} question=${question} />`}
        ${!work.job && !work.error && html`<${Panel}><${Empty} icon="solvers" title="No equity yet" text="Type or paint a hand or range for each player, then press Calculate." /><//>`}
      </div>
      <div class="solvers-players">
        ${ranges.map(
          (range, player) => html`<${Panel} title="Player ${player + 1}"
            actions=${ranges.length > 2 && html`<${Button} kind="quiet" icon="cross" label="Remove player ${player + 1}" onClick=${() => set("ranges", ranges.toSpliced(player, 1))} />`}>
            <${RangeEditor} label="Hand or range" own=${player === 0} placeholder="AhKh, or QQ+, AKs" value=${range} onChange=${(text) => set("ranges", ranges.with(player, text))} />
          <//>`,
        )}
      </div>
    <//>
  `;
}
