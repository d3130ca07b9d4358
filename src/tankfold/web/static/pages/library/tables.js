// A player's statistics, their breakdown, and their tournaments.
import { Choice } from "../../components/controls.js";
import { Panel } from "../../components/layout.js";
import { counted, number } from "../../lib/format.js";
import { html } from "../../lib/ui.js";
import { money, NONE, OTHER_SIGN, rate, ratio, ratioText, roi, SMALL_SAMPLES, span, StatCells, StatHeads, STATISTICS, tone } from "./figures.js";

export const WAYS = [["position", "Position"], ["stakes", "Stakes"], ["players", "Table size"], ["depth", "Stack"], ["month", "Month"], ["year", "Year"]];
const IN_BRIEF = ["vpip", "pfr", "three_bet", "cbet", "af", "wtsd"];

function Bar({ counts: [made, chances], interval }) {
  const at = (share) => `${100 * share}%`;
  return html`<span class="library-bar" aria-hidden="true">
    <i style=${{ left: at(interval[0]), width: at(interval[1] - interval[0]) }} /><b style=${{ left: at(made / chances) }} />
  </span>`;
}

export const Statistics = ({ of }) => html`
  <${Panel} title="Statistics" flush class="library-statistics">
    <table>
      <thead><tr><th /><th class="n">Value</th><th class="n" colspan="2">95% interval</th><th class="n">Chances</th></tr></thead>
      <tbody>${Object.entries(STATISTICS).map(([name, [title, meaning]]) => {
        const interval = of.intervals[name];
        return html`<tr>
          <td><abbr title=${meaning}>${title}</abbr></td>
          <td class="n"><b>${ratio(name, of[name], 1)}</b></td>
          <td>${interval && name !== "af" && html`<${Bar} counts=${of[name]} interval=${interval} />`}</td>
          <td class="n faint">${span(interval, (end) => ratioText(name, end, 1)).replace("% to", " to")}</td>
          <td class="n faint">${name === "af" ? counted(of.af[1], "call") : number(of[name][1])}</td>
        </tr>`;
      })}</tbody>
    </table>
  <//>
`;

function labelOf(group, way) {
  const unit = { players: " players", depth: " bb" }[way] ?? "";
  return group[way] === "unknown" ? "Unknown" : group[way] + unit;
}

function WinningsCells({ won }) {
  if (!won) return Array.from({ length: 4 }, () => html`<td class="n faint">${NONE}</td>`);
  return html`
    <td class="n ${tone(won.net)}">${money(won.net, won.unit)}</td>
    <td class="n" title=${counted(won.hands, "hand")}>${rate(won.bb_per_100)}</td>
    <td class="n faint">${span(won.interval, rate)}</td>
    <td class="n" title="95%: ${span(won.adjusted_interval, rate)}">${rate(won.adjusted_bb_per_100)}</td>
  `;
}

export function Breakdown({ of, way, unit, onWay }) {
  const name = WAYS.find(([one]) => one === way)[1];
  const mixed = of.winnings.length > 1 ? `Hands and statistics cover every unit; winnings are those in ${unit} alone. ` : "";
  const signs = of.groups.some(({ winnings }) => winnings.some((won) => won.unit === unit && won.net * won.bb_per_100 < 0));
  return html`
    <${Panel} title="By ${name.toLowerCase()}" flush
      actions=${html`<${Choice} label="Break down by" options=${WAYS} value=${way} onChange=${onWay} />`}>
      <div class="scroll"><table>
        <thead><tr>
          <th>${name}</th><th class="n">Hands</th><${StatHeads} names=${IN_BRIEF} />
          <th class="n">Net, ${unit}</th><th class="n">bb/100</th><th class="n">95% interval</th><th class="n">Adjusted bb/100</th>
        </tr></thead>
        <tbody>${of.groups.filter((group) => group.hands).map(
          (group) => html`<tr>
            <td><b>${labelOf(group, way)}</b></td><td class="n">${number(group.hands)}</td><${StatCells} names=${IN_BRIEF} of=${group} />
            <${WinningsCells} won=${group.winnings.find((won) => won.unit === unit)} />
          </tr>`,
        )}</tbody>
      </table></div>
      <p class="faint small library-foot">${mixed}${signs && OTHER_SIGN} ${SMALL_SAMPLES}</p>
    <//>
  `;
}

function caveats(returns) {
  const sum = (part) => returns.reduce((total, one) => total + part(one), 0);
  const tickets = sum((one) => one.for_tickets);
  const unknown = sum((one) => one.played - one.known) - tickets;
  const bounties = sum((one) => one.with_bounties);
  return [
    unknown && `The ROI leaves out ${counted(unknown, "tournament")} whose cost or prize is in no log, which can bias it. Add the summaries to count them.`,
    tickets && `The ROI leaves out ${counted(tickets, "tournament")} with unpriced prizes, like tickets.`,
    bounties && `Bounties, in ${counted(bounties, "tournament")}, are in neither the cost nor the prizes.`,
    returns.some((one) => one.roi !== null && !one.interval) && "An ROI gets an interval from 30 tournaments, one of them cashed.",
  ].filter(Boolean);
}

const returnsRows = (label, returns) =>
  returns.map(
    (one) => html`<tr>
      <td>${label} <span class="faint">${one.currency === "chips" ? "in chips or an unknown currency" : `in ${one.currency}`}</span></td>
      ${[one.played, one.known, one.cashed].map((count) => html`<td class="n">${number(count)}</td>`)}
      ${[one.cost, one.prizes].map((sum) => html`<td class="n">${one.known ? `${number(sum, 2, 2)} ${one.currency}` : NONE}</td>`)}
      <td class="n ${tone(one.roi)}">${one.roi === null ? NONE : roi(one.roi)}</td>
      <td class="n faint">${span(one.interval, roi)}</td>
    </tr>`,
  );

export const Tournaments = ({ of, way, children }) => html`
  <${Panel} title="Tournaments" about=${caveats(of.tournaments).join(" ")}>
    <div class="scroll"><table>
      <thead><tr><th />${["Played", "Result known", "Cashed", "Cost", "Prizes", "ROI", "95% interval"].map((name) => html`<th class="n">${name}</th>`)}</tr></thead>
      <tbody>
        ${returnsRows(html`<b>All</b>`, of.tournaments)}
        ${of.groups.map((group) => returnsRows(labelOf(group, way), group.tournaments))}
      </tbody>
    </table></div>
    ${children}
  <//>
`;
