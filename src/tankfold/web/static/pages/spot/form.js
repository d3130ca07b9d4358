// The form is a spot's text, parted into its fields. `typed` is that text while it stands as the user gave it.

export const EXAMPLES = [
  ["Facing an all-in near the money", "AhTd | stacks 1500,3000,4500,2600 | blinds 100/200 | actions fold, fold, all-in | payouts 50,30,20"],
  ["Short on the button", "Kd7d | stacks 3200,2700,4100,1800,2900,3300 | blinds 100/200 | ante 25 | actions fold, fold, fold"],
  ["Defending the big blind", "Qs9s | stacks 100 100 100 100 100 100 | blinds 0.5/1 | actions fold, fold, fold, raise 2.5, fold"],
  ["A bet on the flop", "KhQh | stacks 100 100 100 100 100 100 | blinds 0.5/1 | actions fold, fold, fold, raise 2.5, fold, call, check, bet 2 | board Ks8h5h"],
];

export function formOf(text) {
  const [cards, ...parts] = text.split("|").map((part) => part.trim());
  const fields = parts.filter(Boolean).map((part) => part.match(/^(\S+)\s*(.*)$/s));
  return { cards, fields: Object.fromEntries(fields.map(([, name, value]) => [name.toLowerCase(), value])), typed: text };
}

export const textOf = ({ cards, fields, typed }) =>
  typed ?? [cards, ...Object.entries(fields).flatMap(([name, value]) => (value.trim() ? [`${name} ${value.trim()}`] : []))].join(" | ");

const STAKES = ["blinds", "ante", "big-blind-ante"];

/** A hand from a log may spell out its forced bets, which would then overrule new stakes. */
export function withFields({ cards, fields }, changes) {
  const outdated = STAKES.some((name) => name in changes) ? { posts: "", scale: "", "bet-sizes": "" } : {};
  return { cards, fields: { ...fields, ...outdated, ...changes } };
}

export const actionsOf = ({ fields }) => (fields.actions ?? "").split(/[,;/\n]/).map((action) => action.trim()).filter(Boolean);

export function stacksOf({ fields: { stacks = "" } }) {
  const parted = stacks.trim().split(/\s/.test(stacks.trim()) ? /[,;]?\s+/ : /[,;]/);
  return parted.filter(Boolean);
}

export const withStack = (form, seat, text) =>
  withFields(form, { stacks: stacksOf(form).map((stack, at) => (at === seat ? plain(text) : stack)).join(" "), scale: "" });

// One amount, with nothing in it that would part it in two.
const plain = (text) => text.replace(/\s|,(?=\d{3}(\D|$))/g, "").replace(/[,;/|]/g, ".") || "0";

/** Seats come and go before the first, so that the blinds and the button keep their stacks. */
export function withSeats(form, count) {
  const stacks = stacksOf(form).slice(-count);
  const all = [...Array(count - stacks.length).fill(stacks[0] ?? "100"), ...stacks];
  return withFields(form, { stacks: all.join(" "), actions: "", posts: "", button: "", labels: "" });
}
