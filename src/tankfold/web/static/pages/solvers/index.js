import { Tabs } from "../../components/controls.js";
import { Page } from "../../components/layout.js";
import { href } from "../../lib/router.js";
import { html } from "../../lib/ui.js";
import { Equity } from "./equity.js";
import { Postflop } from "./postflop.js";
import { PushFold } from "./pushfold.js";

const TABS = [
  { name: "equity", title: "Equity", Tab: Equity, about: "Each hand's or range's share of the pot, if all go to showdown." },
  { name: "pushfold", title: "Push/fold and ICM", Tab: PushFold, about: "Who should go all-in with what, in chips or in prize money." },
  { name: "postflop", title: "Postflop", Tab: Postflop, about: "The equilibrium of two players from a flop, turn or river." },
];

export default function Solvers({ route }) {
  const { name, about, Tab } = TABS.find((tab) => tab.name === route.parts[0]) ?? TABS[0];
  return html`
    <${Page} title="Solvers" about=${about}>
      <${Tabs} tabs=${TABS.map((tab) => [href(`solvers/${tab.name}`), tab.title])} current=${href(`solvers/${name}`)} />
      <${Tab} query=${route.query} />
    <//>
  `;
}
