import { amount } from "../../lib/format.js";

/** Each has a sign as well as a tone, so that colour never stands alone. */
export const VERDICTS = {
  mistake: { name: "Mistake", list: "Mistakes", tone: "bad", sign: "✕" },
  "off-chart": { name: "Off the chart", list: "Off the chart", tone: "warn", sign: "!" },
  close: { name: "Too close to call", list: "Too close", tone: null, sign: "≈" },
  best: { name: "Best play", list: "Best", tone: "good", sign: "✓" },
  ungraded: { name: "Not graded", list: "Not graded", tone: null, sign: "?" },
};

/** In full: "USD in prize money". Losses are added and ranked only where this is the same. */
export const unitOf = ({ unit, currency }) => (unit === "prize" ? `${currency ?? ""} in prize money`.trim() : (currency ?? "chips"));
export const shortUnit = ({ unit, currency }) => currency ?? (unit === "prize" ? "prize" : "chips");
export const cost = (priced) => `${amount(priced.loss)} ${unitOf(priced)}`;

const ADVISORS = { pushfold: "the push/fold equilibrium", chart: "the preflop charts", solver: "the postflop solver", odds: "pot odds and equity" };
export const advisorName = (advice) => ADVISORS[advice.advisor] ?? advice.advisor;
