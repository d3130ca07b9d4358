// Locks are kept in the form, as a spot file has them: a line, and a range for each action.
import { Button, Check, Form, Input } from "../../components/controls.js";
import { Panel, Problem } from "../../components/layout.js";
import { HANDS } from "../../components/ranges.js";
import { post, useAction } from "../../lib/api.js";
import { capital, counted, number } from "../../lib/format.js";
import { html, useState } from "../../lib/ui.js";
import { typed } from "./question.js";

const onEveryCard = (line) => line.replace(/\b[2-9TJQKA][shdc]\b/g, "*");
const lineOf = (lock) => typed(lock.line);

/** Whether a lock's line leads to this node. The server writes both lines in full. */
export function covers(lock, line) {
  const [own, steps] = [lineOf(lock), line].map((text) => text.split(/\s*,\s*/));
  return own.length === steps.length && own.every((step, at) => step === steps[at] || step === onEveryCard(steps[at]));
}

const lockAt = (locks, line) => locks?.findLast((lock) => covers(lock, line));

async function painted(lock, hands, shares) {
  const ranges = await Promise.all(
    Object.keys({ ...shares, ...lock.strategy }).map(async (action) => {
      const paint = Object.fromEntries(hands.map((hand) => [hand, shares[action] ?? 0]));
      const { range, problem } = await post("/ranges/check", { range: typed(lock.strategy?.[action]), paint });
      if (problem) throw new Error(problem);
      return [action, range.range];
    }),
  );
  return { ...lock, strategy: Object.fromEntries(ranges.filter(([, range]) => range)) };
}

/**
 * Of two locks at a node only the later counts. So the new one starts from the one in force along its line,
 * and those for single cards of that line get the new hands too, and stay after it.
 */
export async function withLock(locks, line, hands, shares) {
  const before = lockAt(locks, line);
  const isWithin = (lock) => covers({ line }, lineOf(lock));
  const changed = [{ ...before, line }, ...locks.slice(locks.indexOf(before) + 1).filter(isWithin)];
  return [...locks.filter((lock) => !isWithin(lock)), ...(await Promise.all(changed.map((lock) => painted(lock, hands, shares))))];
}

function faultIn(percents, total) {
  if (!percents.every((value) => value >= 0)) return "each share is a percentage from 0 to 100";
  return total > 100.001 && `the shares add up to ${number(total, 1)}%, which is above 100%`;
}

/** For the `hands` chosen in the grid, or else for all. */
export function LockForm({ question: { form, set }, node, hands, onClose }) {
  const [texts, setTexts] = useState({});
  const [everyCard, setEveryCard] = useState(false);
  const saving = useAction();
  const percents = node.actions.map((action) => Number((texts[action] ?? "").replace("%", "")));
  const total = percents.reduce((sum, value) => sum + value);
  const fault = faultIn(percents, total);
  const rest = lockAt(form.locks, node.line)?.rest;
  const lock = () =>
    saving.run(async () => {
      const shares = Object.fromEntries(node.actions.map((action, at) => [action, percents[at] / 100]));
      set("locks", await withLock(form.locks ?? [], everyCard ? onEveryCard(node.line) : node.line, hands.length ? hands : HANDS, shares));
      onClose();
    });
  return html`
    <${Panel} title="Lock this decision" about=${hands.length ? `For ${hands.join(", ")}.` : "For every hand. Click hands in the grid to lock only those."}>
      <${Form} class="stack tight" onSubmit=${lock}>
        <div class="fields">
          ${node.actions.map(
            (action) => html`<${Input} label="${capital(action)}, %" inputmode="decimal" placeholder="0" value=${texts[action] ?? ""} onChange=${(text) => setTexts({ ...texts, [action]: text })} />`,
          )}
        </div>
        ${onEveryCard(node.line) !== node.line && html`<${Check} label="Whichever cards are dealt along this line" value=${everyCard} onChange=${setEveryCard} />`}
        ${!fault && total > 0 && total < 99.95 && html`<p class="faint small">The other ${number(100 - total, 1)}% is ${rest ? `to ${rest}` : "left to the solver"}.</p>`}
        <${Problem} error=${fault || saving.error} />
        <div class="row end">
          <${Button} onClick=${onClose}>Close<//>
          <${Button} kind="primary" icon="lock" type="submit" disabled=${Boolean(fault) || !total || saving.busy}>Lock ${hands.length ? counted(hands.length, "hand") : "every hand"}<//>
        </div>
      <//>
    <//>
  `;
}

export function Locks({ question: { form, set } }) {
  const locks = form.locks ?? [];
  const remove = (index) => set("locks", locks.length > 1 ? locks.toSpliced(index, 1) : null);
  return html`
    <${Panel} title="Locks" about="A lock fixes how a player acts at one decision. The solver finds the best play around it.">
      ${!locks.length && html`<p class="faint">None yet. Go to a decision in the solution, and press Lock.</p>`}
      ${locks.map(
        (lock, index) => html`<div class="solvers-entry">
          <div>
            <h3>${lineOf(lock) ? `After ${lineOf(lock).replaceAll("*", "any card")}` : "The first decision"}</h3>
            ${Object.entries(lock.strategy ?? {}).map(
              ([action, range]) => html`<p class="small solvers-clip" title=${typed(range)}>${capital(action)}: <span class="faint">${range === "random" ? "every hand" : typed(range)}</span></p>`,
            )}
            ${lock.rest && html`<p class="small">${capital(lock.rest)}: <span class="faint">the rest</span></p>`}
          </div>
          <${Button} kind="quiet" icon="trash" label="Remove this lock" onClick=${() => remove(index)} />
        </div>`,
      )}
    <//>
  `;
}
