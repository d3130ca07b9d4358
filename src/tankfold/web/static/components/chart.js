import { amount, number } from "../lib/format.js";
import { html, useLayoutEffect, useRef, useState } from "../lib/ui.js";
import { Legend } from "./ranges.js";

const EDGE = { left: 62, right: 18, top: 10, bottom: 38 };
const DIGIT = 7.5; // pixels, so that long labels get more room

/** About `count` round numbers from `low` to `high`. */
function ticks(low, high, count, whole = false) {
  const rough = Math.max((high - low) / count, whole ? 1 : 1e-9);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((times) => times * power >= rough);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step);
}

function useWidth() {
  const box = useRef();
  const [width, setWidth] = useState(600);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.max(200, entry.contentRect.width)));
    observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return [box, width];
}

/** Each series is {name, colour, dashed, points: [[x, y]]}. `level` is a y to mark, and `log` needs every y above 0. */
export function LineChart({ series, label, xName, format = amount, level = 0, log = false, height = 260 }) {
  const [box, width] = useWidth();
  const [pointer, setPointer] = useState(null);
  const scaled = log ? Math.log10 : (value) => value;
  const points = series.flatMap((line) => line.points);
  const xs = points.map(([x]) => x);
  const ys = [...points.map(([, y]) => y), level].map(scaled).filter(Number.isFinite);
  const [left, right] = [Math.min(0, ...xs), Math.max(1, ...xs)];
  const room = (Math.max(...ys) - Math.min(...ys)) * 0.06 || 1;
  const [low, high] = [Math.min(...ys) - room, Math.max(...ys) + room];
  const marks = log ? ticks(low, high, 5, true).map((power) => 10 ** power) : ticks(low, high, 5);
  const edge = {
    left: Math.max(EDGE.left, ...marks.map((y) => 10 + DIGIT * number(y, 4).length)),
    right: Math.max(EDGE.right, (DIGIT * number(right).length) / 2),
  };
  const floor = height - EDGE.bottom;
  const atX = (x) => edge.left + ((x - left) / (right - left)) * (width - edge.left - edge.right);
  const atY = (y) => floor - ((Math.max(scaled(y), low) - low) / (high - low)) * (floor - EDGE.top);
  const nearest = (line) => line.points.reduce((a, b) => (Math.abs(atX(b[0]) - pointer) < Math.abs(atX(a[0]) - pointer) ? b : a));
  const shown = pointer === null ? [] : series.filter((line) => line.points.length).map((line) => [line, nearest(line)]);

  return html`
    <div class="chart" ref=${box}>
      <svg width=${width} height=${height} role="img" aria-label=${label}
        onPointerMove=${(event) => setPointer(event.clientX - box.current.getBoundingClientRect().left)} onPointerLeave=${() => setPointer(null)}>
        ${marks.map(
          (y) => html`<path class="rule" d="M${edge.left} ${atY(y)}H${width - edge.right}" />
            <text x=${edge.left - 8} y=${atY(y) + 4} text-anchor="end">${number(y, 4)}</text>`,
        )}
        ${ticks(left, right, width / 130, true).map((x) => html`<text x=${atX(x)} y=${floor + 17} text-anchor="middle">${number(x)}</text>`)}
        <text x=${(width + edge.left) / 2} y=${height - 3} text-anchor="middle">${xName}</text>
        ${Number.isFinite(scaled(level)) && html`<path class="rule level" d="M${edge.left} ${atY(level)}H${width - edge.right}" />`}
        ${series.map(
          (line) => html`<polyline stroke=${line.colour} stroke-dasharray=${line.dashed ? "6 4" : null} points=${line.points.map(([x, y]) => `${atX(x)},${atY(y)}`).join(" ")} />`,
        )}
        ${shown.map(([line, [x, y]]) => html`<circle cx=${atX(x)} cy=${atY(y)} r="4" fill=${line.colour} />`)}
      </svg>
      ${shown.length > 0 &&
      html`<div class="tip" style=${pointer < width / 2 ? { left: `${pointer + 16}px` } : { right: `${width - pointer + 16}px` }}>
        <p class="faint">${xName}: ${number(shown[0][1][0])}</p>
        ${shown.map(([line, [, y]]) => html`<p>${line.name}: <b>${format(y)}</b></p>`)}
      </div>`}
      ${series.length > 1 && html`<${Legend} entries=${series} />`}
    </div>
  `;
}
