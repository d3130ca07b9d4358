import { LineChart } from "../../components/chart.js";
import { Button, Choice, FileButton } from "../../components/controls.js";
import { JobStatus } from "../../components/job.js";
import { Empty, Loading, Note, Panel, Problem } from "../../components/layout.js";
import { post, useAction, useLoad } from "../../lib/api.js";
import { amount, counted, duration, number } from "../../lib/format.js";
import { useKeys } from "../../lib/keys.js";
import { go } from "../../lib/router.js";
import { classes, html } from "../../lib/ui.js";
import { Locks } from "./locks.js";
import { AskButton, Outdated, same, useQuestion } from "./question.js";
import { EXAMPLE, inWords, Setup } from "./setup.js";
import { Tree } from "./tree.js";

const megabytes = (count) => (count >= 1000 ? `${number(count / 1000, 1)} GB` : `${number(count, count >= 10 ? 0 : 2)} MB`);
const gapText = (gap) => `${gap.toLocaleString("en-US", { maximumSignificantDigits: 2 })}% of the pot`;

function saveSpot({ target, max_iterations, bits, ...spot }) {
  const text = JSON.stringify({ version: 1, ...spot }, (_, value) => value ?? undefined, 2);
  const href = URL.createObjectURL(new Blob([text, "\n"], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: "spot.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function Estimate({ checked: { data, loading }, bits }) {
  const size = data?.estimate;
  if (!size) return null;
  const decisions = size.decision_nodes.reduce((total, count) => total + count);
  return html`<span class=${classes("faint", loading && "stale")} role="status">
    Needs about <b>${megabytes(bits === 16 ? size.memory_mb_16_bit : size.memory_mb)}</b> of ${megabytes(size.free_mb)} free · ${counted(decisions, "decision")}
  </span>`;
}

function Convergence({ job: { result, request }, height }) {
  const points = result.convergence.map(([done, gap]) => [done, Math.max(gap, 1e-4)]);
  return html`
    <${Panel} title="Convergence" about="What a best reply would gain, in percent of the pot. The target is ${parseFloat(request.target)}%.">
      <${LineChart} log label="Exploitability by iteration" xName="Iterations" level=${parseFloat(request.target)} height=${height} format=${gapText}
        series=${[{ name: "Exploitable for", colour: "var(--accent)", points }]} />
    <//>
  `;
}

function Summary({ job: { result, seconds } }) {
  const [oop, ip] = result.ev.map((ev) => amount(ev, (result.ev[0] + result.ev[1]) / 100));
  return html`<span class="faint">
    Exploitable for <b>${gapText(result.exploitability)}</b> after ${counted(result.iterations, "iteration")}, ${duration(seconds)} · EV from the start, in chips: OOP ${oop}, IP ${ip}
  </span>`;
}

function Solution({ question, line, onSetUp }) {
  const { work, form } = question;
  const { job, result } = work;
  if (work.active) return result && html`<${Convergence} job=${job} height=${380} />`;
  if (!result?.ev) {
    return html`<${Panel}><${Empty} icon="solvers" title="No solution yet" text="Set up the ranges, board and sizes, and press Solve."><${Button} onClick=${onSetUp}>Set up<//><//><//>`;
  }
  const onlyLocks = same({ ...form, locks: null }, { ...job.request, locks: null });
  return html`
    <${Outdated} of=${question}>The ${onlyLocks ? "locks have" : "set-up has"} changed since this solution. Solve again to see the effect.<//>
    ${result.exploitability > parseFloat(job.request.target) &&
    html`<${Note} tone="warn">This solve stopped short of its target of ${parseFloat(job.request.target)}% of the pot, so its figures are rougher than you asked for.<//>`}
    <${Tree} key=${job.id} question=${question} line=${line} />
    <div class="columns"><${Locks} question=${question} /><${Convergence} job=${job} height=${200} /></div>
  `;
}

export function Postflop({ query }) {
  const question = useQuestion("solve", EXAMPLE);
  const { work, form, setForm, ask } = question;
  const checked = useLoad(() => post("/solve/check", form), [form], 300);
  const opening = useAction();
  const view = query.view ?? (work.job ? "solution" : "setup");
  const show = (next, line = query.line) => go("solvers/postflop", { view: next, line });
  const problem = checked.error ?? (!checked.loading && inWords(checked.data?.problem));

  async function solve() {
    const sameTree = ["board", "pot", "stack", "tree"].every((name) => same(form[name], work.job?.request[name]));
    if (!problem && !work.active && (await ask())) show("solution", sameTree ? query.line : "");
  }
  const open = ([file]) =>
    opening.run(async () => setForm({ ...(await post("/solve/read", file)), target: form.target, max_iterations: form.max_iterations, bits: form.bits }));
  useKeys({ "Ctrl+Enter": ["Solve", solve], s: ["Set-up or solution", () => show(view === "setup" ? "solution" : "setup")] });

  if (work.job === undefined) return html`<${Loading} />`;
  const stopped = work.job?.state === "cancelled" && view === "setup";
  return html`
    <div class="solvers-bar">
      <${Choice} label="View" options=${[["setup", "Set-up"], ["solution", "Solution"]]} value=${view} onChange=${(next) => show(next)} />
      <div class="small">${view === "setup" ? html`<${Estimate} checked=${checked} bits=${form.bits} />` : work.result?.ev && html`<${Summary} job=${work.job} />`}</div>
      ${view === "setup" &&
      html`<${FileButton} icon="upload" accept=".json,.txt" onFiles=${open}>Open a spot<//>
        <${Button} icon="download" onClick=${() => saveSpot(form)}>Save the spot<//>`}
      <${AskButton} disabled=${Boolean(problem) || work.active} onClick=${solve}>${work.result?.ev ? "Solve again" : "Solve"}<//>
    </div>
    <${Problem} error=${view === "setup" && opening.error} />
    <${Problem} error=${problem} />
    ${!stopped && !(problem && work.error) && html`<${JobStatus} of=${work} />`}
    ${view === "setup" ? html`<${Setup} question=${question} />` : html`<${Solution} question=${question} line=${query.line ?? ""} onSetUp=${() => show("setup")} />`}
  `;
}
