// The rule editor, and what its rules say to the spot.
import { Button, DropZone, FileButton, Input } from "../../components/controls.js";
import { Badge, Dialog, Loaded, Loading, Note, Panel, Problem } from "../../components/layout.js";
import { PokerTable } from "../../components/table.js";
import { get, post, useAction, useLoad } from "../../lib/api.js";
import { counted, number, sentence } from "../../lib/format.js";
import { useKeys } from "../../lib/keys.js";
import { href } from "../../lib/router.js";
import { classes, html, useEffect, useRef, useState } from "../../lib/ui.js";
import { Editor, goToLine } from "./editor.js";
import { decisionOf, OWN_FILE, placeOf, Proof } from "./proof.js";

const KEY = "spot.rules";
const MOST_BYTES = 1_000_000;
const SHIPPED = ["basic", "sit-and-go", "pushfold", "deep", "always-fold"];

function storedDraft() {
  try {
    const { version, ...draft } = JSON.parse(localStorage.getItem(KEY));
    return version === 1 && typeof draft.text === "string" ? draft : null;
  } catch {
    return null;
  }
}

/** The user's draft, which is null until there is one: {name, text, edited}, and the edited draft that it `replaced`. */
export function useDraft() {
  const [draft, setDraft] = useState(storedDraft);
  useEffect(() => {
    const follow = (event) => event.key === KEY && setDraft(storedDraft()); // or one tab would write over another
    addEventListener("storage", follow);
    return () => removeEventListener("storage", follow);
  }, []);
  function keep({ unkept, ...next }) {
    try {
      localStorage.setItem(KEY, JSON.stringify({ version: 1, ...next }));
      setDraft(next);
    } catch {
      setDraft({ ...next, unkept: true });
    }
  }
  return [draft, keep];
}

/** One check at a time, since a long file takes longer than a pause in typing. */
export function useCheckedRules(text, spot) {
  const [turn, wanted] = [useRef(Promise.resolve()), useRef()];
  function ask() {
    const body = (wanted.current = { rules: text, spot });
    const send = () => body === wanted.current && post("/rules/check", body);
    return text === undefined ? null : (turn.current = turn.current.then(send, send));
  }
  return useLoad(ask, [text, spot], 300);
}

async function textIn(file) {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is above the editor's limit of ${number(MOST_BYTES)} bytes`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = bytes[0] === 0xff || bytes[1] === 0 ? "utf-16le" : bytes[0] === 0xfe || bytes[0] === 0 ? "utf-16be" : "utf-8";
  let text;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder("windows-1252").decode(bytes);
  }
  if (text.includes("\0")) throw new Error(`${file.name} is not a text file`);
  return text.replace(/\r\n?/g, "\n");
}

function save({ name, text }) {
  const url = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

function Problems({ checked: { rules, problems, problem_count: count }, onLine }) {
  const more = count - problems.length;
  if (!problems.length) return html`<${Note} tone="good">${counted(rules, "rule")}, no problems.<//>`;
  return html`
    <p class="faint small">${rules !== null && `${counted(rules, "rule")}, `}${counted(problems.length + more, rules === null ? "error" : "warning")}</p>
    <div class="spot-problems">
      ${problems.map(
        (problem) => html`<button type="button" disabled=${problem.file !== OWN_FILE} onClick=${() => onLine(problem.line)}>
          <${Badge} tone=${problem.kind === "error" ? "bad" : "warn"}>${problem.kind === "error" ? "Error" : "Warning"}, ${placeOf(problem)}<//>
          <span>${sentence(problem.text)}</span>
        </button>`,
      )}
    </div>
  `;
}

function Glossary({ spot, onClose }) {
  const glossary = useLoad(() => get("/rules/facts", { spot }), [spot]);
  const [search, setSearch] = useState("");
  const rows = ({ quantities, facts }) =>
    [
      ...quantities.map(({ names, meaning, words, value }) => [names[0], meaning + (words.length ? ` (${words.join(", ")})` : ""), value]),
      ...Object.entries(facts),
    ].filter((row) => row.join(" ").toLowerCase().includes(search.toLowerCase()));
  return html`
    <${Dialog} title="What rules can test" onClose=${onClose}>
      <${Input} label="Search" hint="Amounts are in big blinds." value=${search} onChange=${setSearch} />
      <div class="spot-glossary scroll">
        <${Loaded} from=${glossary}>
          ${(data) => html`<table>
            <thead><tr><th>Name</th><th>Meaning</th><th>In this spot</th></tr></thead>
            <tbody>${rows(data).map(([name, meaning, value]) => html`<tr><td><code>${name}</code></td><td>${meaning}</td><td>${value}</td></tr>`)}</tbody>
          </table>`}
        <//>
      </div>
    <//>
  `;
}

function marksOf({ problems, why }) {
  const fired = why?.proof.filter((step) => step.file === OWN_FILE).map((step) => [step.line, "fired"]) ?? [];
  const faults = problems.filter(({ file }) => file === OWN_FILE).map(({ line, kind }) => [line, kind === "error" ? "error" : "warning"]);
  return Object.fromEntries([...fired, ...faults]);
}

const shipped = async (name) => ({ name: `${name}.rgp`, text: (await get("/rules/show", { name })).text });

export function Rules({ draft, onDraft, spot }) {
  const first = useLoad(() => (draft ? null : shipped(SHIPPED[0])), []);
  const [browsing, setBrowsing] = useState(false);
  const opening = useAction();
  const area = useRef();
  const file = draft ?? first.data;
  const checked = useCheckedRules(file?.text, spot?.text);
  useKeys({ "Ctrl+s": ["Save the rules", () => file && save(file)] });
  if (!file) return first.error ? html`<${Problem} error=${first.error} />` : html`<${Loading} />`;

  const { replaced } = file;
  const replace = (next) => onDraft({ ...next, replaced: file.edited ? { name: file.name, text: file.text } : next.edited ? null : replaced });
  const open = (read) => opening.run(async () => replace(await read()));
  const openFile = ([one]) => one && open(async () => ({ name: one.name, text: await textIn(one) }));
  const onLine = (line) => goToLine(area.current, line);
  const startFrom = ({ target }) => {
    const name = target.value;
    target.value = "";
    open(() => shipped(name));
  };
  const tools = html`
    <select class="spot-select" aria-label="Start from a shipped strategy" onChange=${startFrom}>
      <option value="" hidden>Start from…</option>
      ${SHIPPED.map((name) => html`<option>${name}</option>`)}
    </select>
    <${FileButton} icon="upload" onFiles=${openFile}>Open<//>
    <${Button} icon="download" onClick=${() => save(file)}>Save<//>
    <${Button} icon="info" onClick=${() => setBrowsing(true)}>Facts<//>
  `;
  const why = checked.data?.why;
  return html`
    <div class="spot-work">
      <${Panel} title=${file.name} about="The draft stays in this browser." actions=${tools}>
        <${Problem} error=${opening.error} />
        ${file.unkept && html`<${Note} tone="warn">The browser has no room for this draft. Save it before you leave.<//>`}
        ${replaced &&
        html`<${Note}>This took the place of your draft of ${replaced.name}.${" "}
          <button type="button" class="spot-link" onClick=${() => replace({ ...replaced, edited: true })}>Bring that back</button>
        <//>`}
        <${DropZone} class="spot-drop" onDrop=${(dropped) => openFile(dropped.files)}>
          <${Editor} area=${area} label="Rules" value=${file.text} onChange=${(text) => onDraft({ ...file, text, edited: true })}
            marks=${checked.data && !checked.loading ? marksOf(checked.data) : {}} />
        <//>
        <section aria-label="Problems"><${Loaded} from=${checked}>${(data) => data && html`<div class="stack tight"><${Problems} checked=${data} onLine=${onLine} /></div>`}<//></section>
      <//>
      <${Panel} title="Their answer" actions=${html`<${Button} href=${href("spot")}>Change the spot<//>`}>
        ${spot ? html`<${PokerTable} table=${spot.table} />` : html`<${Note}>Finish the spot to see what the rules do in it.<//>`}
        ${spot && checked.data?.rules === null && html`<${Note}>Correct the errors to see what the rules do here.<//>`}
        ${spot && why &&
        html`<div class=${classes("stack tight", checked.loading && "stale")}><p class="spot-answer">${decisionOf(why)}</p><${Proof} why=${why} onLine=${onLine} /></div>`}
      <//>
    </div>
    ${browsing && html`<${Glossary} spot=${spot?.text} onClose=${() => setBrowsing(false)} />`}
  `;
}
