// What the three solvers share: a form that is the body of a request, and the job that answers it.
import { Button } from "../../components/controls.js";
import { Note } from "../../components/layout.js";
import { useJob } from "../../lib/jobs.js";
import { useKept } from "../../lib/kept.js";
import { html } from "../../lib/ui.js";

const isRecord = (value) => value?.constructor === Object;

/** Without nulls, with numbers as text and fields in one order, so that a form and the server's echo of it are equal. */
function tidy(value) {
  if (Array.isArray(value)) return value.map(tidy);
  if (!isRecord(value)) return String(value ?? "");
  const names = Object.keys(value).filter((name) => (value[name] ?? null) !== null);
  return Object.fromEntries(names.sort().map((name) => [name, tidy(value[name])]));
}
export const same = (one, other) => JSON.stringify(tidy(one)) === JSON.stringify(tidy(other));

function withField(record, [name, ...deeper], value) {
  return { ...record, [name]: deeper.length ? withField(record?.[name], deeper, value) : value };
}

/** A field's value as it is typed. */
export const typed = (value) => (Array.isArray(value) ? value.join(", ") || "none" : String(value ?? ""));

/** `example` has every field for which the server has a default. Until it is edited, the form is the latest job's. */
export function useQuestion(kind, example) {
  const work = useJob(kind);
  const [edited, setForm] = useKept(`solvers-${kind}`, null);
  const form = edited ?? work.job?.request ?? example;
  const set = (path, value) => setForm((now) => withField(now ?? form, path.split("."), value));

  /** The props of an Input. One that is `optional` is left out of the request while it is blank. */
  const field = (path, optional = false) => ({
    value: typed(path.split(".").reduce((part, name) => part?.[name], form)),
    onChange: (text) => set(path, optional && !text.trim() ? null : text),
  });

  async function ask(body = form) {
    setForm(body);
    await work.cancel();
    return work.start(`/${kind}`, body);
  }

  return { work, form, setForm, set, field, ask, outdated: Boolean(work.job) && !same(form, work.job.request) };
}

export const Outdated = ({ of: { outdated, work, setForm }, children }) =>
  outdated &&
  html`<${Note} tone="warn">
    ${children ?? "This answer is for your earlier inputs."}${" "}
    <button type="button" class="solvers-link" onClick=${() => setForm(work.job.request)}>Undo the changes</button>
  <//>`;

export const AskButton = ({ children, ...rest }) => html`<${Button} kind="primary" icon="play" title="Ctrl+Enter" ...${rest}>${children}<//>`;
