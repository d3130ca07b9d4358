// Every control gives `onChange` the new value, not the event.
import { classes, html, useRef, useState } from "../lib/ui.js";
import { Icon } from "./icons.js";

const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", " ": "Space" };
export const Key = ({ name }) => html`<kbd aria-hidden="true">${KEY_NAMES[name] ?? (name.length > 1 ? name : name.toUpperCase())}</kbd>`;

/** A kind is primary or quiet. With `href` it is a link. `label` names one that has only an icon. */
export function Button({ kind, icon, shortcut, label, href, children, class: more, ...rest }) {
  const Tag = href ? "a" : "button";
  return html`<${Tag} class=${classes("button", kind, more)} type=${href ? null : "button"} href=${href} aria-label=${label} title=${label} ...${rest}>
    ${icon && html`<${Icon} name=${icon} />`}${children}${shortcut && html`<${Key} name=${shortcut} />`}
  <//>`;
}

export const Form = ({ onSubmit, children, class: more = "stack" }) => html`
  <form class=${more} onSubmit=${(event) => (event.preventDefault(), onSubmit())}>${children}</form>
`;

export const Field = ({ label, hint, children, class: more }) => html`
  <div class=${classes("field", more)}>
    <label><span>${label}</span>${children}</label>
    ${hint && html`<span class="faint small">${hint}</span>`}
  </div>
`;

export const Input = ({ label, hint, onChange, class: more, ...rest }) => html`
  <${Field} label=${label} hint=${hint} class=${more}>
    <input autocomplete="off" spellcheck=${false} onInput=${(event) => onChange(event.target.value)} ...${rest} />
  <//>
`;

// An option is its value, or [value, text].
const pairs = (options) => options.map((option) => (Array.isArray(option) ? option : [option, option]));

export function Select({ label, hint, options, value, onChange, class: more, ...rest }) {
  const all = pairs(options);
  return html`<${Field} label=${label} hint=${hint} class=${more}>
    <select aria-label=${label} value=${value} onChange=${(event) => onChange(all[event.target.selectedIndex][0])} ...${rest}>
      ${all.map(([option, text]) => html`<option value=${option}>${text}</option>`)}
    </select>
  <//>`;
}

export const Check = ({ label, value, onChange }) => html`
  <label class="check"><input type="checkbox" checked=${value} onChange=${(event) => onChange(event.target.checked)} />${label}</label>
`;

/** One of a few, side by side. */
export const Choice = ({ label, options, value, onChange }) => html`
  <div class="choice" role="group" aria-label=${label}>
    ${pairs(options).map(
      ([option, text]) => html`<button type="button" aria-pressed=${option === value} onClick=${() => onChange(option)}>${text}</button>`,
    )}
  </div>
`;

/** The parts of a page, each [address, text]. */
export const Tabs = ({ tabs, current }) => html`
  <nav class="tabs">${tabs.map(([href, text]) => html`<a href=${href} aria-current=${href === current ? "page" : null}>${text}</a>`)}</nav>
`;

/** A button that asks for files. With `folder`, for all that are in one. */
export function FileButton({ onFiles, folder, multiple, accept, children, ...rest }) {
  const input = useRef();
  const chosen = (event) => {
    onFiles([...event.target.files]);
    event.target.value = "";
  };
  return html`
    <${Button} onClick=${() => input.current.click()} ...${rest}>${children}<//>
    <input ref=${input} type="file" hidden multiple=${multiple} accept=${accept} webkitdirectory=${folder} onChange=${chosen} />
  `;
}

/** `onDrop` gets the drop's DataTransfer. */
export function DropZone({ onDrop, children, class: more }) {
  const [over, setOver] = useState(false);
  const handle = (isOver, then) => (event) => {
    event.preventDefault();
    setOver(isOver);
    then?.(event.dataTransfer);
  };
  return html`<div class=${classes("drop", over && "over", more)} onDragOver=${handle(true)} onDragLeave=${handle(false)} onDrop=${handle(false, onDrop)}>
    ${children}
  </div>`;
}
