// A solved push/fold table: its seats, one seat's decisions, and one decision's hands.
import { Button, Check, Form } from "../../components/controls.js";
import { Badge, Dialog, Note, Panel } from "../../components/layout.js";
import { HANDS, RangeEditor, RangeGrid } from "../../components/ranges.js";
import { amount, capital, chips, number, percent, signed } from "../../lib/format.js";
import { useKeys } from "../../lib/keys.js";
import { go, href } from "../../lib/router.js";
import { classes, html, useState } from "../../lib/ui.js";
import { Outdated, same } from "./question.js";

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const situation = (names) => (names.length ? `${names.join(" and ")} all-in` : "first in");

const PATH = "solvers/pushfold";
const show = (query) => go(PATH, query, { replace: true });
const address = (decision) => ({ seat: decision.seat, in: decision.all_in.join() });
const share = (decision) => (decision.forced ? "no choice" : percent(decision.percent / 100, 1));

/** A row that leads somewhere. Its link is for the keyboard. */
const Row = ({ to, chosen, name, children }) => html`
  <tr class=${classes("link", chosen && "chosen")} onClick=${() => show(to)}>
    <td><a class="solvers-plain" href=${href(PATH, to)} aria-current=${chosen || null}>${name}</a></td>${children}
  </tr>
`;

function Seats({ result, seat }) {
  const { positions, stacks, worth, ev, unit } = result;
  const size = Math.max(...ev) / 100;
  const gap = result.gap.toLocaleString("en-US", { maximumSignificantDigits: 2 });
  return html`
    <${Panel} flush title="Seats" about="No seat can gain more than ${gap} ${unit === "prize" ? "in prize money" : "chips"} by changing its free decisions.">
      <table>
        <thead>
          <tr>
            <th>Seat</th><th class="n">Stack</th><th class="n">Big blinds</th>${unit === "prize" && html`<th class="n">Worth now</th>`}
            <th class="n">Expected ${unit === "prize" ? "prize" : "stack"}</th><th class="n">Change</th><th class="n">Pushes first in</th>
          </tr>
        </thead>
        <tbody>
          ${positions.map((name, at) => {
            const first = result.ranges.find((decision) => decision.seat === at && !decision.all_in.length);
            return html`<${Row} to=${{ seat: at }} chosen=${at === seat} name=${name}>
              <td class="n">${chips(stacks[at])}</td><td class="n">${number(stacks[at] / result.big_blind, 1, 1)}</td>
              ${unit === "prize" && html`<td class="n">${amount(worth[at], size)}</td>`}
              <td class="n">${amount(ev[at], size)}</td><td class="n">${signed(amount(ev[at] - worth[at], size))}</td><td class="n">${first ? share(first) : "–"}</td>
            <//>`;
          })}
        </tbody>
      </table>
    <//>
  `;
}

function FixDialog({ title, decision, question: { form, ask }, onClose }) {
  const [range, setRange] = useState(decision.range);
  const [everywhere, setEverywhere] = useState(false);
  function fix() {
    const { seat, all_in } = decision;
    const others = form.fix.filter((other) => other.seat !== seat || !(everywhere || same(other.all_in, all_in)));
    ask({ ...form, fix: [...others, { seat, all_in: everywhere ? null : all_in, range }] });
    onClose();
  }
  return html`
    <${Dialog} title=${title} onClose=${onClose}>
      <${Form} class="stack tight solvers-fix" onSubmit=${fix}>
        <${RangeEditor} label="Goes all-in with" own value=${range} onChange=${setRange} />
        <${Check} label="At every decision of this seat" value=${everywhere} onChange=${setEverywhere} />
        <${Button} kind="primary" type="submit" disabled=${!range.trim()}>Fix and solve again<//>
      <//>
    <//>
  `;
}

function Decision({ question, decision, siblings }) {
  const { positions, unit, worth, big_blind: bigBlind } = question.work.result;
  const [fixing, setFixing] = useState(false);
  const named = (one) => situation(one.all_in.map((seat) => positions[seat]));
  const title = `${positions[decision.seat]}: ${named(decision)}`;
  const [scale, unitName] = unit === "prize" ? [sum(worth) / 100, "percent of the prize pool"] : [bigBlind, "big blinds"];
  function gain(hand) {
    const value = (decision.push_ev[HANDS[hand]] - decision.fold_ev[HANDS[hand]]) / scale;
    return signed(amount(value, Math.max(1, Math.abs(value))));
  }
  const button = html`<${Button} icon="lock" disabled=${decision.forced || question.outdated} onClick=${() => setFixing(true)}>Fix this range<//>`;
  return html`
    <${Panel} title=${title} about="Filled hands go all-in. Each shows its gain over folding, in ${unitName}." actions=${button}>
      <div class="solvers-split solvers-decision">
        ${decision.forced
          ? html`<${Note}>This seat has no choice here: it is all-in from posting, or has nothing to call.<//>`
          : html`<${RangeGrid} own label=${title} grid=${HANDS.map((hand) => decision.hands[hand])} detail=${gain} />`}
        <div class="stack tight">
          <div class="scroll solvers-situations">
            <table>
              <thead><tr><th>Situation</th><th class="n">Goes in</th><th class="n">Arises</th></tr></thead>
              <tbody>
                ${siblings.map(
                  (one) => html`<${Row} to=${address(one)} chosen=${one === decision} name=${capital(named(one))}>
                    <td class="n">${one.fixed && html`<${Badge}>Fixed<//> `}${share(one)}</td><td class="n faint">${percent(one.reach, 1)}</td>
                  <//>`,
                )}
              </tbody>
            </table>
          </div>
          ${!decision.forced && html`<p class="faint small solvers-text">${decision.range.replaceAll(",", ", ") || "No hand goes in."}</p>`}
          ${positions.length > 3 && html`<p class="faint small">At most three players contest a pot; later seats fold.</p>`}
        </div>
      </div>
    <//>
    ${fixing && html`<${FixDialog} title=${title} decision=${decision} question=${question} onClose=${() => setFixing(false)} />`}
  `;
}

export function PushFoldAnswer({ question, query }) {
  const { result } = question.work;
  const count = result.positions.length;
  const seat = Math.max(0, result.positions.findIndex((_, at) => String(at) === query.seat));
  const siblings = result.ranges.filter((one) => one.seat === seat);
  const place = Math.max(0, siblings.findIndex((one) => one.all_in.join() === query.in));
  const step = (by) => siblings.length && show(address(siblings.at((place + by) % siblings.length)));
  useKeys({
    ArrowLeft: ["Seat before", () => show({ seat: (seat + count - 1) % count })],
    ArrowRight: ["Next seat", () => show({ seat: (seat + 1) % count })],
    k: ["Situation before", () => step(-1)],
    j: ["Next situation", () => step(1)],
  });
  return html`
    <${Outdated} of=${question} />
    <div class=${classes("stack", question.outdated && "stale")}>
      <${Seats} result=${result} seat=${seat} />
      ${siblings.length ? html`<${Decision} question=${question} decision=${siblings[place]} siblings=${siblings} />` : html`<${Note}>This seat has no decision. Choose another.<//>`}
    </div>
  `;
}
