// What can be done with a game's finished hands.
import { Button } from "../../components/controls.js";
import { Note, Problem } from "../../components/layout.js";
import { apiUrl, get, post, useAction, withQuery } from "../../lib/api.js";
import { counted } from "../../lib/format.js";
import { isActive } from "../../lib/jobs.js";
import { useKeys } from "../../lib/keys.js";
import { go, href } from "../../lib/router.js";
import { html, useState } from "../../lib/ui.js";

const POLL_MS = 200;

/** PHH keeps the site's name, so the library can tell these hands from those of real tables. */
async function addToLibrary(id) {
  const response = await fetch(apiUrl(`/games/${id}/hands`, { to: "phh" }));
  if (!response.ok) throw new Error((await response.json()).error);
  let job = await post(withQuery("/import", { name: "Game against the bots.phhs" }), await response.blob());
  while (isActive(job)) {
    await new Promise((done) => setTimeout(done, POLL_MS));
    job = await get(`/jobs/${job.id}`);
  }
  if (job.state !== "done") throw new Error(job.error ?? "adding the hands was cancelled");
  return job.result;
}

const Added = ({ added, duplicates }) => html`
  <${Note} tone="good">
    Added ${counted(added, "hand")} to the library${duplicates ? `, which had ${duplicates} already` : ""}.
    ${" "}<a href=${href("review", { start: 1, hero: "You", site: "arena" })}>Review your stored games</a>, and their mistakes become drills.
  <//>
`;

export function useKeeping(id, game) {
  const hands = game?.hands ?? 0;
  const { run, busy, error } = useAction();
  const [stored, setStored] = useState(null);
  const disabled = !hands || busy;
  const review = () => disabled || run(() => post(`/games/${id}/review`).then(() => go("review")));
  const store = () => disabled || run(async () => setStored({ hands, ...(await addToLibrary(id)) }));
  const download = () => disabled || Object.assign(document.createElement("a"), { href: apiUrl(`/games/${id}/hands`), download: "" }).click();
  useKeys({
    v: ["Review this game", review],
    l: ["Add the hands to the library", store],
    w: ["Download the hands", download],
    g: ["New game", () => go("play", { new: 1 })],
  });
  const needs = { disabled, title: hands ? null : "Finish a hand first" };
  const buttons = html`
    ${busy && html`<i class="spinner" role="status" aria-label="Working" />`}
    <${Button} icon="plus" href=${href("play", { new: 1 })}>New game<//>
    <${Button} icon="download" onClick=${download} ...${needs}>Download<//>
    <${Button} icon="library" onClick=${store} ...${needs}>Add to library<//>
    <${Button} kind="primary" icon="review" shortcut="v" onClick=${review} ...${needs}>Review this game<//>
  `;
  return { review, buttons, note: error ? html`<${Problem} error=${error} />` : stored?.hands === hands && html`<${Added} ...${stored} />` };
}
