// Taking in screenshots, and showing one with boxes over it. A box is [left, top, width, height] in its pixels.
import { apiUrl, post, useAction, withQuery } from "../lib/api.js";
import { classes, html, useEffect, useRef, useState } from "../lib/ui.js";
import { DropZone, FileButton } from "./controls.js";
import { Empty, Loading, Note, Problem } from "./layout.js";

const ACCEPT = ".png,.jpg,.jpeg,.bmp,.webp,.tif,.tiff,.gif,.ppm";

const screenshotUrl = (shot) => apiUrl(`/screenshots/${shot.id}`);

/** Uploads what is pasted or dropped while the component shows, or given to `add`, and calls `onAdd` for each. Of several at once it takes `most`. */
export function useIntake(onAdd, { most = 1 } = {}) {
  const { busy, error, run } = useAction();
  const latest = useRef();
  const add = (files) =>
    run(async () => {
      if (!files.length) throw new Error("that holds no image file");
      const faults = [];
      for (const file of files.slice(0, most)) {
        await post(withQuery("/screenshots", { name: file.name.slice(-100) }), file)
          .then((shot) => latest.current.onAdd(shot))
          .catch((fault) => faults.push(fault.message));
      }
      if (most > 1 && files.length > most) faults.push(`only the first ${most} files were taken`);
      if (faults.length) throw new Error(faults.join("; "));
    });
  latest.current = { onAdd, add };
  useEffect(() => {
    const pasted = (event) => {
      // Office programs put a picture of copied text beside the text.
      const isText = event.target.matches?.("input, textarea") && event.clipboardData.types.includes("text/plain");
      if (isText || !event.clipboardData.files.length) return;
      event.preventDefault();
      latest.current.add([...event.clipboardData.files]);
    };
    const dropped = ({ target, dataTransfer: { files } }) => files.length && !target.closest(".drop") && latest.current.add([...files]);
    addEventListener("paste", pasted);
    addEventListener("drop", dropped);
    return () => (removeEventListener("paste", pasted), removeEventListener("drop", dropped));
  }, []);
  return { add, busy, error, multiple: most > 1 };
}

export const ScreenshotButton = ({ of, children, ...rest }) => html`
  <${FileButton} icon="image" accept=${ACCEPT} multiple=${of.multiple} disabled=${of.busy} onFiles=${of.add} ...${rest}>${children}<//>
`;

/** For what useIntake gave: a place to drop images. */
export function Intake({ of, compact, title = "Paste or drop a screenshot", text = "Take a picture of the whole table, and press Ctrl+V here. It stays on this computer." }) {
  const button = html`<${ScreenshotButton} of=${of} kind=${compact ? null : "primary"}>${of.multiple ? "Choose files" : "Choose a file"}<//>`;
  return html`
    <${DropZone} class=${compact && "intake"} onDrop=${(dropped) => of.add([...dropped.files])}>
      ${of.busy
        ? html`<${Loading}>Taking it in<//>`
        : compact
          ? html`<span class="faint">${title}</span>${button}`
          : html`<${Empty} icon="image" title=${title} text=${text}>${button}<//>`}
    <//>
    <${Problem} error=${of.error} />
  `;
}

/** The style that puts a box in its place, within the part `view` of an image. */
export const placed = ([left, top, width, height], view) => ({
  left: `${(100 * (left - view[0])) / view[2]}%`,
  top: `${(100 * (top - view[1])) / view[3]}%`,
  width: `${(100 * width) / view[2]}%`,
  height: `${(100 * height) / view[3]}%`,
});

const PART_NAMES = { cards: "cards held", dealer: "dealer button", turn: "your turn", bets: "total of the bets", collected: "chips of earlier streets" };

/** A region like `3.stack`, in words. */
export function regionName(region) {
  const [, seat, part, count] = region.match(/^(?:(\d+)\.)?(\D+)(\d?)$/);
  if (count) return `${part === "hero" ? "your" : part} card ${count}`;
  const name = PART_NAMES[part] ?? part.replace("_", " ");
  return seat === undefined ? name : seat === "0" ? `your ${name}` : `seat ${seat}: ${name}`;
}

/** The regions of a scan, as the boxes of a Screenshot. */
export const scanBoxes = (scan) =>
  scan.regions.map((region) => ({
    ...region,
    key: region.region,
    label: region.text ?? "?",
    title: `${regionName(region.region)}: ${region.text === "" ? "nothing" : (region.text ?? "unknown")}`,
    tone: region.text === null ? "unknown" : region.text ? "sure" : "blank",
  }));

function Mark({ mark, view, chosen, onPick }) {
  const { box, label, title, tone } = mark;
  const Tag = onPick ? "button" : "span";
  const side = box[2] < 2.5 * box[3] ? "below" : box[0] + box[2] - view[0] > 0.88 * view[2] ? "before" : "after";
  return html`<${Tag} type=${onPick && "button"} class=${classes("mark", tone, chosen && "chosen")} style=${placed(box, view)} title=${title} aria-label=${onPick && title} onClick=${() => onPick?.(mark)}>
    ${label && html`<span class=${side}>${label}</span>`}
  <//>`;
}

/**
 * The part `view` of a screenshot, as wide as there is room for.
 * `boxes` are { key, box, label, title, tone }, where a tone is sure, unknown, blank or changed. `chosen` lists keys.
 */
export function Screenshot({ shot, view, boxes = [], chosen = [], onPick, children, class: more, style, ...rest }) {
  const [lost, setLost] = useState(null);
  const whole = [0, 0, shot.width, shot.height];
  const shown = view ?? whole;
  if (lost === shot.id) return html`<${Note} tone="warn">${shot.name} is gone, since Tankfold was restarted. Add it again.<//>`;
  return html`
    <div class=${classes("screenshot", more)} style=${{ "--ratio": shown[2] / shown[3], ...style }} ...${rest}>
      <img src=${screenshotUrl(shot)} alt=${shot.name} draggable=${false} style=${placed(whole, shown)} onError=${() => setLost(shot.id)} />
      ${boxes.map((mark) => html`<${Mark} key=${mark.key} mark=${mark} view=${shown} chosen=${chosen.includes(mark.key)} onPick=${onPick} />`)}
      ${children}
    </div>
  `;
}
