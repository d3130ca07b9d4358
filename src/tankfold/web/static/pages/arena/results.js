import { Badge, Note, Panel } from "../../components/layout.js";
import { chips, counted, duration, number, percent, signed } from "../../lib/format.js";
import { classes, html } from "../../lib/ui.js";
import { numbered } from "./lineup.js";

const FEW_HANDS = 1000;
const rate = (value) => signed(number(value, 1, 1));
const roi = (value) => signed(percent(value, 1));
const listed = (names) => new Intl.ListFormat("en-GB").format(names);
const toneOf = ([low, high]) => (low > 0 ? "good" : high < 0 ? "bad" : "");
export const ordinal = (place) => place + ({ 1: "st", 2: "nd", 3: "rd" }[place] ?? "th");

/** Each row's value and interval, on one scale that holds zero. */
function Intervals({ rows, heading, unit, show }) {
  const ends = [0, ...rows.flatMap((row) => row.interval)];
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const at = (value) => (most > least ? 3 + (94 * (value - least)) / (most - least) : 50);
  return html`
    <div class="scroll"><table class="arena-intervals">
      <thead>
        <tr>
          <th>${heading}</th><th class="n">${unit}</th>
          <th class="arena-axis"><div><span style=${{ left: `${at(0)}%` }}>0</span></div></th>
          <th class="n">95% interval</th><th />
        </tr>
      </thead>
      <tbody>
        ${rows.map(({ name, value, interval }) => {
          const [[low, high], tone] = [interval, toneOf(interval)];
          return html`<tr>
            <td><b>${name}</b></td>
            <td class=${classes("n", tone)}><b>${show(value)}</b></td>
            <td class=${classes("arena-axis", tone)} aria-hidden="true">
              <div>
                <i class="arena-zero" style=${{ left: `${at(0)}%` }} />
                <i class="arena-stem" style=${{ left: `${at(Math.min(0, value))}%`, width: `${Math.abs(at(value) - at(0))}%` }} />
                <i class="arena-span" style=${{ left: `${at(low)}%`, width: `${at(high) - at(low)}%` }} />
                <i class="arena-point" style=${{ left: `${at(value)}%` }} />
              </div>
            </td>
            <td class="n faint">${show(low)} to ${show(high)}</td>
            <td class="n"><${Badge} tone=${tone}>${{ good: "Wins", bad: "Loses" }[tone] ?? "Unclear"}<//></td>
          </tr>`;
        })}
      </tbody>
    </table></div>
  `;
}

/** An interval compares a bot with breaking even. Only the stopping test compares it with the other bots. */
function verdict(result, request, rows, names) {
  const more = `More ${result.games ? "tournaments" : "hands"} may settle it.`;
  if (request.until_sure) {
    return result.winner === null ? ["No bot is surely the best.", more] : [`${names[result.winner]} is the best.`, "Its lead over each other bot is beyond chance."];
  }
  const having = (tone) => rows.filter((row) => toneOf(row.interval) === tone).map((row) => row.name);
  const [winners, losers, unclear] = ["good", "bad", ""].map(having);
  if (!winners.length && !losers.length) return ["The differences could be chance.", `Every interval includes zero. ${more}`];
  if (rows.length === 2 && !unclear.length) return [`${winners[0]} beats ${losers[0]}, beyond chance.`, "The whole interval lies above zero."];
  const clause = (some, verb) => some.length > 0 && `${listed(some)} ${verb}${some.length > 1 ? "" : "s"}`;
  return [
    `Beyond chance: ${[clause(winners, "win"), clause(losers, "lose")].filter(Boolean).join("; ")}.`,
    unclear.length ? `The ${unclear.length > 1 ? "results" : "result"} of ${listed(unclear)} could be luck. ${more}` : "No interval includes zero.",
  ];
}

function Places({ result, rows }) {
  const places = result.results.map((_, at) => at + 1);
  return html`<${Panel} title="Finishing places" about=${`Prizes: ${result.payouts.map(chips).join(" / ")}. The buy-in is an equal share of them.`}>
    <div class="scroll"><table class="arena-places">
      <thead><tr><th>Bot</th>${places.map((place) => html`<th>${ordinal(place)}</th>`)}<th class="n">Paid</th></tr></thead>
      <tbody>
        ${rows.map(({ name, places: counts }) => {
          const shares = counts.map((count) => count / result.games);
          return html`<tr>
            <td><b>${name}</b></td>
            ${shares.map((share) => html`<td class="arena-share" style=${{ "--share": `${100 * share ** 0.7}%` }}>${percent(share, 1)}</td>`)}
            <td class="n">${percent(shares.reduce((sum, share, at) => sum + (result.payouts[at] ? share : 0), 0), 1)}</td>
          </tr>`;
        })}
      </tbody>
    </table></div>
  <//>`;
}

export function Results({ result, request, isCurrent }) {
  const names = numbered(result.results.map((score) => score.bot));
  const rows = result.results.map((score, at) => ({ ...score, name: names[at], value: score.roi ?? score.bb_per_100 })).sort((a, b) => b.value - a.value);
  const [headline, detail] = verdict(result, request, rows, names);
  const played = [result.games && counted(result.games, "tournament"), counted(result.hands, "hand")];
  const stacks = `stacks of ${chips(request.stack)} ${result.games ? "chips" : "big blinds"}`;
  const facts = [...played, stacks, `seed ${result.seed}`, duration(result.seconds)].filter(Boolean).join(" · ");
  const pairs = result.pairs?.map((pair) => ({ name: `${names[pair.first]} against ${names[pair.second]}`, value: pair.bb_per_100, interval: pair.interval }));
  const faulty = rows.filter((row) => row.faults);
  return html`
    <${Panel} title="Result" about=${facts} actions=${!isCurrent && html`<${Badge} tone="warn">From earlier settings<//>`}>
      <div><p class="arena-verdict">${headline}</p><p class="faint">${detail}</p></div>
      <${Intervals} rows=${rows} heading="Bot" ...${result.games ? { unit: "ROI", show: roi } : { unit: "bb/100", show: rate }} />
      <p class="faint small">
        ${result.games ? "ROI is the profit as a share of the buy-in." : `bb/100 is big blinds won in 100 hands${pairs ? ", as a mean over the opponents" : ""}.`}
        ${" "}The dot is what was measured. In 19 runs of 20 the bar holds the true value, so among many bots one may miss it.
      </p>
      ${!result.games && result.hands / (pairs?.length ?? 1) < FEW_HANDS && html`<${Note} tone="warn">So few hands can miss the rare big pots, and the intervals may be too narrow.<//>`}
      ${faulty.map((row) => html`<${Note} tone="warn">${row.name} failed to act ${counted(row.faults, "time")}, and checked or folded.<//>`)}
    <//>
    ${result.games && html`<${Places} result=${result} rows=${rows} />`}
    ${pairs?.length > 1 && html`<${Panel} title="Each pair"><${Intervals} rows=${pairs} heading="For the first bot" unit="bb/100" show=${rate} /><//>`}
  `;
}
