// Everybody in the library, a page at a time.
import { Button } from "../../components/controls.js";
import { Empty, Loaded, Panel } from "../../components/layout.js";
import { get, useLoad } from "../../lib/api.js";
import { counted, number } from "../../lib/format.js";
import { useKeys } from "../../lib/keys.js";
import { html, useEffect, useRef, useState } from "../../lib/ui.js";
import { mainWinnings, money, OTHER_SIGN, rate, SMALL_SAMPLES, span, StatCells, StatHeads, tone, TypeBadge } from "./figures.js";
import { filtersIn, NO_FILTERS } from "./filters.js";

const PAGE_SIZE = 25;
const IN_BRIEF = ["vpip", "pfr", "three_bet", "af", "wtsd"];

/** In one unit only: a rate from a hand or two in another would pass for one of all the player's hands. */
function Won({ player }) {
  const won = mainWinnings(player);
  const part = won.hands < player.hands && html`<p class="faint small">in ${counted(won.hands, "hand")}</p>`;
  return html`
    <td class="n"><span class=${tone(won.net)}>${money(won.net, won.unit)}</span> <span class="faint">${won.unit}</span>${part}</td>
    <td class="n" title=${won.interval && `95%: ${span(won.interval, rate)}`}>${rate(won.bb_per_100)}</td>
  `;
}

const Row = ({ player, link }) => html`
  <tr class="link" onClick=${(event) => event.target.closest("a") || location.assign(link)}>
    <td class="library-name"><a href=${link}>${player.name}</a></td>
    <td class="faint">${player.site}</td>
    <td><${TypeBadge} type=${player.type} /></td>
    <td class="n">${number(player.hands)}</td>
    <${StatCells} names=${IN_BRIEF} of=${player} />
    <${Won} player=${player} />
  </tr>
`;

const Table = ({ players, linkTo }) => html`
  <div class="scroll"><table>
    <thead><tr>
      <th>Player</th><th>Site</th><th>Type</th><th class="n">Hands</th><${StatHeads} names=${IN_BRIEF} /><th class="n">Net</th><th class="n">bb/100</th>
    </tr></thead>
    <tbody>${players.map((player) => html`<${Row} player=${player} link=${linkTo(player)} />`)}</tbody>
  </table></div>
`;

export function Players({ version, query, change, linkTo }) {
  const field = useRef();
  // The address follows the field a moment later, so the field cannot take its value from there while it is typed in.
  const [search, setSearch] = useState(query.search ?? "");
  useEffect(() => void (document.activeElement === field.current || setSearch(query.search ?? "")), [query.search]);
  const page = Math.max(1, Number.parseInt(query.page) || 1);
  const asked = { ...filtersIn(query), search: search.trim(), offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE };
  const list = useLoad(() => get("/players", asked), [asked, version], search ? 150 : 0);
  const pages = Math.ceil((list.data?.total ?? 0) / PAGE_SIZE);
  const turn = (to) => to >= 1 && to <= pages && change({ page: to });
  useKeys({
    "/": ["Search the players", () => field.current.focus()],
    ArrowLeft: ["Previous page", () => turn(page - 1)],
    ArrowRight: ["Next page", () => turn(page + 1)],
  });
  const type = ({ target }) => (setSearch(target.value), change({ search: target.value }));
  const actions = html`
    <div class="library-search"><input ref=${field} type="search" aria-label="Search by name" placeholder="Search by name" maxlength="200" value=${search} onInput=${type} /></div>
    <${Button} icon="left" label="Previous page" disabled=${page <= 1} onClick=${() => turn(page - 1)} />
    <span class="faint small n">Page ${number(page)} of ${number(Math.max(pages, 1))}</span>
    <${Button} icon="right" label="Next page" disabled=${page >= pages} onClick=${() => turn(page + 1)} />
  `;
  return html`
    <${Panel} title=${list.data ? counted(list.data.total, "player") : "Players"} about="Those with the most hands come first." flush actions=${actions}>
      <${Loaded} from=${list}>${({ players }) =>
        players.length
          ? html`<${Table} players=${players} linkTo=${linkTo} />`
          : html`<${Empty} title="No player matches" text="Try a part of the name, or fewer filters.">
              <${Button} onClick=${() => change({ ...NO_FILTERS, search: "" })}>Show everybody<//>
            <//>`}<//>
    <//>
    <p class="faint small">
      A loose player enters many pots for the table's size, and an aggressive one bets and raises more than calls.
      A type with a question mark is under 80% likely. Winnings are in the unit that the player has the most hands in. ${OTHER_SIGN} ${SMALL_SAMPLES}
    </p>
  `;
}
