import { Button, Choice, Form } from "../../components/controls.js";
import { Loaded, Note, Page, Panel, Problem } from "../../components/layout.js";
import { get, post, useAction, useLoad } from "../../lib/api.js";
import { counted } from "../../lib/format.js";
import { useKept } from "../../lib/kept.js";
import { useKeys } from "../../lib/keys.js";
import { go, href } from "../../lib/router.js";
import { html } from "../../lib/ui.js";
import { CASH, CashFields, SNG, SngFields, typedValues } from "../arena/fields.js";
import { Lineup } from "../arena/lineup.js";
import { GAME_NAMES, outcome } from "./words.js";

const MOST_BOTS = 9;
const TABLES = {
  "Heads-up": ["shark"],
  "Six seats": ["shark", "shark", "simple", "simple", "simple-tight"],
  "Nine seats": ["shark", "shark", "shark", "expert", "expert", "simple", "simple", "simple-tight"],
};
const ABOUT = {
  cash: "No-limit at blinds of 50/100, without rake. A short stack is topped up before each hand.",
  sng: "The blinds rise until one player has all the chips.",
};

const Earlier = ({ games }) => html`
  <${Panel} title="Your games" about="They are kept while the app runs.">
    <table>
      ${games.map(
        (game) => html`<tr>
          <td><b>${GAME_NAMES[game.game]}</b><p class="faint small">${counted(game.hands, "hand")} · ${outcome(game)}</p></td>
          <td class="n"><${Button} href=${href("play", { game: game.id })}>${game.over ? "Open" : "Resume"}<//></td>
        </tr>`,
      )}
    </table>
  <//>
`;

export function Setup({ games, isLost }) {
  const [form, setForm] = useKept("play", { kind: "cash", bots: TABLES["Six seats"], cash: CASH, sng: SNG });
  const set = (changes) => setForm({ ...form, ...changes });
  const catalogue = useLoad(async () => (await get("/bots")).bots, []);
  const { run, busy, error } = useAction();
  const canStart = form.bots.length > 0 && !busy;
  const start = async () => {
    const game = await post("/games", { bots: form.bots, sng: form.kind === "sng", ...typedValues(form[form.kind]) });
    sessionStorage.setItem("play-fresh", game.id);
    go("play", { game: game.id });
  };
  useKeys({ "Ctrl+Enter": ["Sit down", () => document.querySelector(".play-form").requestSubmit()] });
  const table = Object.keys(TABLES).find((name) => String(TABLES[name]) === String(form.bots));

  return html`
    <${Page} title="Play" about="Play the bots, ask for advice when you want it, and then review the game.">
      ${isLost && html`<${Note}>That game is gone: the latest eight are kept, while the app runs. Start another here.<//>`}
      <div class="with-side">
        <div class="stack">
          <${Panel} title="New game">
            <${Form} class="stack tight play-form" onSubmit=${() => canStart && run(start)}>
              <${Choice} label="Game" options=${Object.entries(GAME_NAMES)} value=${form.kind} onChange=${(kind) => set({ kind })} />
              <p class="faint small">${ABOUT[form.kind]}</p>
              <div class="fields arena-fields">
                <${form.kind === "sng" ? SngFields : CashFields} form=${form[form.kind]} onChange=${(values) => set({ [form.kind]: values })} />
              </div>
              <${Problem} error=${error} />
              <${Button} kind="primary" type="submit" icon="play" disabled=${!canStart}>
                ${busy ? "Shuffling…" : form.bots.length ? `Sit down with ${counted(form.bots.length, "bot")}` : "Choose an opponent"}
              <//>
            <//>
          <//>
          ${games.length > 0 && html`<${Earlier} games=${games} />`}
        </div>
        <${Panel} title="Opponents" about=${`You and ${counted(form.bots.length, "bot")}. A table seats ${MOST_BOTS + 1}.`}
          actions=${html`<${Choice} label="Table" options=${Object.keys(TABLES)} value=${table} onChange=${(name) => set({ bots: TABLES[name] })} />`}>
          <${Loaded} from=${catalogue}>
            ${(bots) => html`<${Lineup} catalogue=${bots} value=${form.bots} most=${MOST_BOTS} onChange=${(seated) => set({ bots: seated })} />`}
          <//>
        <//>
      </div>
    <//>
  `;
}
