import { Tabs } from "../../components/controls.js";
import { Page, Problem } from "../../components/layout.js";
import { useIntake } from "../../components/screenshot.js";
import { post, useLoad } from "../../lib/api.js";
import { useKept } from "../../lib/kept.js";
import { go, href } from "../../lib/router.js";
import { html, useEffect, useLayoutEffect } from "../../lib/ui.js";
import { Advisors } from "./advisors.js";
import { EXAMPLES, formOf, textOf } from "./form.js";
import { Picture } from "./picture.js";
import { Rules, useCheckedRules, useDraft } from "./rules.js";
import { Fields, LiveTable } from "./setup.js";

const TABS = [[href("spot"), "Advice"], [href("spot/screenshot"), "From a screenshot"], [href("spot/rules"), "Rule editor"]];

function Examples({ onPick }) {
  const pick = ({ target }) => {
    onPick(target.value);
    target.value = "";
  };
  return html`<select class="spot-select" aria-label="Examples" onChange=${pick}>
    <option value="" hidden>Examples…</option>
    ${EXAMPLES.map(([title, text]) => html`<option value=${text}>${title}</option>`)}
  </select>`;
}

function AdviceTab({ rules, guess, ...editing }) {
  const { checked, form, versus } = editing;
  const spot = checked.data?.spot?.text;
  const own = useCheckedRules(spot && rules?.text, spot);
  const isGuessed = Boolean(guess?.doubt) && (form.fields.actions ?? "").startsWith(guess.actions);
  return html`
    <div class="spot-layout">
      <div class="stack"><${LiveTable} ...${editing} /><${Fields} ...${editing} /></div>
      <${Advisors} checked=${checked} versus=${versus.trim() || null} own=${!own.loading && own.data?.why} guess=${isGuessed || spot === guess?.spot ? guess : null} />
    </div>
  `;
}

export default function SpotPage({ route }) {
  const [form, setForm] = useKept("spot.form", formOf(EXAMPLES[0][1]));
  const [versus, setVersus] = useKept("spot.versus", "");
  const [picture, setPicture] = useKept("spot.picture", null);
  const [guess, setGuess] = useKept("spot.guess", null);
  const [rules, setRules] = useDraft();
  const request = { spot: textOf(form), versus: versus.trim() || null };
  const checked = useLoad(() => post("/spots/check", request), [request]); // at once, since F, C and R wait for it
  const [tab = ""] = route.parts;

  function load(text, guessed = null) {
    setForm(formOf(text));
    setVersus("");
    setGuess(guessed);
  }
  function show(shot, layout = "") {
    setPicture({ shot, layout, corrections: {}, given: {} });
    go("spot/screenshot", {}, { replace: "screenshot" in route.query });
  }
  function advise({ spot, assumptions, doubt }) {
    load(spot.text, { spot: spot.text, actions: formOf(spot.text).fields.actions, assumptions, doubt });
    go("spot");
  }
  const intake = useIntake((shot) => show(shot));

  useLayoutEffect(() => {
    const { spot, screenshot: id, layout, name = "Screenshot", width, height } = route.query;
    if (spot && spot !== request.spot) load(spot);
    if (id) show({ id, name, width: Number(width), height: Number(height) }, layout);
  }, [route]);
  // The address follows the form, so that it can be bookmarked.
  useEffect(() => {
    if (!tab && !route.query.screenshot) history.replaceState(null, "", href("spot", { spot: request.spot }));
  }, [request.spot, route]);

  return html`
    <${Page} title="Spot" about="Set up a decision, and see what every advisor makes of it." actions=${!tab && html`<${Examples} onPick=${load} />`}>
      <${Tabs} tabs=${TABS} current=${href(tab ? `spot/${tab}` : "spot")} />
      ${tab !== "screenshot" && html`<${Problem} error=${intake.error} />`}
      ${tab === "rules"
        ? html`<${Rules} draft=${rules} onDraft=${setRules} spot=${checked.data?.spot} />`
        : tab === "screenshot"
          ? html`<${Picture} picture=${picture} intake=${intake} onChange=${(changes) => setPicture({ ...picture, ...changes })} onUse=${advise} />`
          : html`<${AdviceTab} form=${form} onChange=${setForm} versus=${versus} onVersus=${setVersus} checked=${checked} rules=${rules} guess=${guess} />`}
    <//>
  `;
}
