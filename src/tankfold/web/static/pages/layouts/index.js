import { Button } from "../../components/controls.js";
import { Icon } from "../../components/icons.js";
import { Empty, Page, Panel, Problem } from "../../components/layout.js";
import { get, post, useLoad } from "../../lib/api.js";
import { useJob } from "../../lib/jobs.js";
import { useKept } from "../../lib/kept.js";
import { go } from "../../lib/router.js";
import { html, useEffect, useState } from "../../lib/ui.js";
import { NEW_DRAFT, boxesOf, isSaved } from "./draft.js";
import { Draw } from "./draw.js";
import { Label } from "./label.js";
import { Confirm, Onward, stepLink } from "./parts.js";
import { Shots } from "./shots.js";
import { Test } from "./test.js";
import { Train } from "./train.js";

const hasShots = (draft) => draft.shots.length > 0;
const hasBoxes = (draft) => hasShots(draft) && Object.keys(boxesOf(draft)).length > 0;
const hasLabels = (draft) => draft.shots.some((shot) => Object.keys(shot.cards).length > 0);
const hasLayout = (draft) => Boolean(draft.saved);

// `needs` is an earlier step, and how to tell that it has been begun.
const STEPS = [
  { name: "screenshots", title: "Add screenshots", View: Shots, done: hasShots },
  { name: "draw", title: "Draw regions", View: Draw, done: hasBoxes, needs: [0, hasShots] },
  { name: "label", title: "Label cards", View: Label, done: hasLabels, needs: [1, hasBoxes] },
  { name: "train", title: "Train", View: Train, done: isSaved, needs: [1, hasBoxes] },
  { name: "test", title: "Test", View: Test, done: () => false, needs: [3, hasLayout] },
];

/** The window in each screenshot, by id: null if it is not there, and missing until that is known. */
function useWindowSearch(draft) {
  const asked = { screenshots: draft.shots.map((shot) => shot.id), window: draft.window };
  const search = useLoad(() => (draft.window && hasShots(draft) ? post("/layouts/windows", asked) : null), [asked], 300);
  const found = search.loading ? null : search.data;
  const frames = Object.fromEntries(asked.screenshots.map((id, at) => [id, at ? found?.windows[at] : (draft.window ?? undefined)]));
  return { frames, problem: search.error ?? found?.problem, loading: search.loading };
}

const Steps = ({ draft, current }) => html`
  <nav class="teach-steps" aria-label="Steps">
    ${STEPS.map(
      (step, at) => html`<a href=${stepLink(step.name)} aria-current=${step === current ? "step" : null}>
        <i aria-hidden="true">${step.done(draft) ? html`<${Icon} name="check" />` : at + 1}</i>${step.title}
      </a>`,
    )}
  </nav>
`;

function TooEarly({ step, draft }) {
  const first = hasShots(draft) ? STEPS[hasBoxes(draft) ? step.needs[0] : 1] : STEPS[0];
  return html`<${Panel}><${Empty} icon="layouts" title="An earlier step comes first" text="This step builds on the ones before it."><${Onward} to=${first.name}>${first.title}<//><//><//>`;
}

export default function Layouts({ route }) {
  const [draft, setDraft] = useKept("layouts.draft", NEW_DRAFT);
  const [clearing, setClearing] = useState(false);
  const training = useJob("layout");
  const layouts = useLoad(() => get("/layouts"), [training.job?.state === "done" && training.job.id]);
  const search = useWindowSearch(draft);
  useEffect(() => {
    if (training.job?.state === "done" && training.job.id === draft.sent?.job) setDraft((old) => ({ ...old, saved: old.sent, sent: null }));
  }, [training.job, draft.sent]);

  const step = STEPS.find(({ name }) => name === route.parts[0]) ?? STEPS[training.active ? 3 : 0];
  const clear = () => (setDraft(NEW_DRAFT), go("layouts/screenshots"));
  const anew = hasShots(draft) && html`<${Button} icon="plus" onClick=${() => (isSaved(draft) ? clear() : setClearing(true))}>New layout<//>`;
  return html`
    <${Page} title="Teach a layout" about="Show Tankfold where your poker client draws each thing, and it can read that client's screenshots." actions=${anew}>
      <${Steps} draft=${draft} current=${step} />
      <${Problem} error=${layouts.error} />
      ${step.needs && !step.needs[1](draft)
        ? html`<${TooEarly} step=${step} draft=${draft} />`
        : html`<${step.View} ...${{ draft, setDraft, search, layouts, training }} query=${route.query} />`}
      ${clearing &&
      html`<${Confirm} title="Start a new layout?" action="Discard and start" onConfirm=${clear} onClose=${() => setClearing(false)}>
        The screenshots, boxes and labels that you have not trained yet will be discarded.
      <//>`}
    <//>
  `;
}
