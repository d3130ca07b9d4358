// The rules of a game, as both Play and Arena ask for them. A form holds what was typed.
import { Input } from "../../components/controls.js";
import { html } from "../../lib/ui.js";

export const CASH = { stack: "100", ante: "0" };
export const SNG = { stack: "1500", blinds: "10/20", double_every: "10", ante: "0", payouts: "" };

const TEXTS = ["blinds", "payouts"];

/** The request's fields, without those left empty. */
export const typedValues = (form) =>
  Object.fromEntries(
    Object.entries(form)
      .filter(([, text]) => text.trim())
      .map(([name, text]) => [name, TEXTS.includes(name) ? text : Number(text)]),
  );

export const bind = (form, onChange) => (name) => ({ value: form[name], onChange: (text) => onChange({ ...form, [name]: text }) });

export function CashFields({ form, onChange }) {
  const field = bind(form, onChange);
  return html`
    <${Input} label="Stack, big blinds" type="number" min="1" max="100000" step="any" required ...${field("stack")} />
    <${Input} label="Ante, big blinds" type="number" min="0" step="any" ...${field("ante")} />
  `;
}

export function SngFields({ form, onChange }) {
  const field = bind(form, onChange);
  return html`
    <${Input} label="Stack, chips" type="number" min="1" max="1000000" step="any" required ...${field("stack")} />
    <${Input} label="Ante, chips" type="number" min="0" step="any" ...${field("ante")} />
    <${Input} label="Hands in a level" type="number" min="1" max="1000" required ...${field("double_every")} />
    <${Input} label="Prizes" placeholder="By table size" title="Like 50, 30, 20" ...${field("payouts")} />
    <${Input} class="wide" label="Blinds" hint="One level or several, like 10/20, 15/30. After the last they double." required ...${field("blinds")} />
  `;
}
