// A screenshot with its reading, which is corrected on the image until it gives a spot.
import { Button, Check, DropZone, Form, Input } from "../../components/controls.js";
import { Loading, Note, Panel, Problem } from "../../components/layout.js";
import { Intake, scanBoxes, Screenshot, ScreenshotButton } from "../../components/screenshot.js";
import { PokerTable } from "../../components/table.js";
import { get, post, useLoad } from "../../lib/api.js";
import { sentence } from "../../lib/format.js";
import { useKeys } from "../../lib/keys.js";
import { href } from "../../lib/router.js";
import { classes, html, useEffect, useRef, useState } from "../../lib/ui.js";
import { asFlags, canCorrect, Correction, fieldsOf, seatOf, valueOf } from "./reading.js";

/** Beside its box, on the side that has more room. */
function Popover({ mark: { box, key }, view, onClose, children }) {
  const own = useRef();
  useEffect(() => {
    const control = own.current.querySelector("input, select");
    control.focus({ preventScroll: true });
    control.select?.();
  }, [key]);
  const [x, y] = [(box[0] - view[0]) / view[2], (box[1] - view[1]) / view[3]];
  const across = x < 0.5 ? { left: `${100 * x}%` } : { right: `${100 * (1 - x - box[2] / view[2])}%` };
  const down = y < 0.5 ? { top: `${100 * (y + box[3] / view[3]) + 1}%` } : { bottom: `${101 - 100 * y}%` };
  return html`<div ref=${own} class="spot-popover panel" role="group" aria-label="Correction" style=${{ ...across, ...down }} onKeyDown=${(event) => event.key === "Escape" && onClose()}>
    <${Form} class="stack tight" onSubmit=${onClose}>${children}<${Button} type="submit" kind="primary">Done<//><//>
  </div>`;
}

function marksOf(scan, corrections) {
  return scanBoxes(scan)
    .filter(({ field }) => canCorrect(field))
    .map((mark) => {
      const { field, region } = mark;
      if (seatOf(field) in corrections) return { ...mark, tone: "blank", label: "" };
      if (field === "0.in_hand" && mark.tone === "sure" && !(field in corrections)) return { ...mark, label: "" }; // it would hide the cards' labels
      if (!(field in corrections)) return mark;
      const text = corrections[field];
      const isFirst = !/[2-5]$/.test(region);
      return { ...mark, tone: "changed", label: field === "dealer_seat" ? (seatOf(region) === text ? "D" : "") : isFirst ? text : "" };
    });
}

function Outcome({ found, onUse, onCorrect }) {
  if (found.error) return html`<${Problem} error=${found.error} />`;
  if (!found.data) return html`<${Loading} />`;
  const { table, spot, problem, assumptions } = found.data;
  const remedy =
    table?.hero_to_act === false
      ? html`<button type="button" class="spot-link" onClick=${() => onCorrect({ hero_to_act: "yes" })}>It is my turn</button>`
      : "Fill in what is missing above, or click a box on the image.";
  return html`<div class=${classes("stack tight", found.loading && "stale")}>
    ${problem
      ? html`<${Note} tone="warn">${sentence(problem)} ${remedy}<//>`
      : html`
          <${Button} kind="primary" shortcut="Ctrl+Enter" disabled=${found.loading} onClick=${onUse}>Advise on this spot<//>
          ${assumptions.length > 0 && html`<${Note} tone="warn"><b>Guessed.</b> ${assumptions.join(" ")}<//>`}
          <${PokerTable} table=${spot.table} />
          <p class="faint small">${spot.story.join(" ")}</p>
        `}
  </div>`;
}

function Reading({ picture, scan, onChange, onUse, frame }) {
  const { shot, layout, corrections, given } = picture;
  const [picked, setPicked] = useState(null);
  const body = { layout: layout || null, set: asFlags(corrections), ...Object.fromEntries(Object.entries(given).filter(([, text]) => text.trim())) };
  const found = useLoad(() => post(`/screenshots/${shot.id}/spot`, body), [body], 250);
  const use = () => !found.loading && found.data?.spot && onUse(found.data);
  useKeys({ "Ctrl+Enter": ["Advise on the screenshot's spot", use] });

  const marks = marksOf(scan, corrections);
  const seats = [...new Set(marks.map(({ field }) => seatOf(field)).filter(Boolean))].sort((a, b) => a - b);
  const onCorrect = (changes) =>
    onChange({ corrections: Object.fromEntries(Object.entries({ ...corrections, ...changes }).filter(([, text]) => text !== undefined)) });
  const control = (field) => html`<${Correction} key=${field} field=${field} table=${scan.table} seats=${seats} corrections=${corrections} onCorrect=${onCorrect} />`;
  const bound = (name) => ({ value: given[name] ?? "", onChange: (text) => onChange({ given: { ...given, [name]: text } }) });

  // A seat that a correction adds needs its other fields too.
  const all = [...new Set([...fieldsOf(scan.table), ...fieldsOf(found.data?.table ?? scan.table)])].filter((field) => !(seatOf(field) in corrections));
  const unsure = all.filter((field) => (valueOf(scan.table, field) ?? null) === null);
  const vacancy = (field) => {
    const seat = seatOf(field);
    return seat > 0 && html`<${Check} label="Nobody plays here" value=${seat in corrections} onChange=${(empty) => onCorrect({ [seat]: empty ? "empty" : undefined })} />`;
  };
  const image = html`
    <${Screenshot} shot=${shot} view=${scan.window} boxes=${marks} chosen=${[picked?.key]} onPick=${setPicked}>
      ${picked &&
      html`<${Popover} mark=${picked} view=${scan.window} onClose=${() => setPicked(null)}>
        ${control(picked.field)}
        ${vacancy(picked.field)}
      <//>`}
    <//>
    ${Object.keys(corrections).length > 0 && html`<div><${Button} icon="undo" onClick=${() => onChange({ corrections: {} })}>Drop the corrections<//></div>`}
    <details><summary>All that was read</summary><div class="fields">${all.map(control)}</div></details>
  `;
  return html`
    <div class="spot-work">
      ${frame(image)}
      <div class="stack">
        ${unsure.length > 0 &&
        html`<${Panel} title="Not read for sure" about="Fill these in here, or on the image.">
          <div class="fields">${unsure.map((field) => html`<div key=${field} class="stack tight small">${control(field)}${field.endsWith("stack") && vacancy(field)}</div>`)}</div>
          ${scan.table.warnings.length > 0 && html`<details><summary>Why</summary>${scan.table.warnings.map((text) => html`<p class="faint small">${sentence(text)}</p>`)}</details>`}
        <//>`}
        <${Panel} title="What the image does not show">
          <div class="spot-row">
            <${Input} label="Blinds" placeholder="SB/BB" ...${bound("blinds")} />
            <${Input} label="Ante" placeholder="0" ...${bound("ante")} />
            <${Input} label="BB ante" placeholder="0" ...${bound("big_blind_ante")} />
            <${Input} label="Payouts" placeholder="None" ...${bound("payouts")} />
          </div>
          <details open=${Boolean(given.actions || given.stacks) || undefined}>
            <summary>The real betting, if you know it</summary>
            <div class="stack tight">
              <${Input} label="Actions from the start of the hand" placeholder="fold, raise 60, call" ...${bound("actions")} />
              <${Input} label="Stacks at the start, in preflop order" hint="With these, only the cards come from the image." ...${bound("stacks")} />
            </div>
          </details>
          <${Outcome} found=${found} onUse=${use} onCorrect=${onCorrect} />
        <//>
      </div>
    </div>
  `;
}

function Scanned({ picture, intake, onChange, onUse }) {
  const { shot, layout } = picture;
  const scan = useLoad(() => post(`/screenshots/${shot.id}/scan`, { layout: layout || null }), []);
  const layouts = useLoad(() => get("/layouts"), []);
  const tools = html`
    <select class="spot-select" aria-label="Layout" value=${layout} onChange=${(event) => onChange({ layout: event.target.value, corrections: {} })}>
      <option value="">Find the layout</option>
      ${layouts.data?.layouts.map(({ name }) => html`<option>${name}</option>`)}
    </select>
    <${ScreenshotButton} of=${intake}>Another<//>
  `;
  const about = scan.data?.table && `Read as ${scan.data.table.layout}. Click a box to correct it.`;
  const frame = (content) => html`<${DropZone} class="spot-drop" onDrop=${(dropped) => intake.add([...dropped.files])}>
    <${Panel} title=${shot.name} about=${about} actions=${tools}><${Problem} error=${intake.error} />${content}<//>
  <//>`;
  if (scan.error) return frame(html`<${Problem} error=${scan.error} /><p>Paste or drop the screenshot again.</p>`);
  if (!scan.data) return frame(html`<${Loading}>Reading the table<//>`);
  if (scan.data.table) return html`<${Reading} picture=${picture} scan=${scan.data} onChange=${onChange} onUse=${onUse} frame=${frame} />`;
  return frame(html`
    <${Note} tone="warn">${sentence(scan.data.problem)} Choose its layout above, or <a href=${href("layouts")}>teach a new one</a>.<//>
    <${Screenshot} shot=${shot} />
  `);
}

/** `picture` is {shot, layout, corrections, given}. */
export const Picture = (props) =>
  props.picture ? html`<${Scanned} key="${props.picture.shot.id} ${props.picture.layout}" ...${props} />` : html`<${Intake} of=${props.intake} />`;
