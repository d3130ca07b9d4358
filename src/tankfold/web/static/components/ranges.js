import { post, useLoad } from "../lib/api.js";
import { number, percent } from "../lib/format.js";
import { classes, html, useRef, useState } from "../lib/ui.js";
import { RANKS } from "./cards.js";
import { Button, Choice, Input } from "./controls.js";
import { Problem } from "./layout.js";

/** The 169 starting hands, in the order of every `grid`. */
export const HANDS = [...RANKS].flatMap((first, row) =>
  [...RANKS].map((second, column) => (row === column ? first + second : row < column ? `${first}${second}s` : `${second}${first}o`)),
);
const NONE = HANDS.map(() => 0);

function fill(layers, hand) {
  let edge = 0;
  const stops = layers.map(({ colour, grid }) => `${colour} ${100 * edge}% ${100 * (edge += grid[hand])}%`);
  return `linear-gradient(to right, ${stops}, transparent ${100 * edge}%)`;
}

/**
 * `grid` fills each hand from below, by its weight. With `layers`, each {name, colour, grid} of shares,
 * the fill is split among them. `held` is a hand or hands to outline, and `detail(index)` a cell's second line.
 */
export function RangeGrid({ grid, layers, own, held, detail, label, onPick, onHover, ...rest }) {
  const tip = (hand) =>
    [`${HANDS[hand]}: ${percent(grid[hand])}`, ...(grid[hand] ? (layers ?? []) : []).map((layer) => `${layer.name} ${percent(layer.grid[hand])}`)].join("\n");
  return html`
    <div class=${classes("range", own && "own", onPick && "pickable")} role="group" aria-label=${label} ...${rest}>
      ${HANDS.map(
        (name, hand) => html`
          <div class=${classes([held].flat().includes(name) && "held", grid[hand] < 0.005 && "out")} data-hand=${name} title=${tip(hand)}
            onClick=${onPick && (() => onPick(name, hand))} onPointerEnter=${onHover && (() => onHover(name, hand))}>
            <i style=${{ height: `${100 * grid[hand]}%`, background: layers && fill(layers, hand) }} />
            <span>${name}</span>${detail && html`<small>${detail(hand)}</small>`}
          </div>
        `,
      )}
    </div>
  `;
}

/** A RangeView of the API, under its title. */
export const RangeFigure = ({ range, held }) => html`
  <figure class="range-figure">
    <figcaption><span>${range.title}</span><b>${number(range.percent, 1, 1)}%</b></figcaption>
    <${RangeGrid} grid=${range.grid} own=${range.own} held=${range.own && held} label=${range.title} />
  </figure>
`;

/** Each entry is {name, colour}, with `dashed` for such a line. */
export const Legend = ({ entries }) => html`
  <div class="legend">${entries.map(({ name, colour, dashed }) => html`<span><i class=${dashed && "dashed"} style=${{ color: colour }} />${name}</span>`)}</div>
`;

/** A range as text, and as a grid to paint. A stroke that starts on a painted hand rubs out. */
export function RangeEditor({ label, value, onChange, own, placeholder = "QQ+, AKs, A5s:0.5" }) {
  const [brush, setBrush] = useState(1);
  const [painted, setPainted] = useState({}); // shown until the server has made it part of the text
  const [failure, setFailure] = useState(null);
  const stroke = useRef(null);
  const checked = useLoad(() => post("/ranges/check", { range: value }), [value], 120);
  const range = checked.data?.range;
  const pending = painted.text === undefined || (painted.text === value && checked.loading) ? (painted.hands ?? {}) : {};
  const grid = (range?.grid ?? NONE).map((weight, hand) => pending[HANDS[hand]] ?? weight);

  function paint(event) {
    const name = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-hand]")?.dataset.hand;
    if (!name || !stroke.current) return;
    stroke.current.weight ??= grid[HANDS.indexOf(name)] === brush ? 0 : brush;
    stroke.current.hands[name] = stroke.current.weight;
    setPainted({ hands: { ...stroke.current.hands } });
  }
  function begin(event) {
    event.currentTarget.setPointerCapture(event.pointerId);
    stroke.current = { hands: { ...pending } };
    paint(event);
  }
  async function end() {
    const hands = stroke.current?.hands;
    stroke.current = null;
    if (!hands) return;
    try {
      const text = (await post("/ranges/check", { range: value, paint: hands })).range?.range ?? value;
      setPainted((now) => (JSON.stringify(now.hands) === JSON.stringify(hands) ? { hands, text } : now));
      setFailure(null);
      onChange(text);
    } catch (error) {
      setFailure(error);
    }
  }

  return html`
    <div class="range-editor">
      <${Input} label=${label} value=${value} onChange=${onChange} placeholder=${placeholder} />
      <${RangeGrid} grid=${grid} own=${own} label="Grid" data-paint onPointerDown=${begin} onPointerMove=${paint} onPointerUp=${end} onPointerCancel=${end} />
      <div class="row spread">
        <${Choice} label="Weight to paint" value=${brush} onChange=${setBrush} options=${[1, 0.75, 0.5, 0.25].map((weight) => [weight, percent(weight)])} />
        <${Button} kind="quiet" icon="trash" label="Clear" onClick=${() => onChange("")} />
      </div>
      ${range && html`<span class="faint small">${number(range.combos, 1)} combinations, ${number(range.percent, 1, 1)}% of all</span>`}
      <${Problem} error=${failure ?? checked.error ?? (!checked.loading && checked.data?.problem)} />
    </div>
  `;
}
