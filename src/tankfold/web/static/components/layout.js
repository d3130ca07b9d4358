// The frames that every page is made of.
import { sentence } from "../lib/format.js";
import { classes, html, useEffect, useRef } from "../lib/ui.js";
import { Icon } from "./icons.js";

export const Page = ({ title, about, actions, children }) => html`
  <header class="page-head">
    <div>
      <h1>${title}</h1>
      ${about && html`<p class="faint">${about}</p>`}
    </div>
    <div class="row">${actions}</div>
  </header>
  <div class="stack">${children}</div>
`;

/** `flush` is for a table that runs to the edges. */
export const Panel = ({ title, about, actions, flush, children, class: more }) => html`
  <section class=${classes("panel", flush && "flush", more)} aria-label=${typeof title === "string" ? title : null}>
    ${(title || actions) &&
    html`<header>
      <div>
        <h2>${title}</h2>
        ${about && html`<p class="faint small">${about}</p>`}
      </div>
      <div class="row">${actions}</div>
    </header>`}
    ${children}
  </section>
`;

/** Stands where there is nothing yet. Its children are the buttons for what to do next. */
export const Empty = ({ icon = "info", title, text, children }) => html`
  <div class="empty">
    <span class="emblem"><${Icon} name=${icon} /></span>
    <h2>${title}</h2>
    <p class="faint">${text}</p>
    <div class="row">${children}</div>
  </div>
`;

/** A tone is good, bad or warn. Colour never stands alone: the words or an icon say the same. */
export const Note = ({ tone, children }) => html`
  <div class=${classes("note", tone)} role=${tone === "bad" ? "alert" : null}>
    <${Icon} name=${{ good: "check", bad: "warning", warn: "warning" }[tone] ?? "info"} />
    <div>${children}</div>
  </div>
`;

export const Problem = ({ error }) => (error ? html`<${Note} tone="bad">${sentence(error.message ?? error)}<//>` : null);

export const Badge = ({ tone, title, children }) => html`<span class=${classes("badge", tone)} title=${title}>${children}</span>`;

export const Stat = ({ label, tone, detail, children }) => html`
  <div class="stat">
    <span class="faint small">${label}</span>
    <b class=${tone}>${children}</b>
    ${detail && html`<span class="faint small">${detail}</span>`}
  </div>
`;

export const Loading = ({ children = "Loading" }) => html`<p class="loading faint" role="status"><i class="spinner" />${children}</p>`;

/** Shows `children(data)` for what useLoad gave, dimmed while it is out of date. */
export function Loaded({ from, children }) {
  if (from.error) return html`<${Problem} error=${from.error} />`;
  if (from.data === undefined) return html`<${Loading} />`;
  return html`<div class=${classes("stack", from.loading && "stale")} aria-busy=${from.loading}>${children(from.data)}</div>`;
}

export function Dialog({ title, onClose, children }) {
  const dialog = useRef();
  useEffect(() => dialog.current.showModal(), []);
  return html`
    <dialog ref=${dialog} aria-label=${title} onClose=${onClose} onMouseDown=${(event) => event.target === dialog.current && onClose()}>
      <${Panel} title=${title} actions=${html`<button type="button" class="button quiet" aria-label="Close" onClick=${onClose}><${Icon} name="cross" /></button>`}>
        ${children}
      <//>
    </dialog>
  `;
}
