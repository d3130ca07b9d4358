// The first step, with the layouts that there are already.
import { Button } from "../../components/controls.js";
import { Badge, Dialog, Panel, Problem } from "../../components/layout.js";
import { Intake, Screenshot, useIntake } from "../../components/screenshot.js";
import { post, remove, useAction } from "../../lib/api.js";
import { counted } from "../../lib/format.js";
import { go } from "../../lib/router.js";
import { html, useState } from "../../lib/ui.js";
import { MOST_SHOTS, isSaved, reopened, withShot, withoutShot } from "./draft.js";
import { Confirm, Onward, Strays } from "./parts.js";

const pathOf = (name) => `/layouts/${encodeURIComponent(name)}`;

const Tips = () => html`
  <${Panel} title="Which screenshots">
    <ul class="reasons">
      <li>Three or more, of <b>different hands</b> at one kind of table, with the same theme and seats.</li>
      <li>The first is the one you draw on. The best has your two cards, a board, and you to act.</li>
      <li>Together they should show bets and the dealer button at many seats.</li>
      <li>Nothing may cover the table. The desktop around it does no harm.</li>
    </ul>
  <//>
`;

const Row = ({ layout, busy, onOpen, onDelete }) => html`
  <tr>
    <td><b>${layout.name}</b><br /><span class=${layout.problem ? "bad small" : "faint small"}>${layout.problem ?? `${layout.seats} seats · ${layout.size.join(" × ")} px`}</span></td>
    <td class="n">
      ${layout.shipped
        ? html`<${Badge}>Built in<//>`
        : html`<div class="row end">
            <${Button} label="Open ${layout.name}" disabled=${busy || Boolean(layout.problem)} onClick=${onOpen}>Open<//>
            <${Button} kind="quiet" icon="trash" label="Delete ${layout.name}" disabled=${busy} onClick=${onDelete} />
          </div>`}
    </td>
  </tr>
`;

export function Shots({ draft, setDraft, search, layouts }) {
  const [asking, setAsking] = useState({}); // one of `discard`, `delete` and `picture`, with its layout
  const { busy, error, run } = useAction();
  const close = () => setAsking({});
  const open = (layout, shot) =>
    run(async () => {
      setAsking(layout.screenshots || shot ? {} : { picture: layout });
      if (!layout.screenshots && !shot) return;
      setDraft(reopened(layout.name, await post(`${pathOf(layout.name)}/open`, { screenshot: shot?.id })));
      go("layouts/draw");
    });
  const erase = ({ name }) =>
    run(async () => {
      await remove(pathOf(name));
      setDraft((old) => (old.saved?.name === name ? { ...old, saved: null } : old));
      layouts.reload();
    });
  const room = MOST_SHOTS - draft.shots.length;
  const intake = useIntake((shot) => (asking.picture ? open(asking.picture, shot) : setDraft((old) => withShot(old, shot))), { most: asking.picture ? 1 : room });
  const unsaved = draft.shots.length > 0 && !isSaved(draft);
  return html`
    <div class="teach-split">
      ${draft.shots.length === 0
        ? html`<div class="stack teach-start"><${Intake} of=${intake} title="Paste or drop screenshots of your table" text="Press Ctrl+V here, or drop up to ${MOST_SHOTS} image files. They stay on this computer." /></div>`
        : html`<${Panel} title=${counted(draft.shots.length, "screenshot")} actions=${html`<${Onward} to="draw">Next: draw regions<//>`}>
            <div class="teach-gallery">
              ${draft.shots.map(
                (shot, at) => html`<figure key=${shot.id}>
                  <${Screenshot} shot=${shot} />
                  <figcaption>
                    <span class="small" title=${shot.name}><b>${at + 1}</b> ${shot.name}</span>
                    <${Button} kind="quiet" icon="trash" label="Remove ${shot.name}" disabled=${search.loading} onClick=${() => setDraft(withoutShot(draft, shot.id, search.frames))} />
                  </figcaption>
                </figure>`,
              )}
            </div>
            <${Strays} draft=${draft} search=${search} />
            ${room > 0 ? html`<${Intake} of=${intake} compact title="Paste or drop more" />` : html`<p class="faint">A layout takes ${MOST_SHOTS} screenshots at most.</p>`}
          <//>`}
      <div class="stack">
        <${Tips} />
        <${Problem} error=${error} />
        ${layouts.data &&
        html`<${Panel} title="Layouts" about="Tankfold reads these already." flush>
          <table><tbody>
            ${layouts.data.layouts.map(
              (layout) => html`<${Row} key=${layout.name} layout=${layout} busy=${busy} onOpen=${() => (unsaved ? setAsking({ discard: layout }) : open(layout))} onDelete=${() => setAsking({ delete: layout })} />`,
            )}
          </tbody></table>
        <//>`}
      </div>
    </div>
    ${asking.discard &&
    html`<${Confirm} title="Open ${asking.discard.name}?" action="Discard and open" onConfirm=${() => open(asking.discard)} onClose=${close}>
      The screenshots, boxes and labels that you have not trained yet will be discarded.
    <//>`}
    ${asking.delete &&
    html`<${Confirm} title="Delete ${asking.delete.name}?" action="Delete" onConfirm=${() => erase(asking.delete)} onClose=${close}>
      Its regions, what it has learnt and its copies of your screenshots will be deleted for good.
    <//>`}
    ${asking.picture &&
    html`<${Dialog} title="Open ${asking.picture.name}" onClose=${close}>
      <${Intake} of=${intake} text="No screenshot was kept with this layout. Give one of its table, to show the boxes on." />
    <//>`}
  `;
}
