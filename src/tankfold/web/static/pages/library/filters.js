// The filters, which live in the address under the names that the API gives them.
import { Button, Field, Select } from "../../components/controls.js";
import { html } from "../../lib/ui.js";

const NAMES = ["site", "game", "stakes", "position", "players", "depth", "since", "until"];
const GAMES = [["cash", "Cash"], ["tournament", "Tournaments"]];
const EARLY = ["UTG", "UTG+1", "UTG+2", "UTG+3", "UTG+4"].join();
const POSITIONS = [[EARLY, "Early"], "LJ", "HJ", "CO", "BTN", "SB", "BB", ["CO,BTN", "CO or BTN"], ["SB,BB", "Blinds"]];
const SIZES = [["2", "Heads-up"], ["3", "3 players"], ["4-6", "4 to 6"], ["7+", "7 or more"]];
const DEPTHS = ["0-10", "0-20", "10-20", "20-40", "40-80", "80-150", "80+", "150+"].map((span) => [span, `${span.replace("-", "–")} bb`]);

export const filtersIn = (query) => Object.fromEntries(NAMES.filter((name) => query[name]).map((name) => [name, query[name]]));
export const NO_FILTERS = Object.fromEntries(NAMES.map((name) => [name, ""]));

/** Stakes in several currencies are one choice, since the filter goes by the amounts. */
function stakesOptions(stakes, site, game) {
  const names = new Map();
  for (const one of stakes) {
    if (one.stakes && [one.site, undefined].includes(site) && [one.game, undefined].includes(game)) {
      names.set(one.stakes, new Set(names.get(one.stakes)).add(one.name));
    }
  }
  return [...names].map(([amounts, all]) => [amounts, [...all].join(", ")]);
}

/** `site` is that of the player shown, who then needs no filter by site. */
export function Filters({ library, query, change, site, children }) {
  const given = filtersIn(query);
  const sites = [...new Set(library.stakes.map((one) => one.site))].sort();
  function choose(name, label, options) {
    const known = options.some((option) => [option].flat()[0] === given[name]);
    return html`<${Select} label=${label} value=${given[name] ?? ""} onChange=${(value) => change({ [name]: value })}
      options=${[["", "All"], ...options, ...(given[name] && !known ? [given[name]] : [])]} />`;
  }
  // A year is 0002, 0020 and 0202 while it is typed, so the field keeps its own value until that is a real one.
  const day = (name, label) => html`<${Field} label=${label} class="library-day">
    <input type="date" max="9999-12-31" ref=${(input) => input && input !== document.activeElement && (input.value = given[name] ?? "")}
      onChange=${({ target }) => target.value.startsWith("0") || change({ [name]: target.value })} />
  <//>`;
  const isFiltered = Object.keys(given).some((name) => !site || name !== "site");
  return html`
    <div class="library-filters" role="group" aria-label="Filters">
      ${children}
      ${!site && (sites.length > 1 || given.site) && choose("site", "Site", sites)}
      ${choose("game", "Game", GAMES)}
      ${choose("stakes", "Stakes", stakesOptions(library.stakes, site ?? given.site, given.game))}
      ${choose("position", "Position", POSITIONS)}
      ${choose("players", "Table size", SIZES)}
      ${choose("depth", "Effective stack", DEPTHS)}
      ${day("since", "From")}${day("until", "To")}
      <${Button} kind="quiet" icon="cross" label="Clear the filters" disabled=${!isFiltered} onClick=${() => change(NO_FILTERS)} />
    </div>
  `;
}
