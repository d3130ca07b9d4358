// Drawing, moving and resizing boxes with the pointer.
import { Screenshot, placed, regionName } from "../../components/screenshot.js";
import { classes, html, useLayoutEffect, useRef, useState } from "../../lib/ui.js";
import { LEAST_SIDE, within } from "./draft.js";

const HANDLES = ["nw", "ne", "sw", "se"];
const CLICK_PIXELS = 3;

const between = (a, b) => [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])];
const opposite = ([left, top, width, height], handle) => [handle[1] === "w" ? left + width : left, handle[0] === "n" ? top + height : top];

/** Brings the chosen box, or else the middle, into sight when the zoom changes. */
function useZoomCentre(zoom, box, frame) {
  const stage = useRef();
  useLayoutEffect(() => {
    const { current } = stage;
    const [x, y] = [0, 1].map((axis) => (box ? (box[axis] + box[axis + 2] / 2 - frame[axis]) / frame[axis + 2] : 0.5));
    current.scrollTo(x * current.scrollWidth - current.clientWidth / 2, y * current.scrollHeight - current.clientHeight / 2);
  }, [zoom]);
  return stage;
}

/**
 * Shows the part `view` of a screenshot, which is `frame` in the pixels that `boxes` count in.
 * A drag on the picture gives `onDraw` a box, and a click gives `onClick` a point.
 */
export function Canvas({ shot, view, frame, boxes, chosen, zoom, drawing, onChoose, onChange, onDraw, onClick }) {
  const [live, setLive] = useState(null); // { region, box } during a drag
  const drag = useRef(null);
  const stage = useZoomCentre(zoom, boxes[chosen], frame);

  function pointAt(event) {
    const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
    const shares = [(event.clientX - left) / width, (event.clientY - top) / height];
    return shares.map((share, axis) => Math.round(frame[axis] + Math.min(1, Math.max(0, share)) * frame[axis + 2]));
  }

  function dragged(event) {
    const { region, handle, start, client, moved } = drag.current;
    if (!moved && Math.hypot(event.clientX - client[0], event.clientY - client[1]) < CLICK_PIXELS) return null;
    drag.current.moved = true;
    const [point, old] = [pointAt(event), boxes[region]];
    if (!old) return { box: between(start, point) };
    const box = handle ? between(opposite(old, handle), point) : [old[0] + point[0] - start[0], old[1] + point[1] - start[1], old[2], old[3]];
    return { region, box: within(box, frame) };
  }

  function press(event) {
    if (event.button !== 0) return;
    const { region, handle } = event.target.dataset;
    event.currentTarget.setPointerCapture(event.pointerId);
    drag.current = { region, handle, start: pointAt(event), client: [event.clientX, event.clientY] };
    if (region) onChoose(region);
  }

  function release(event) {
    if (!drag.current) return;
    const [{ region, start }, result] = [drag.current, dragged(event)];
    drop();
    if (region) return result && onChange(region, result.box);
    if (!result) return onClick(start);
    if (Math.min(...result.box.slice(2)) >= LEAST_SIDE) onDraw(result.box);
  }

  const drop = () => ((drag.current = null), setLive(null));
  const shown = live?.region ? { ...boxes, [live.region]: live.box } : boxes;
  return html`
    <div class="teach-stage" ref=${stage}>
      <${Screenshot}
        shot=${shot}
        view=${view}
        class=${classes("teach-canvas", drawing && "drawing")}
        style=${{ "--zoom": zoom }}
        onPointerDown=${press}
        onPointerMove=${(event) => drag.current && setLive(dragged(event))}
        onPointerUp=${release}
        onPointerCancel=${drop}
      >
        ${Object.entries(shown).map(
          ([region, box]) => html`<div key=${region} class=${classes("mark teach-box", region === chosen && "chosen")} style=${placed(box, frame)} data-region=${region} title=${regionName(region)}>
            ${region === chosen && HANDLES.map((handle) => html`<i class=${handle} data-region=${region} data-handle=${handle} />`)}
          </div>`,
        )}
        ${live && !live.region && drawing && html`<div class="mark chosen" style=${placed(live.box, frame)} />`}
      <//>
    </div>
  `;
}
