// #/library shows your own results, #/library/players everybody, and #/library/player one of them.
// `player` and `on` name the player shown and their site.
import { Button, Select, Tabs } from "../../components/controls.js";
import { Loading, Note, Page, Problem } from "../../components/layout.js";
import { get, useLoad } from "../../lib/api.js";
import { counted } from "../../lib/format.js";
import { useKeys } from "../../lib/keys.js";
import { go, href } from "../../lib/router.js";
import { html, useEffect } from "../../lib/ui.js";
import { Filters, filtersIn } from "./filters.js";
import { AddButtons, DropCover, Importing, Welcome } from "./importing.js";
import { Player } from "./player.js";
import { Players } from "./players.js";

/** Which part shows, and whom it is about. */
function viewOf({ parts: [part], query }, { heroes }) {
  if (part === "player" && query.player) return { path: "library/player", who: { name: query.player, site: query.on } };
  if (part || !heroes.length) return { path: "library/players" };
  const who = heroes.find(({ name, site }) => name === query.player && site === query.on) ?? heroes[0];
  return { path: "library", who, mine: true };
}

function ReviewButton({ view: { who }, query, library }) {
  const chosen = { start: 1, ...filtersIn(query), ...(who && { hero: who.name, site: who.site }) };
  const able = Boolean(who) || library.heroes.length > 0;
  useKeys(able ? { r: ["Review these hands", () => go("review", chosen)] } : {});
  return able && html`<${Button} kind="primary" icon="review" shortcut="r" href=${href("review", chosen)}
    title="Grades the latest 1,000 of ${who ? `${who.name}'s` : "your"} hands that pass the filters">Review these hands<//>`;
}

function Stored({ library, view: { path, who, mine }, query }) {
  const { heroes } = library;
  const filters = filtersIn(query);
  const change = (values) => go(path, { ...query, page: "", ...values }, { replace: true });
  const listed = { ...filters, search: query.search, page: query.page };
  const [own, everybody] = [href("library", filters), href("library/players", listed)];
  const linkTo = ({ name, site }) => href("library/player", { ...listed, player: name, on: site });
  const other = who && !mine && [linkTo(who), `${who.name}${who.site ? ` on ${who.site}` : ""}`];
  useKeys({ m: ["My results", () => location.assign(own)], p: ["Players", () => location.assign(everybody)] });
  const shared = { query, change, version: [library.hands, library.summaries, heroes] };
  return html`
    <${Tabs} current=${other ? other[0] : mine ? own : everybody} tabs=${[heroes.length && [own, "My results"], [everybody, "Players"], other].filter(Boolean)} />
    ${!heroes.length && !who &&
    html`<${Note}>
      ${library.hands
        ? "None of these hands says who saved it. Choose yourself below, to see your results and review your hands."
        : "The library has tournament summaries but no hands. Add the hands too, to see your results."}
    <//>`}
    <${Filters} library=${library} query=${query} change=${change} site=${who?.site}>
      ${mine && heroes.length > 1 &&
      html`<${Select} label="Playing as" class="library-hero" value=${heroes.indexOf(who)} options=${heroes.map(({ name, site }, index) => [index, `${name} on ${site}`])}
        onChange=${(index) => change({ player: heroes[index].name, on: heroes[index].site, stakes: "" })} />`}
    <//>
    ${who
      ? html`<${Player} key=${JSON.stringify([who.name, who.site, mine])} whose=${{ ...filters, player: who.name, site: who.site, mine }} ...${shared} />`
      : html`<${Players} linkTo=${linkTo} ...${shared} />`}
  `;
}

function about({ hands, summaries, heroes }) {
  const stored = counted(hands, "hand") + (summaries ? ` and ${counted(summaries, "tournament summary", "tournament summaries")}` : "");
  return `${stored}${heroes.length === 1 ? `, as ${heroes[0].name} on ${heroes[0].site}` : ""}. Drop files here to add more.`;
}

export default function Library({ route }) {
  const { data: library, error, reload } = useLoad(() => get("/library"), []);
  // An import from the command line may have run meanwhile.
  useEffect(() => {
    addEventListener("focus", reload);
    return () => removeEventListener("focus", reload);
  }, []);
  if (!library) return html`<${Page} title="Library">${error ? html`<${Problem} error=${error} />` : html`<${Loading} />`}<//>`;
  const view = (library.hands > 0 || library.summaries > 0) && viewOf(route, library);
  const actions = view && html`<${AddButtons} /><${ReviewButton} view=${view} query=${route.query} library=${library} />`;
  return html`
    <${Page} title="Library" about=${view ? about(library) : "Bring in your hands, and find out what they cost you."} actions=${actions}>
      <${Importing} onEnd=${reload} />
      ${view ? html`<${Stored} library=${library} view=${view} query=${route.query} />` : html`<${Welcome} />`}
    <//>
    <${DropCover} />
  `;
}
