// The form for a new review.
import { Button, Form, Input, Select } from "../../components/controls.js";
import { Dialog, Problem } from "../../components/layout.js";
import { useKept } from "../../lib/kept.js";
import { href } from "../../lib/router.js";
import { html, useLayoutEffect } from "../../lib/ui.js";

const FIELDS = ["hero", "last", "payouts", "budget", "site", "game", "stakes", "position", "players", "depth", "since", "until"];
const GAMES = [["", "All"], ["tournament", "Tournaments"], ["cash", "Cash games"]];
const DEPTHS = [["", "All"], ["0-20", "Up to 20 big blinds"], ["20-40", "20 to 40 big blinds"], ["40+", "40 big blinds or more"]];

/** From the form or an address, without what was left empty. */
export const requestFrom = (values) =>
  Object.fromEntries(FIELDS.filter((name) => values[name]?.trim()).map((name) => [name, values[name]]));

/** `given` takes the place of what was last typed. `action` is the start that is under way, or was refused. */
export function NewReview({ given, action, onStart, onClose }) {
  const [form, setForm] = useKept("review.form", { last: "1000" });
  useLayoutEffect(() => void (given && setForm({ last: "1000", ...given })), [given]);
  const field = (name) => ({ value: form[name] ?? "", onChange: (value) => setForm({ ...form, [name]: value }) });
  return html`
    <${Dialog} title="New review of stored hands" onClose=${onClose}>
      <${Form} class="stack review-form" onSubmit=${() => onStart(requestFrom(form))}>
        <div class="fields">
          <${Input} label="Player" placeholder="Whoever saved the hands" maxlength="200" ...${field("hero")} />
          <${Input} label="Latest hands" type="number" min="1" max="100000" ...${field("last")} />
          <${Input} label="Payouts" placeholder="As in the logs" hint="From first place down: 50, 30, 20" ...${field("payouts")} />
          <${Input} label="Solver's time, seconds" type="number" min="0" max="1000000" placeholder="To suit the hands" hint="More time gives finer solutions" ...${field("budget")} />
        </div>
        <h3>Only these hands</h3>
        <div class="fields">
          <${Select} label="Game" options=${GAMES} ...${field("game")} />
          <${Select} label="Effective stack" options=${DEPTHS} ...${field("depth")} />
          <${Input} label="Site" placeholder="All" ...${field("site")} />
          <${Input} label="Stakes" placeholder="All, or like 0.05/0.10" ...${field("stakes")} />
          <${Input} label="Position" placeholder="All, or like SB, BB" ...${field("position")} />
          <${Input} label="Players dealt in" placeholder="All, or like 2-3" ...${field("players")} />
          <${Input} label="From" type="date" ...${field("since")} />
          <${Input} label="Until" type="date" ...${field("until")} />
        </div>
        <${Problem} error=${action.error} />
        <div class="row spread">
          <div class="row">
            <${Button} kind="quiet" disabled=${action.busy} onClick=${() => onStart({ example: true })}>Review the example<//>
            <${Button} kind="quiet" href=${href("review", { saved: 1, hero: form.hero })} onClick=${onClose}>Show kept results<//>
          </div>
          <${Button} kind="primary" type="submit" disabled=${action.busy}>Start the review<//>
        </div>
      <//>
    <//>
  `;
}
