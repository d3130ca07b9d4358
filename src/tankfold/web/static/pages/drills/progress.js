import { Button } from "../../components/controls.js";
import { Progress } from "../../components/job.js";
import { Panel, Stat } from "../../components/layout.js";
import { counted, number, percent } from "../../lib/format.js";
import { html } from "../../lib/ui.js";

/** `pile` is that of the source being practised. */
export const Totals = ({ progress: { answered, correct, streak, best_streak: best }, pile }) => html`
  <div class="drills-totals" role="group" aria-label="Totals">
    <${Stat} label="Due" detail=${pile.new > 0 && `and ${number(pile.new)} new`}>${number(pile.due)}<//>
    <${Stat} label="Learnt" detail=${`of ${counted(pile.spots, "spot")}`}>${number(pile.learnt)}<//>
    <${Stat} label="Right" detail=${`of ${counted(answered, "answer")}`}>${answered ? percent(correct / answered) : "–"}<//>
    <${Stat} label="Streak" detail=${`best ${number(best)}`}>${number(streak)}<//>
  </div>
`;

export const Kinds = ({ kinds, onReset }) => html`
  <${Panel} title="Progress by kind of spot" flush=${kinds.length > 0}
    about="A miss comes back in 10 minutes. Each right answer puts it off for longer, and three in a row make it learnt."
    actions=${kinds.length > 0 && html`<${Button} kind="quiet" icon="undo" onClick=${onReset}>Reset progress<//>`} class="drills-kinds">
    ${kinds.length
      ? html`<table>
          <thead><tr><th>Spot</th><th colspan="2">Right</th><th class="n">Due</th><th class="n">Learnt</th></tr></thead>
          <tbody>
            ${kinds.map(
              (one) => html`<tr key=${one.kind}>
                <td>${one.kind}</td>
                <td class="drills-share">${one.answered > 0 && html`<${Progress} done=${one.correct} total=${one.answered} label="Right" />`}</td>
                <td class="n">${one.answered ? `${number(one.correct)} of ${number(one.answered)}` : html`<span class="faint">not tried</span>`}</td>
                <td class="n">${one.due || ""}</td>
                <td class="n">${one.spots ? `${number(one.learnt)} of ${number(one.spots)}` : ""}</td>
              </tr>`,
            )}
          </tbody>
        </table>`
      : html`<p class="faint">Answer a question, and this shows where you are strong and where you leak.</p>`}
  <//>
`;
