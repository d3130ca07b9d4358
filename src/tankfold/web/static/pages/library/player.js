// One player's view: the headline figures, the graph and the tables.
import { LineChart } from "../../components/chart.js";
import { Button, Check, Choice } from "../../components/controls.js";
import { Empty, Loaded, Panel, Stat } from "../../components/layout.js";
import { get, useLoad } from "../../lib/api.js";
import { capital, counted, number } from "../../lib/format.js";
import { useKept } from "../../lib/kept.js";
import { html } from "../../lib/ui.js";
import { mainWinnings, money, NONE, rate, ratio, span, tone, typeChance, typeName, whyNoType } from "./figures.js";
import { NO_FILTERS } from "./filters.js";
import { Breakdown, Statistics, Tournaments, WAYS } from "./tables.js";

const LINES = {
  showdown: { name: "At showdown", colour: "color-mix(in srgb, var(--good) 50%, var(--fold))" },
  no_showdown: { name: "Without showdown", colour: "color-mix(in srgb, var(--raise-most) 70%, var(--ink))" },
  net: { name: "Net", colour: "var(--accent)" },
  adjusted: { name: "All-in adjusted", colour: "var(--bad)", dashed: true },
  profit: { name: "Profit", colour: "var(--accent)" },
};

const isOf = (graph, player) => graph.name === player.name && graph.site === player.site;

function Graph({ graph, names, height }) {
  const series = names.map((name) => ({ ...LINES[name], points: graph.lines[name].map((y, index) => [graph.played[index], y]) }));
  return html`<${LineChart} series=${series} height=${height} xName="${capital(graph.step)}s"
    label="Winnings in ${graph.unit} by ${graph.step}" format=${(value) => `${money(value, graph.unit)} ${graph.unit}`} />`;
}

function Headline({ of, won }) {
  const interval = (ends) => (ends ? `95%: ${span(ends, rate)}` : "An interval needs 100 hands");
  const unit = (text) => html` <small>${text}</small>`;
  return html`<div class="stats library-headline">
    <${Stat} label="Hands" detail=${won.hands < of.hands ? `${number(won.hands)} of them in ${won.unit}` : `VPIP ${ratio("vpip", of.vpip)} · PFR ${ratio("pfr", of.pfr)}`}>${number(of.hands)}<//>
    <${Stat} label="Net winnings" tone=${tone(won.net)} detail="${money(won.adjusted, won.unit)} all-in adjusted">${money(won.net, won.unit)}${unit(won.unit)}<//>
    <${Stat} label="Win rate" detail=${interval(won.interval)}>${rate(won.bb_per_100)}${unit("bb/100")}<//>
    <${Stat} label="All-in adjusted win rate" detail=${interval(won.adjusted_interval)}>${rate(won.adjusted_bb_per_100)}${unit("bb/100")}<//>
    <${Stat} label="Type" tone="library-type" detail=${of.type?.label ? typeChance(of.type) : whyNoType(of.type)}>${of.type?.label ? typeName(of.type) : NONE}<//>
  </div>`;
}

function Winnings({ of, unit, graphs, onUnit }) {
  const units = of.winnings.map((won) => won.unit);
  const names = (graph) => Object.keys(LINES).filter((name) => graph.lines[name]);
  const actions = html`
    <${Check} label="Split by showdown" value=${graphs.split} onChange=${graphs.setSplit} />
    ${units.length > 1 && html`<${Choice} label="Unit" options=${units} value=${unit} onChange=${onUnit} />`}
  `;
  return html`<${Panel} title="Winnings in ${unit}" actions=${actions} class="library-graph">
    <${Loaded} from=${graphs}>${(all) =>
      all.filter((one) => one.step === "hand" && one.unit === unit && isOf(one, of)).map((one) => html`<${Graph} graph=${one} names=${names(one)} height=${320} />`)}<//>
    <p class="faint small">The adjusted line counts each all-in at its equity, whatever cards came.</p>
  <//>`;
}

function Figures({ of, way, graphs, query, change }) {
  const won = of.winnings.find(({ unit }) => unit === query.unit) ?? mainWinnings(of);
  const profits = (all) => all.filter((one) => one.step === "tournament" && isOf(one, of) && one.played.length > 2);
  return html`
    ${won &&
    html`<${Headline} of=${of} won=${won} />
      <div class="library-main">
        <${Winnings} of=${of} unit=${won.unit} graphs=${graphs} onUnit=${(unit) => change({ unit })} />
        <${Statistics} of=${of} />
      </div>
      <${Breakdown} of=${of} way=${way} unit=${won.unit} onWay=${(by) => change({ by })} />`}
    ${of.tournaments.length > 0 &&
    html`<${Tournaments} of=${of} way=${way}>
      ${!graphs.loading && profits(graphs.data ?? []).map(
        (one) => html`<h3>Profit in ${one.unit} over ${counted(one.played.at(-1), "tournament")}</h3><${Graph} graph=${one} names=${["profit"]} height=${200} />`,
      )}
    <//>`}
  `;
}

/** `whose` is the API's query: the player and the filters. `version` changes when the store does. */
export function Player({ whose, version, query, change }) {
  const by = WAYS.some(([way]) => way === query.by) ? query.by : "position";
  const stats = useLoad(async () => ({ by, ...(await get("/stats", { ...whose, by })) }), [whose, by, version]);
  const [split, setSplit] = useKept("library-split", false);
  const graphs = { split, setSplit, ...useLoad(async () => (await get("/winnings", { ...whose, split })).graphs, [whose, split, version]) };
  return html`<${Loaded} from=${stats}>${({ players: [of], by: way }) =>
    of
      ? html`<${Figures} of=${of} way=${way} graphs=${graphs} query=${query} change=${change} />`
      : html`<${Panel}><${Empty} title="No hand matches" text="None of this player's hands passes all the filters.">
          <${Button} onClick=${() => change(NO_FILTERS)}>Clear the filters<//>
        <//><//>`}<//>`;
}
