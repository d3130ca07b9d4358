// The fourth step: making the layout.
import { Button, Form, Input } from "../../components/controls.js";
import { JobStatus } from "../../components/job.js";
import { Badge, Empty, Note, Panel, Problem } from "../../components/layout.js";
import { Screenshot } from "../../components/screenshot.js";
import { get, useAction } from "../../lib/api.js";
import { counted, number } from "../../lib/format.js";
import { html, useState } from "../../lib/ui.js";
import { boxesOf, inWords, isSaved, labelProblem, partOf, regionsOf, requestOf } from "./draft.js";
import { Confirm, Onward, Strays, stepLink } from "./parts.js";

const NETWORKS = { rank: "Ranks", suit: "Suits", dealer: "Dealer button" };
const SIGNS = { T: "10", s: "spades", h: "hearts", d: "diamonds", c: "clubs" };
const COLOURED = { turn: "your turn", cards: "the card backs" };

/** What must be put right first, each [words, address]. */
function obstacles(draft) {
  const drawn = Object.keys(boxesOf(draft));
  const colourless = Object.keys(COLOURED).filter((part) => !draft.colours[part]).map((part) => drawn.find((region) => partOf(region) === part)).filter(Boolean);
  return [
    ...colourless.map((region) => [`The colour of ${COLOURED[partOf(region)]} is not known. Choose such a box where it shows, and answer Yes.`, stepLink("draw", { region })]),
    ...draft.shots.filter(labelProblem).map((shot) => [`In ${shot.name}, ${labelProblem(shot)}.`, stepLink("label", { shot: shot.id })]),
  ];
}

function nameProblem(name, layouts) {
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}_-]{0,63}$/u.test(name)) return "a name has up to 64 letters, digits and dashes, and no spaces";
  if (layouts.some((layout) => layout.shipped && layout.name === name.toLowerCase())) return `${name} is built in; choose another name`;
  if (/^(con|prn|aux|nul|(com|lpt)\d)$/i.test(name)) return `${name} is the name of a device on Windows; choose another name`;
  const alike = layouts.map((layout) => layout.name).filter((other) => other.toLowerCase() === name.toLowerCase());
  if (alike.length && !alike.includes(name)) return `you already have a layout called ${alike[0]}; spell it so, or choose another name`;
}

function Gaps({ draft }) {
  const boxes = boxesOf(draft);
  const missing = regionsOf(draft).filter((region) => !boxes[region]);
  const named = missing.slice(0, 5).map(inWords).join(", ") + (missing.length > 5 ? ` and ${missing.length - 5} more` : "");
  const noDealer = Object.keys(boxes).some((region) => partOf(region) === "dealer") && !draft.shots.some((shot) => boxes[`${shot.dealer}.dealer`]);
  return html`
    ${missing.length > 0 && html`<${Note}>Without a box, these stay unknown: ${named}. <a href=${stepLink("draw")}>Draw them</a><//>`}
    ${noDealer && html`<${Note}>The dealer stays unknown until you <a href=${stepLink("label")}>label the button</a>.<//>`}
    ${draft.shots.length < 2 && html`<${Note}>With one screenshot, the table may not be found in other hands. <a href=${stepLink("screenshots")}>Add more</a><//>`}
  `;
}

const Networks = ({ networks }) => html`
  <table>
    <thead><tr><th>Learnt</th><th class="n">Examples</th><th class="n">Passes</th><th>Fit</th><th>No example of</th></tr></thead>
    <tbody>
      ${networks.map(
        (row) => html`<tr>
          <td><b>${NETWORKS[row.network]}</b></td>
          <td class="n">${number(row.examples)}</td>
          <td class="n">${number(row.iterations)}</td>
          <td><${Badge} tone=${row.fits ? "good" : "bad"}>${row.fits ? "Good" : "Poor"}<//></td>
          <td>${row.unseen.filter((sign) => sign !== "?").map((sign) => SIGNS[sign] ?? sign).join(", ")}</td>
        </tr>`,
      )}
    </tbody>
  </table>
  ${networks.some((row) => !row.fits) && html`<${Note} tone="warn">A poor fit means that a box is out of place or a label is wrong.<//>`}
  <p class="faint small">A rank or suit without an example is left to the built-in reader. A good fit is no proof: test on a screenshot of another hand.</p>
`;

function Outcome({ draft, training }) {
  if (!isSaved(draft)) {
    const text = draft.saved ? `You have made changes since ${draft.saved.name} was saved. Train again to use them.` : "Training takes a few seconds. Nothing is saved until it ends.";
    return html`<${Panel}><${Empty} icon="layouts" title=${draft.saved ? "Changed since training" : "Not trained yet"} text=${text} /><//>`;
  }
  const networks = training.job?.id === draft.saved.job ? training.result?.networks : null;
  return html`
    <${Panel} title="${draft.saved.name} is saved" about="The Spot page reads screenshots with it from now on." actions=${html`<${Onward} to="test">Next: test<//>`}>
      ${networks && (networks.length ? html`<${Networks} networks=${networks} />` : html`<${Note}>There were no labels, so cards are left to the built-in reader.<//>`)}
    <//>
  `;
}

export function Train({ draft, setDraft, search, layouts, training }) {
  const [asking, setAsking] = useState(false);
  const { busy, error, run } = useAction();
  const request = requestOf(draft);
  const [badName, toDo] = [nameProblem(request.name, layouts.data?.layouts ?? []), obstacles(draft)];
  const blocked = Boolean(badName) || toDo.length > 0 || training.active || busy;
  async function start(force) {
    const job = await training.start("/layouts", { ...request, force });
    if (job) setDraft((old) => ({ ...old, sent: { job: job.id, name: request.name, request: JSON.stringify(request) } }));
  }
  async function submit() {
    const taken = (await get("/layouts")).layouts.some(({ name }) => name === request.name);
    const madeHere = Boolean(draft.saved?.job) && draft.saved.name === request.name;
    return taken && !madeHere ? setAsking(true) : start(madeHere);
  }
  const marks = Object.entries(request.boxes).map(([key, box]) => ({ key, box, title: inWords(key) }));
  const cards = draft.shots.flatMap((shot) => Object.keys(shot.cards)).length;
  return html`
    <${Strays} draft=${draft} search=${search} />
    <div class="columns">
      <${Panel} title="Train and save" about=${[counted(draft.shots.length, "screenshot"), counted(Object.keys(request.boxes).length, "region"), counted(cards, "labelled card")].join(" · ")}>
        <${Form} class="stack tight" onSubmit=${() => blocked || run(submit)}>
          <${Screenshot} shot=${draft.shots[0]} view=${draft.window} boxes=${marks} style=${{ "--tallest": "38vh" }} />
          <${Input} label="Name" hint="The screenshots are saved with it, so that you can open it again." value=${draft.name} onChange=${(name) => setDraft({ ...draft, name })} />
          <${Problem} error=${badName ?? error} />
          ${toDo.map(([words, address]) => html`<${Note} tone="warn">${words} <a href=${address}>Go there</a><//>`)}
          <${Gaps} draft=${draft} />
          <${Button} kind=${isSaved(draft) ? null : "primary"} type="submit" disabled=${blocked}>${draft.saved?.name === request.name ? "Train again and replace" : "Train and save"}<//>
        <//>
      <//>
      <div class="stack">
        ${(training.error || training.active || training.job?.id === draft.sent?.job) && html`<${JobStatus} of=${training} counts=${false} />`}
        ${!training.active && html`<${Outcome} draft=${draft} training=${training} />`}
      </div>
    </div>
    ${asking &&
    html`<${Confirm} title="Replace ${request.name}?" action="Replace" onConfirm=${() => start(true)} onClose=${() => setAsking(false)}>
      You have a layout of this name. What it has learnt, and any changes made to its file, will be lost.
    <//>`}
  `;
}
