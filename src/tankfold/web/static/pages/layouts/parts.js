// Small parts that several steps share.
import { Button } from "../../components/controls.js";
import { Dialog, Note, Problem } from "../../components/layout.js";
import { Screenshot } from "../../components/screenshot.js";
import { href } from "../../lib/router.js";
import { html } from "../../lib/ui.js";
import { carried } from "./draft.js";

export const stepLink = (step, query) => href(`layouts/${step}`, query);

export const Onward = ({ to, children }) => html`<${Button} kind="primary" href=${stepLink(to)}>${children}<//>`;

export const Confirm = ({ title, action, onConfirm, onClose, children }) => html`
  <${Dialog} title=${title} onClose=${onClose}>
    <p class="teach-question">${children}</p>
    <div class="row end">
      <${Button} onClick=${onClose}>Cancel<//>
      <${Button} kind="primary" onClick=${() => (onClose(), onConfirm())}>${action}<//>
    </div>
  <//>
`;

/** What a box holds in one screenshot, whose window is at `frame`. */
export const Crop = ({ shot, box, draft, frame, height }) => html`
  <${Screenshot} class="teach-crop" shot=${shot} view=${carried(box, draft.window, frame)} style=${{ "--tallest": `${height}px` }} />
`;

/** Screenshots to choose from. */
export const Strip = ({ shots, frames = {}, current, onPick, note = () => "" }) => html`
  <div class="teach-strip" role="group" aria-label="Screenshots">
    ${shots.map(
      (shot, at) => html`<button type="button" key=${shot.id} aria-pressed=${shot.id === current.id} aria-label="Screenshot ${at + 1}" title=${shot.name} onClick=${() => onPick(shot)}>
        <${Screenshot} shot=${shot} view=${frames[shot.id]} />
        <span class="small">${[at + 1, note(shot)].filter(Boolean).join(" · ")}</span>
      </button>`,
    )}
  </div>
`;

/** Why some screenshots cannot be used. */
export function Strays({ draft, search }) {
  const strays = draft.shots.filter((shot) => search.frames[shot.id] === null);
  if (search.problem?.status === 404)
    return html`<${Note} tone="warn">
      Screenshots were lost when Tankfold was restarted, but your boxes are kept. <a href=${stepLink("screenshots")}>Remove them and add them again</a>, the same one first, or open the saved layout.
    <//>`;
  if (search.problem) return html`<${Problem} error=${search.problem} />`;
  if (!strays.length) return null;
  return html`<${Note} tone="warn">
    The table is not found in ${strays.map((shot) => shot.name).join(", ")}. Check that the window's box holds no desktop, or <a href=${stepLink("screenshots")}>remove what shows another table</a>.
  <//>`;
}
