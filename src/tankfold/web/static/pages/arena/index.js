import { Button, Check, Choice, Form, Input } from "../../components/controls.js";
import { JobStatus } from "../../components/job.js";
import { Empty, Loaded, Note, Page, Panel } from "../../components/layout.js";
import { get, useLoad } from "../../lib/api.js";
import { counted } from "../../lib/format.js";
import { useJob } from "../../lib/jobs.js";
import { useKept } from "../../lib/kept.js";
import { useKeys } from "../../lib/keys.js";
import { html } from "../../lib/ui.js";
import { CASH, CashFields, SNG, SngFields, bind, typedValues } from "./fields.js";
import { Lineup } from "./lineup.js";
import { Results } from "./results.js";

const MOST_BOTS = 10;
const FIRST = {
  kind: "match",
  bots: ["shark", "simple", "random"],
  match: { ...CASH, hands: "30000", seed: "" },
  sng: { ...SNG, games: "1000", seed: "" },
  until_sure: false,
  round_robin: false,
};

function requestOf(form) {
  const given = { bots: form.bots, ...typedValues(form[form.kind]) };
  return form.kind === "sng" ? given : { ...given, round_robin: form.round_robin, until_sure: form.until_sure && !form.round_robin };
}

/** `sent` has the server's defaults in place of the fields that were left empty. */
const isSame = (sent, asked) => Object.entries({ seed: null, payouts: null, ante: 0, ...asked }).every(([name, value]) => JSON.stringify(sent[name] ?? null) === JSON.stringify(value));

function Settings({ form, set }) {
  const own = { form: form[form.kind], onChange: (values) => set({ [form.kind]: values }) };
  const field = bind(own.form, own.onChange);
  const seed = html`<${Input} label="Seed" type="number" min="0" max=${Number.MAX_SAFE_INTEGER} placeholder="Any" ...${field("seed")} />`;
  if (form.kind === "sng") {
    return html`<div class="fields arena-fields">
      <${Input} label="Tournaments" type="number" min="1" max="10000000" required ...${field("games")} />${seed}<${SngFields} ...${own} />
    </div>`;
  }
  const hands = form.round_robin ? "Hands for each pair" : form.until_sure ? "Hands, at most" : "Hands";
  return html`
    <div class="fields arena-fields">
      <${Input} label=${hands} type="number" min="1" max="1000000000" required ...${field("hands")} />${seed}<${CashFields} ...${own} />
    </div>
    <${Check} label="Each pair plays heads-up" value=${form.round_robin} onChange=${(value) => set({ round_robin: value })} />
    ${!form.round_robin && html`<${Check} label="Stop once one bot is surely best" value=${form.until_sure} onChange=${(value) => set({ until_sure: value })} />`}
  `;
}

export default function Arena() {
  const [form, setForm] = useKept("arena", FIRST);
  const set = (changes) => setForm({ ...form, ...changes });
  const catalogue = useLoad(async () => (await get("/bots")).bots, []);
  const run = useJob("arena");
  const canStart = form.bots.length >= 2 && !run.active;
  const start = () => canStart && run.start(`/${form.kind}`, requestOf(form));
  const submit = () => document.querySelector(".arena-form").requestSubmit();
  useKeys({ "Ctrl+Enter": ["Run", submit], ...(run.active && { Escape: ["Cancel", run.cancel] }) });
  const hasSlowBot = catalogue.data?.some((bot) => bot.slow && form.bots.includes(bot.name));
  const kinds = [["match", "Cash match"], ["sng", "Sit&Go series"]];

  return html`
    <${Page} title="Arena" about="Set the bots against each other, and see whether the result is more than luck.">
      <div class="with-side">
        <${Panel} title="Game">
          <${Form} class="stack tight arena-form" onSubmit=${start}>
            <${Choice} label="Game" options=${kinds} value=${form.kind} onChange=${(kind) => set({ kind })} />
            <${Settings} form=${form} set=${set} />
            ${hasSlowBot && html`<${Note} tone="warn">A slow bot is seated. Start with a short run.<//>`}
            <${Button} kind="primary" type="submit" icon="play" disabled=${!canStart}>
              ${form.bots.length < 2 ? "Seat at least two bots" : `Run with ${counted(form.bots.length, "bot")}`}
            <//>
          <//>
        <//>
        <div class="stack">
          <${JobStatus} of=${run} />
          ${run.job?.state === "done"
            ? html`<${Results} result=${run.result} request=${run.job.request} isCurrent=${isSame(run.job.request, requestOf(form))} />`
            : run.job !== undefined && !run.active &&
              html`<${Panel}><${Empty} icon="arena" title="No result yet" text="Seat two to ten bots below, or keep these. Each gets its win rate with a 95% interval.">
                <${Button} disabled=${!canStart} onClick=${submit}>Start now<//>
              <//><//>`}
        </div>
      </div>
      <${Panel} title="Bots" about=${`${form.bots.length} of ${MOST_BOTS} seats taken. A bot can sit more than once.`}>
        <${Loaded} from=${catalogue}>
          ${(bots) => html`<${Lineup} catalogue=${bots} value=${form.bots} most=${MOST_BOTS} onChange=${(seated) => set({ bots: seated })} />`}
        <//>
      <//>
    <//>
  `;
}
