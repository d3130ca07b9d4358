// What the player has drawn and labelled. The window and the boxes are in the pixels of the first screenshot.
import { cardsIn } from "../../components/cards.js";
import { regionName } from "../../components/screenshot.js";

export const MOST_SHOTS = 20;
export const LEAST_SIDE = 4;
export const HERO = ["hero1", "hero2"];
export const BOARD = ["board1", "board2", "board3", "board4", "board5"];
export const SEAT_PARTS = ["stack", "name", "cards", "bet", "dealer"];
export const PANEL_PARTS = ["stack", "name", "cards"]; // these lie alike at every seat

export const NEW_DRAFT = { name: "my-table", seats: 6, shots: [], window: null, boxes: {}, colours: {}, pot_includes_bets: true };

export const partOf = (region) => region.split(".").pop();
export const seatOf = (region) => (region.includes(".") ? Number(region.split(".")[0]) : null);
export const seatsOf = (draft) => [...Array(draft.seats).keys()];
export const seatName = (seat) => (seat === 0 ? "You" : `Seat ${seat}`);
export const inWords = (region) => regionName(region).replace(": cards held", ": cards").replace(": ", "'s ");
export const whole = (shot) => [0, 0, shot.width, shot.height];
export const without = (table, key) => Object.fromEntries(Object.entries(table).filter(([other]) => other !== key));

/** In the order in which they are asked for. */
export const regionsOf = (draft) => [
  ...HERO,
  ...BOARD,
  "pot",
  "turn",
  ...seatsOf(draft).flatMap((seat) => SEAT_PARTS.map((part) => `${seat}.${part}`)).filter((region) => region !== "0.cards"),
];

/** The box at the same place in another picture of the window. */
export function carried([left, top, width, height], from, to) {
  const scale = to[2] / from[2];
  return [to[0] + (left - from[0]) * scale, to[1] + (top - from[1]) * scale, width * scale, height * scale];
}

/** In whole pixels, and moved into the frame. */
export function within(box, frame) {
  const [width, height] = [2, 3].map((side) => Math.min(frame[side], Math.max(LEAST_SIDE, Math.round(box[side]))));
  const start = (axis, size) => Math.min(Math.max(Math.round(box[axis]), frame[axis]), frame[axis] + frame[axis + 2] - size);
  return [start(0, width), start(1, height), width, height];
}

/** Every box. Board cards that were not drawn follow the first two. */
export function boxesOf(draft) {
  const { board1, board2 } = draft.boxes;
  const following = board1 && board2 ? BOARD.map((region, at) => [region, board1.with(0, board1[0] + at * (board2[0] - board1[0]))]) : [];
  const all = { ...Object.fromEntries(following), ...draft.boxes };
  return Object.fromEntries(regionsOf(draft).filter((region) => draft.window && all[region]).map((region) => [region, within(all[region], draft.window)]));
}

export const withShot = (draft, shot) =>
  draft.shots.length >= MOST_SHOTS || draft.shots.some(({ id }) => id === shot.id) ? draft : { ...draft, shots: [...draft.shots, { ...shot, cards: {}, dealer: null }] };

/** If the first goes, the boxes move to the next. `frames` has the window in each, by id. */
export function withoutShot(draft, id, frames) {
  const shots = draft.shots.filter((shot) => shot.id !== id);
  const frame = draft.shots[0].id === id && frames[shots[0]?.id];
  if (!frame) return { ...draft, shots };
  const boxes = Object.entries(draft.boxes).map(([region, box]) => [region, carried(box, draft.window, frame).map(Math.round)]);
  return { ...draft, shots, window: within(frame, whole(shots[0])), boxes: Object.fromEntries(boxes) };
}

const joined = (shot, regions) => regions.map((region) => shot.cards[region] ?? "").join("");
export const labelsOf = (shot, draft) => ({ hero: joined(shot, HERO), board: joined(shot, BOARD), dealer_seat: shot.dealer < draft.seats ? shot.dealer : null });

export function labelProblem(shot) {
  const count = BOARD.filter((region) => shot.cards[region]).length;
  if (joined(shot, HERO).length === 2) return "label both of your cards, or neither";
  if ([1, 2].includes(count) || !BOARD.slice(0, count).every((region) => shot.cards[region])) return "label the first 3, 4 or 5 cards of the board, or none";
}

export const requestOf = (draft) => ({
  name: draft.name.trim(),
  seats: draft.seats,
  window: draft.window,
  boxes: boxesOf(draft),
  colours: draft.colours,
  pot_includes_bets: draft.pot_includes_bets,
  screenshots: draft.shots.map((shot) => ({ id: shot.id, ...labelsOf(shot, draft) })),
});

/** Whether the saved layout is this draft. */
export const isSaved = (draft) => draft.saved?.request === JSON.stringify(requestOf(draft));

export function reopened(name, { screenshots, ...drawing }) {
  const slots = (regions, text) => cardsIn(text).map((card, at) => [regions[at], card]);
  const shots = screenshots.map(({ hero, board, dealer_seat, ...shot }) => ({ ...shot, cards: Object.fromEntries([...slots(HERO, hero), ...slots(BOARD, board)]), dealer: dealer_seat }));
  const draft = { ...drawing, name, shots };
  return { ...draft, saved: { name, request: JSON.stringify(requestOf(draft)) } };
}
