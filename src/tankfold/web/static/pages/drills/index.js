import { Button, Check, Select, Tabs } from "../../components/controls.js";
import { JobStatus } from "../../components/job.js";
import { Dialog, Empty, Loading, Page, Panel, Problem } from "../../components/layout.js";
import { get, remove, useAction, useLoad } from "../../lib/api.js";
import { useJob } from "../../lib/jobs.js";
import { useKept } from "../../lib/kept.js";
import { go, href } from "../../lib/router.js";
import { html, useEffect, useState } from "../../lib/ui.js";
import { Practice } from "./practice.js";
import { Kinds, Totals } from "./progress.js";

const SOURCES = { mistakes: "Your mistakes", pushfold: "Push/fold", example: "The example's mistakes" };
const PLAYERS = [["2-6", "2 to 6"], ["2", "Heads-up"], ..."3456789", ["7-9", "7 to 9"]];
const DEPTHS = ["4-15", "3-6", "6-10", "10-15", "15-20"].map((span) => [span, `${span.replace("-", " to ")} bb`]);
const PRIZES = [["mixed", "Chips and ICM"], ["chips", "Chips"], ["icm", "ICM"]];

function Tables({ tables, onChange }) {
  // Between two players prize money follows the chips.
  const change = (name) => (value) => {
    const next = { ...tables, [name]: value };
    onChange(next.players === "2" ? { ...next, prizes: "chips" } : next);
  };
  return html`
    <${Select} label="Players" options=${PLAYERS} value=${tables.players} onChange=${change("players")} />
    <${Select} label="Your stack" options=${DEPTHS} value=${tables.depth} onChange=${change("depth")} />
    <${Select} label="Played for" options=${PRIZES} value=${tables.prizes} onChange=${change("prizes")} disabled=${tables.players === "2"} />
  `;
}

const Focus = ({ kinds, kind, variations, onChange }) => html`
  <${Select} label="Kind of spot" options=${[["", "Every kind"], ...kinds]} value=${kind} onChange=${(value) => onChange({ kind: value })} />
  <${Check} label="Only variations" value=${variations} onChange=${(value) => onChange({ variations: value ? "1" : "" })} />
`;

function NoMistakes({ source, example, onExample }) {
  const addExample = html`<${Button} kind=${source === "example" && "primary"} disabled=${example.active} onClick=${onExample}>Practise the example's mistakes<//>`;
  return html`<${Panel}>
    ${source === "example"
      ? html`<${Empty} icon="drills" title="Try it on somebody else's mistakes"
          text="The example is a simulated Sit&Go. Its mistakes stay apart from yours, and its hands stay out of your library.">${addExample}<//>`
      : html`<${Empty} icon="drills" title="No mistakes to practise yet" text="Add your hands to the library and review them. Every mistake found there becomes a drill.">
          <${Button} kind="primary" href=${href("library")}>Open the library<//>
          ${addExample}
          <${Button} href=${href("drills", { source: "pushfold" })}>Practise push/fold<//>
        <//>`}
  <//>`;
}

function Reset({ onDone, onClose }) {
  const { busy, error, run } = useAction();
  return html`<${Dialog} title="Reset the drills?" onClose=${onClose}>
    <p class="drills-warning">
      This forgets every answer, the schedule, and the mistakes added from files or the example. Your hands and reviews stay, and their mistakes come back as new.
    </p>
    <${Problem} error=${error} />
    <div class="row end">
      <${Button} onClick=${onClose}>Keep my progress<//>
      <${Button} kind="primary" disabled=${busy} onClick=${() => run(() => remove("/drills").then(onDone))}>Reset<//>
    </div>
  <//>`;
}

export default function Drills({ route: { query } }) {
  const example = useJob("drills");
  const [tables, setTables] = useKept("drills.tables", { players: "2-6", depth: "4-15", prizes: "mixed" });
  const [resets, setResets] = useKept("drills.resets", 0);
  // After a reset, no question is asked for until the progress says what is left.
  const load = async () => ({ ...(await get("/drills")), resets });
  const { data: progress, error, reload } = useLoad(load, [resets, example.job?.state === "done" && example.job.id]);
  const [resetting, setResetting] = useState(false);
  const source = Object.keys(SOURCES).includes(query.source) ? query.source : progress && (progress.sources.mistakes.spots ? "mistakes" : "pushfold");
  useEffect(() => {
    if (source && source !== query.source) go("drills", { ...query, source }, { replace: true });
  }, [source, query.source]);

  const pile = progress?.sources[source];
  const kind = pile?.kinds.includes(query.kind) ? query.kind : "";
  const variations = query.variations === "1";
  const course = source === "pushfold" ? { source, ...tables } : { source, kind, variations };
  const focus = (change) => go("drills", { ...query, source, ...change }, { replace: true });
  const tab = (name) => {
    const waiting = progress.sources[name].due + progress.sources[name].new;
    return [href("drills", { source: name }), html`${SOURCES[name]} ${waiting > 0 && html`<span class="badge" title="Due or new">${waiting}</span>`}`];
  };
  function addExample() {
    if (!progress.sources.example.spots) example.start("/drills/example");
    go("drills", { source: "example" });
  }
  function afterReset() {
    setResetting(false);
    setResets(resets + 1);
  }

  return html`
    <${Page} title="Drills" about="Practise the spots that cost you, until you get them right."
      actions=${progress && html`<${Totals} progress=${progress} pile=${pile} />`}>
      <${Problem} error=${error} />
      ${!progress && !error && html`<${Loading} />`}
      ${progress &&
      html`
        <div class="drills-bar">
          <${Tabs} tabs=${Object.keys(SOURCES).map(tab)} current=${href("drills", { source })} />
          ${source === "pushfold"
            ? html`<${Tables} tables=${tables} onChange=${setTables} />`
            : pile.spots > 0 && html`<${Focus} kinds=${pile.kinds} kind=${kind} variations=${variations} onChange=${focus} />`}
        </div>
        ${source === "example" && !pile.spots && html`<${JobStatus} of=${example} />`}
        ${source === "pushfold" || pile.spots
          ? html`<${Practice} key=${JSON.stringify([course, progress.resets])} course=${course} round=${progress.resets} onAnswer=${reload}>
              <${Kinds} kinds=${progress.kinds} onReset=${() => setResetting(true)} />
            <//>`
          : html`<${NoMistakes} source=${source} example=${example} onExample=${addExample} />`}
      `}
      ${error && html`<div class="row"><${Button} onClick=${reload}>Try again<//></div>`}
      ${resetting && html`<${Reset} onDone=${afterReset} onClose=${() => setResetting(false)} />`}
    <//>
  `;
}
