// The leaks, and a page of decisions.
import { Cards } from "../../components/cards.js";
import { Button } from "../../components/controls.js";
import { Panel } from "../../components/layout.js";
import { amount, capital, counted, number } from "../../lib/format.js";
import { classes, html, useEffect, useRef, useState } from "../../lib/ui.js";
import { VERDICTS, shortUnit, unitOf } from "./words.js";

export const PAGE = 50;
const FEW = 3;

const Loss = ({ of }) => html`<span class="review-loss"><b class=${of.verdict === "close" ? null : "bad"}>−${amount(of.loss)}</b><small>${shortUnit(of)}</small></span>`;

const verb = (action) => action.split(" ")[0];

function instead({ played_text: played, best_text: best, verdict, loss }) {
  if (!best || verdict === "best") return "";
  return ` · ${loss === null ? "chart" : "best"}: ${verb(best) === verb(played) ? "other size" : verb(best)}`;
}

/** A heading above the first item of each unit, where a list has several. */
function unitHeading(items, index, mixed) {
  const unit = unitOf(items[index]);
  return mixed && (!index || unit !== unitOf(items[index - 1])) && html`<h3>${capital(unit.replace(/^in /, ""))}</h3>`;
}

export function Leaks({ leaks, chosen, onChoose }) {
  const [all, setAll] = useState(chosen >= FEW);
  if (!leaks.length) return null;
  const more = leaks.length > FEW && html`<${Button} kind="quiet" onClick=${() => setAll(!all)}>${all ? "Fewer" : `All ${leaks.length}`}<//>`;
  const mixed = new Set(leaks.map(unitOf)).size > 1;
  return html`
    <${Panel} flush title="Leaks" actions=${more} class="review-leaks">
      <div class="review-rows">
        ${leaks.slice(0, all ? undefined : FEW).map(
          (leak, index) => html`
            ${unitHeading(leaks, index, mixed)}
            <button type="button" aria-pressed=${index === chosen} onClick=${() => onChoose(index === chosen ? null : index)}>
              <span class="review-what"><span>${leak.kind}</span><small>${capital(leak.tendency)} · ${counted(leak.mistakes, "time")}</small></span>
              <${Loss} of=${leak} />
            </button>
          `,
        )}
      </div>
    <//>
  `;
}

const Pager = ({ offset, listed, onOffset }) =>
  listed > PAGE &&
  html`<footer class="row spread small faint">
    <${Button} kind="quiet" icon="left" label="Previous page" disabled=${!offset} onClick=${() => onOffset(offset - PAGE)} />
    ${number(offset + 1)}–${number(Math.min(listed, offset + PAGE))} of ${number(listed)}
    <${Button} kind="quiet" icon="right" label="Next page" disabled=${offset + PAGE >= listed} onClick=${() => onOffset(offset + PAGE)} />
  </footer>`;

export function Decisions({ review: { decisions, total: listed, losses }, view, row, stale, change }) {
  const list = useRef();
  useEffect(() => {
    const [box, open] = [list.current, list.current.querySelector("[aria-pressed=true]")];
    if (open) box.scrollTop = Math.min(open.offsetTop, Math.max(box.scrollTop, open.offsetTop + open.offsetHeight - box.clientHeight));
  }, [row, decisions]);
  const ranked = view.verdict === "mistake";
  const inLeak = view.leak !== null;
  const actions = inLeak
    ? html`<${Button} kind="quiet" onClick=${() => change({ leak: null, offset: 0, row: 0 })}>Show all<//>`
    : html`<span class="faint small">${ranked ? "Costliest first" : "Latest first"}</span>`;
  return html`
    <${Panel} flush title=${inLeak ? "In this leak" : VERDICTS[view.verdict].list} actions=${actions} class="review-decisions">
      <div class=${classes("review-rows", stale && "stale")} ref=${list}>
        ${decisions.map(
          (one, index) => html`
            ${unitHeading(decisions, index, ranked && losses.length > 1)}
            <button type="button" aria-pressed=${index === row} title="Hand ${one.hand}" onClick=${() => change({ row: index })}>
              <${Cards} cards=${one.cards} size="tiny" />
              <span class="review-what">
                <span>${capital(verb(one.played_text))} ${one.street === "preflop" ? "" : "on the "}${one.street}</span>
                <small>${one.position}${instead(one)}</small>
              </span>
              ${one.loss > 0 && html`<${Loss} of=${one} />`}
            </button>
          `,
        )}
      </div>
      <${Pager} offset=${view.offset} listed=${listed} onOffset=${(offset) => change({ offset, row: 0 })} />
    <//>
  `;
}
