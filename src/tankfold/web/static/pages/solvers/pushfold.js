import { Button, Form, Input } from "../../components/controls.js";
import { JobStatus } from "../../components/job.js";
import { Empty, Loaded, Loading, Note, Panel } from "../../components/layout.js";
import { post, useLoad } from "../../lib/api.js";
import { amount, chips, percent, sentence } from "../../lib/format.js";
import { useKeys } from "../../lib/keys.js";
import { html } from "../../lib/ui.js";
import { PushFoldAnswer, situation, sum } from "./pushfold-answer.js";
import { AskButton, same, useQuestion } from "./question.js";

const EXAMPLE = { stacks: "2400 1100 3500 1500", blinds: "100/200", ante: "25", payouts: "50, 30, 20", fix: [] };

const Worth = ({ stacks, equity }) => html`
  <table>
    <thead><tr><th>Stack</th><th class="n">Chips</th><th class="n">Worth</th><th class="n">Prizes</th></tr></thead>
    <tbody>
      ${stacks.map(
        (stack, seat) => html`<tr>
          <td>${chips(stack)}</td><td class="n">${percent(stack / sum(stacks), 1)}</td>
          <td class="n"><b>${amount(equity[seat], Math.max(...equity) / 100)}</b></td><td class="n">${percent(equity[seat] / sum(equity), 1)}</td>
        </tr>`,
      )}
    </tbody>
  </table>
`;

function Icm({ stacks, payouts }) {
  const halfTyped = (error) => (error.status === 400 ? { problem: error.message } : Promise.reject(error));
  const worth = useLoad(() => post("/icm", { stacks, payouts }).catch(halfTyped), [stacks, payouts], 250);
  return html`
    <${Panel} title="ICM" about="What each stack is worth in prize money, as you type.">
      <${Loaded} from=${worth}>${(found) => (found.problem ? html`<${Note}>${sentence(found.problem)}<//>` : html`<${Worth} ...${found} />`)}<//>
    <//>
  `;
}

function FixedRanges({ question: { form, work, ask } }) {
  const positions = same(form.stacks, work.job?.request.stacks) && work.result?.positions;
  const name = (seat) => positions?.[seat] ?? `Seat ${seat}`;
  return html`
    <${Panel} title="Fixed ranges" about="The other decisions are the best replies to these.">
      ${form.fix.map(
        (fixed, index) => html`<div class="solvers-entry">
          <div>
            <h3>${name(fixed.seat)}: ${fixed.all_in ? situation(fixed.all_in.map(name)) : "every decision"}</h3>
            <p class="faint small solvers-clip" title=${fixed.range}>${fixed.range}</p>
          </div>
          <${Button} kind="quiet" icon="trash" label="Free this range and solve again" onClick=${() => ask({ ...form, fix: form.fix.toSpliced(index, 1) })} />
        </div>`,
      )}
    <//>
  `;
}

export function PushFold({ query }) {
  const question = useQuestion("pushfold", EXAMPLE);
  const { work, form, field, ask } = question;
  useKeys({ "Ctrl+Enter": ["Solve", () => ask()] });
  if (work.job === undefined) return html`<${Loading} />`;
  return html`
    <div class="with-side">
      <div class="stack">
        <${Panel}>
          <${Form} class="fields" onSubmit=${ask}>
            <${Input} class="wide" label="Stacks" hint="2 to 10, before posting. The first to act comes first, and the big blind last." ...${field("stacks")} />
            <${Input} label="Blinds" ...${field("blinds")} />
            <${Input} label="Ante" placeholder="None" ...${field("ante", true)} />
            <${Input} class="wide" label="Big blind ante" placeholder="None" ...${field("big_blind_ante", true)} />
            <${Input} class="wide" label="Payouts" placeholder="None: play for chips" hint="From first place down. Everybody left must be at this table." ...${field("payouts", true)} />
            <${AskButton} class="wide" type="submit">Solve<//>
          <//>
        <//>
        ${form.fix.length > 0 && html`<${FixedRanges} question=${question} />`}
        ${form.payouts && html`<${Icm} stacks=${form.stacks} payouts=${form.payouts} />`}
      </div>
      <div class="stack">
        <${JobStatus} of=${work} counts=${false} />
        ${work.result
          ? html`<${PushFoldAnswer} question=${question} query=${query} />`
          : !work.active && html`<${Panel}><${Empty} icon="solvers" title="Nothing solved yet" text="Give the stacks and blinds, and press Solve to see every seat's pushing and calling ranges." /><//>`}
      </div>
    </div>
  `;
}
