import { duration, number } from "../lib/format.js";
import { html } from "../lib/ui.js";
import { Button } from "./controls.js";
import { Note, Problem } from "./layout.js";

export const Progress = ({ done, total, label }) => html`
  <div class=${total ? "progress" : "progress unknown"} role="progressbar" aria-label=${label} aria-valuenow=${total ? done : null} aria-valuemax=${total}>
    <i style=${total ? { width: `${(100 * done) / total}%` } : null} />
  </div>
`;

/** For what useJob gave: progress and a way to cancel while it runs, and afterwards why it stopped, if it did. */
export function JobStatus({ of: { job, error, active, cancel }, counts = true }) {
  if (error || job?.error) return html`<${Problem} error=${error ?? job.error} />`;
  if (job?.state === "cancelled") return html`<${Note}>Cancelled after ${duration(job.seconds)}.<//>`;
  if (!active) return null;
  const count = counts && job.done > 0 && number(job.done) + (job.total ? ` of ${number(job.total)}` : "");
  const waits = { queued: "waiting for its turn", cancelling: "stopping" }[job.state];
  return html`
    <div class="job">
      <div>
        <p><b>${job.title}</b> <span class="faint">${waits ?? [count, job.note, duration(job.seconds)].filter(Boolean).join(" · ")}</span></p>
        <${Progress} done=${job.done} total=${job.total} label=${job.title} />
      </div>
      <${Button} onClick=${cancel} disabled=${job.state === "cancelling"}>Cancel<//>
    </div>
  `;
}
