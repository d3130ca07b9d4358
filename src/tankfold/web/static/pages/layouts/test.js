// The last step: reading any screenshot with the saved layout.
import { Cards } from "../../components/cards.js";
import { Button } from "../../components/controls.js";
import { Badge, Loaded, Note, Panel } from "../../components/layout.js";
import { Intake, Screenshot, scanBoxes, useIntake } from "../../components/screenshot.js";
import { post, useLoad } from "../../lib/api.js";
import { chips, sentence } from "../../lib/format.js";
import { useKept } from "../../lib/kept.js";
import { go, href } from "../../lib/router.js";
import { html } from "../../lib/ui.js";
import { MOST_SHOTS, isSaved, labelsOf, seatName, withShot } from "./draft.js";
import { Strip, stepLink } from "./parts.js";

const shown = (value, write) => (value === null ? html`<span class="warn" title="Unknown">?</span>` : write(value));
const cards = (text) => (text ? html`<${Cards} cards=${text} size="tiny" />` : "none");
const yesOrNo = (flag) => (flag ? "yes" : "no");
const FACTS = [["hero", "Your cards", cards], ["board", "Board", cards], ["pot", "Pot", chips], ["hero_to_act", "Your turn", yesOrNo], ["dealer_seat", "Dealer", seatName]];

function Reading({ table, labels }) {
  const differs = (field) => (labels[field] ?? "") !== "" && table[field] !== null && table[field] !== labels[field];
  return html`
    <table aria-label="Table"><tbody>
      ${FACTS.map(([field, title, write]) => html`<tr><td class="faint">${title}</td><td class="n">${differs(field) && html`<${Badge} tone="bad">Not your label<//> `}${shown(table[field], write)}</td></tr>`)}
    </tbody></table>
    <table class="teach-seats" aria-label="Seats">
      <thead><tr><th>Seat</th><th class="n">Stack</th><th class="n">Bet</th><th class="n">In hand</th></tr></thead>
      <tbody>
        ${table.seats.map(
          (seat) => html`<tr>
            <td><span class="faint">${seat.seat || "You"}</span> ${shown(seat.name, String)}</td>
            <td class="n">${shown(seat.stack, chips)}</td>
            <td class="n">${shown(seat.bet, chips)}</td>
            <td class="n">${shown(seat.in_hand, yesOrNo)}</td>
          </tr>`,
        )}
      </tbody>
    </table>
    ${table.warnings.length > 0 && html`<details><summary>Why some are unknown</summary><ul class="reasons">${table.warnings.map((text) => html`<li>${sentence(text)}</li>`)}</ul></details>`}
  `;
}

export function Test({ draft, setDraft, search }) {
  const [shotId, setShotId] = useKept("layouts.tested", null);
  const intake = useIntake((shot) => (setDraft((old) => ({ ...old, tests: [...(old.tests ?? []), shot].slice(-MOST_SHOTS) })), setShotId(shot.id)), { most: MOST_SHOTS });
  const isExample = (shot) => draft.shots.some(({ id }) => id === shot.id);
  const shots = [...draft.shots, ...(draft.tests ?? []).filter((shot) => !isExample(shot))];
  const shot = shots.find(({ id }) => id === shotId) ?? shots[0];
  const layout = draft.saved.name;
  const scan = useLoad(async () => shot && { shot, ...(await post(`/screenshots/${shot.id}/scan`, { layout })) }, [shot?.id, draft.saved]);
  if (!shot) return html`<${Intake} of=${intake} />`;

  const correct = (step, region) => (setDraft(withShot(draft, shot)), go(`layouts/${step}`, { shot: shot.id, region }));
  const table = !scan.loading && scan.data?.table;
  const canLearn = isExample(shot) || draft.shots.length < MOST_SHOTS;
  return html`
    ${!isSaved(draft) && html`<${Note} tone="warn">This tests ${layout} as it was saved, without your latest changes. <a href=${stepLink("train")}>Train again</a><//>`}
    <div class="teach-split">
      <${Panel}>
        <${Intake} of=${intake} compact title=${isExample(shot) ? "This one was used for teaching. For a fair test, paste or drop another hand." : "Paste or drop another screenshot."} />
        <${Loaded} from=${scan}>
          ${(found) => html`
            ${found.problem && html`<${Note} tone="warn">${sentence(found.problem)} If it shows the same table, add it to the examples and train again.<//>`}
            <${Screenshot} shot=${found.shot} view=${found.window} boxes=${scanBoxes(found)} onPick=${(mark) => correct("draw", mark.region)} />
          `}
        <//>
        <${Strip} shots=${shots} frames=${search.frames} current=${shot} onPick=${({ id }) => setShotId(id)} note=${(each) => !isExample(each) && "new"} />
      <//>
      <${Panel} title="What ${layout} reads" about="Click a box on the picture to adjust it.">
        ${table && html`<${Reading} table=${table} labels=${isExample(shot) ? labelsOf(shot, draft) : {}} />`}
        <${Button} disabled=${!canLearn} onClick=${() => correct("label")}>${isExample(shot) ? "Correct its labels" : "Add it to the examples"}<//>
        ${table && html`<${Button} kind="primary" href=${href("spot", { screenshot: shot.id, layout, name: shot.name, width: shot.width, height: shot.height })}>Study this spot<//>`}
      <//>
    </div>
  `;
}
