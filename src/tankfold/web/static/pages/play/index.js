import { Loading, Problem } from "../../components/layout.js";
import { get, useLoad } from "../../lib/api.js";
import { html } from "../../lib/ui.js";
import { Game } from "./game.js";
import { Setup } from "./setup.js";

/** `#/play` goes back to the latest game, `?game=ID` to that one, and `?new=1` sets one up. */
export default function Play({ route: { query } }) {
  const games = useLoad(async () => (await get("/games")).games, [query]);
  if (games.error) return html`<${Problem} error=${games.error} />`;
  if (games.loading) return html`<${Loading} />`;
  const game = !query.new && games.data.find(({ id }) => !query.game || id === query.game);
  return game ? html`<${Game} key=${game.id} id=${game.id} />` : html`<${Setup} games=${games.data} isLost=${Boolean(query.game)} />`;
}
