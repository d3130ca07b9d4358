import { Button } from "../../components/controls.js";
import { Badge } from "../../components/layout.js";
import { html } from "../../lib/ui.js";

/** As the seats are named: a bot that sits more than once gets a number. */
export const numbered = (names) =>
  names.map((name, at) => {
    const count = (list) => list.filter((other) => other === name).length;
    return count(names) > 1 ? `${name} ${count(names.slice(0, at + 1))}` : name;
  });

/** Every bot of the catalogue, with how many seats it takes. `value` lists the seated ones in order. */
export function Lineup({ catalogue, value, onChange, most }) {
  const unseat = (name) => onChange(value.toSpliced(value.lastIndexOf(name), 1));
  return html`
    <ul class="arena-lineup">
      ${catalogue.map(({ name, about, slow: isSlow }) => {
        const seats = value.filter((other) => other === name).length;
        return html`<li key=${name} class=${seats ? "seated" : null}>
          <div>
            <b>${name}</b> ${isSlow && html`<${Badge} tone="warn" title="It takes milliseconds to seconds a decision">Slow<//>`}
            <p class="faint small">${about}</p>
          </div>
          <${Button} kind="quiet" label="Remove ${name}" disabled=${!seats} onClick=${() => unseat(name)}>−<//>
          <output aria-label="Seats of ${name}">${seats}</output>
          <${Button} kind="quiet" label="Add ${name}" disabled=${value.length >= most} onClick=${() => onChange([...value, name])}>+<//>
        </li>`;
      })}
    </ul>
  `;
}
