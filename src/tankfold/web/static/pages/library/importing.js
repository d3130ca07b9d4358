// Adding hands: the ways in, the progress, and the report.
import { Button, DropZone, FileButton } from "../../components/controls.js";
import { Icon } from "../../components/icons.js";
import { JobStatus, Progress } from "../../components/job.js";
import { Empty, Panel, Problem } from "../../components/layout.js";
import { capital, counted, number } from "../../lib/format.js";
import { useJob } from "../../lib/jobs.js";
import { useKeys } from "../../lib/keys.js";
import { go, href } from "../../lib/router.js";
import { html, useEffect, useState } from "../../lib/ui.js";
import { uploadChosen, uploadDropped, useUpload } from "./upload.js";

const SITES = "PokerStars, GGPoker, 888poker, partypoker, Winamax, iPoker, WPN, Ignition, Full Tilt, PokerNow and PokerTH";
const OPEN_REASONS = 5;

export function AddButtons() {
  useKeys({ a: ["Add files", () => document.getElementById("library-add").click()] });
  return html`
    <${FileButton} id="library-add" icon="upload" shortcut="a" multiple onFiles=${uploadChosen}>Add files<//>
    <${FileButton} icon="plus" folder onFiles=${uploadChosen}>Add a folder<//>
  `;
}

/** Covers the page while files are dragged over it. */
export function DropCover() {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const enter = (event) => setOver(event.dataTransfer.types.includes("Files"));
    addEventListener("dragenter", enter);
    return () => removeEventListener("dragenter", enter);
  }, []);
  const drop = (event) => (setOver(false), uploadDropped(event.dataTransfer));
  return over && html`<div class="library-cover drop over" onDragLeave=${() => setOver(false)} onDrop=${drop}>
    <${Empty} icon="upload" title="Drop to add these hands" text="Hands that the library has already are passed over." />
  </div>`;
}

const STEPS = [
  ["library", "See where you stand", "Your winnings with the luck of all-ins taken out, your statistics, and each opponent's type."],
  ["review", "Find what cost the most", "Mistakes ranked by their cost and grouped into leaks, each with a replay and the reasons."],
  ["drills", "Practise it", "Drills made from your own mistakes, which come back until you get them right."],
];

export function Welcome() {
  useKeys({ e: ["Review the example", () => go("review", { example: 1 })] });
  return html`
    <div class="library-welcome">
      <${DropZone} onDrop=${uploadDropped}>
        <${Empty} icon="upload" title="Drop your hand histories here" text="Files, whole folders or archives, with tournament summaries. Adding the same ones again brings in only the new hands.">
          <${AddButtons} />
        <//>
        <p class="faint small">Reads ${SITES}.</p>
      <//>
      <${Panel}>
        <${Empty} icon="review" title="Or take a look first" text="See what a review finds in some simulated Sit&Go hands. Nothing is added to your library.">
          <${Button} kind="primary" shortcut="e" href=${href("review", { example: 1 })}>Review the example<//>
        <//>
      <//>
    </div>
    <div class="library-steps">
      ${STEPS.map(([icon, title, text]) => html`<${Panel}><h2 class="row"><${Icon} name=${icon} />${title}</h2><p class="faint">${text}</p><//>`)}
    </div>
  `;
}

const Skipped = ({ result: { skipped, skipped_count: count } }) => {
  const more = count - skipped.reduce((sum, one) => sum + one.count, 0);
  return html`<details open=${skipped.length <= OPEN_REASONS}>
    <summary>What was skipped, and why</summary>
    <div class="scroll library-skipped"><table>
      <thead><tr><th>Reason</th><th>File</th><th>Where</th><th class="n">Skipped</th></tr></thead>
      <tbody>${skipped.map(
        (one) => html`<tr>
          <td>${capital(one.reason)}</td><td>${one.file}</td>
          <td class="faint">${one.count > 1 ? "First at line" : "Line"} ${number(one.line)}${one.id && `, hand ${one.id}`}</td>
          <td class="n">${number(one.count)}</td>
        </tr>`,
      )}</tbody>
    </table></div>
    ${more > 0 && html`<p class="faint small">And ${number(more)} more, which are not listed.</p>`}
  </details>`;
};

function Report({ job: { result, state, error }, onClose }) {
  const summaries = result.summaries ? ` and ${counted(result.summaries, "tournament summary", "tournament summaries")}` : "";
  const about = [
    `${counted(result.duplicates, "duplicate")} · ${number(result.skipped_count)} skipped`,
    state === "cancelled" && "Cancelled; add the same files again for the rest",
  ];
  return html`
    <${Panel} class="library-report" title="Added ${counted(result.added, "hand")}${summaries}" about=${about.filter(Boolean).join(" · ")}
      actions=${html`<${Button} kind="quiet" icon="cross" label="Dismiss" onClick=${onClose} />`}>
      <${Problem} error=${error} />
      ${result.skipped_count > 0 && html`<${Skipped} result=${result} />`}
    <//>
  `;
}

function ImportJob({ onEnd, quiet }) {
  const work = useJob("import");
  const ended = work.job && !work.active;
  useEffect(() => void (ended && onEnd()), [ended]);
  if (!ended || !work.result) return html`<${JobStatus} of=${work} counts=${false} />`;
  return !quiet && html`<${Report} job=${work.job} onClose=${work.forget} />`;
}

export function Importing({ onEnd }) {
  const { finished, sending, error } = useUpload();
  const megabytes = (bytes) => number(bytes / 2 ** 20, 1, 1);
  return html`
    <${Problem} error=${error} />
    ${sending &&
    html`<div class="job">
      <div>
        <p><b>${sending.title}</b> <span class="faint">${sending.total > 0 && `${megabytes(sending.done)} of ${megabytes(sending.total)} MB`}</span></p>
        <${Progress} done=${sending.done} total=${sending.total} label=${sending.title} />
      </div>
      <${Button} onClick=${sending.cancel}>Cancel<//>
    </div>`}
    <${ImportJob} key=${finished} onEnd=${onEnd} quiet=${sending || error} />
  `;
}
