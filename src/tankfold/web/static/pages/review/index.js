import { Button } from "../../components/controls.js";
import { JobStatus } from "../../components/job.js";
import { Empty, Loading, Page, Panel, Problem } from "../../components/layout.js";
import { get, post, useAction, useLoad } from "../../lib/api.js";
import { capital, counted } from "../../lib/format.js";
import { cancelJob, isActive, listJobs, useJob } from "../../lib/jobs.js";
import { useKept } from "../../lib/kept.js";
import { useKeys } from "../../lib/keys.js";
import { go, href } from "../../lib/router.js";
import { html, useEffect, useState } from "../../lib/ui.js";
import { Hand } from "./hand.js";
import { Decisions, Leaks, PAGE } from "./lists.js";
import { NewReview, requestFrom } from "./start.js";
import { Summary } from "./summary.js";

const FIRST = { verdict: "mistake", leak: null, offset: 0, row: 0 };

const Nothing = ({ onNew }) => html`
  <${Panel}>
    <${Empty} icon="review" title="See which decisions cost you the most"
      text="A review grades each decision by what you could know at the time, ranks the mistakes by cost and groups them into leaks.">
      <${Button} kind="primary" href=${href("review", { example: 1 })}>Review the example<//>
      <${Button} onClick=${onNew}>Review my stored hands<//>
      <${Button} icon="upload" href=${href("library")}>Add hands<//>
    <//>
  <//>
`;

/** `view` is the list that shows, and `row` the decision in it that is open. */
function Findings({ id, review, stale, view, change, onGone }) {
  const rows = review.decisions;
  const row = Math.min(view.row, rows.length - 1);
  const move = (by) => {
    const to = view.offset + row + by;
    if (!stale && to >= 0 && to < review.total) change({ offset: to - (to % PAGE), row: to % PAGE });
  };
  useKeys({ j: ["Next in the list", () => move(1)], k: ["Previous in the list", () => move(-1)] });
  return html`
    <${Summary} review=${review} verdict=${view.verdict} onVerdict=${(verdict) => change({ ...FIRST, verdict })} />
    <div class="review-desk">
      <div class="review-lists">
        ${view.verdict === "mistake" && html`<${Leaks} leaks=${review.leaks} chosen=${view.leak} onChoose=${(leak) => change({ ...FIRST, leak })} />`}
        <${Decisions} review=${review} view=${view} row=${row} stale=${stale} change=${change} />
      </div>
      ${rows[row]
        ? html`<${Hand} review=${id} listed=${rows[row]} onGone=${onGone} />`
        : html`<${Panel} class="review-wide">
            <${Empty} icon="check" title="Nothing in this list" text="Choose another verdict above to step through those hands, or review more hands." />
          <//>`}
    </div>
  `;
}

/** The review with this id, and the part of it that shows. That is remembered for as long as the id is the same. */
function useReview(id, hero) {
  const source = JSON.stringify([id, hero]);
  const [kept, keep] = useKept("review.view", {});
  const view = kept.source === source ? kept : { ...FIRST, source };
  const query = { hero, verdict: view.verdict, leak: view.leak, offset: view.offset, limit: PAGE };
  const load = useLoad(async () => id && { source, view, review: await get(`/reviews/${id}`, query) }, [id, query]);
  useEffect(() => {
    if (load.error && view.leak !== null) keep({}); // the store has changed, and that leak is gone
  }, [load.error]);
  const data = load.data?.source === source ? load.data : null;
  return { ...load, review: data?.review, view: load.loading && data ? data.view : view, change: (changes) => keep({ ...view, ...changes }) };
}

/** Starting a review from the form or the address. A request that is refused stays in the form, and cancels nothing. */
function useStarting({ query, outside }, reviewing) {
  const [asking, setAsking] = useState(null); // while the form shows, the values that an address gave it
  const action = useAction();
  const settle = () => location.hash.startsWith("#/review") && go("review", {}, { replace: true });
  const start = (request, replaces = true) =>
    action.run(async () => {
      try {
        const earlier = replaces ? (await listJobs("review")).filter(isActive) : [];
        await post("/reviews", request);
        dispatchEvent(new Event("jobstart"));
        await Promise.allSettled(earlier.map(cancelJob));
        await reviewing.refresh();
        setAsking(null);
      } catch (error) {
        setAsking((now) => now ?? { given: request.example ? null : request });
        throw error;
      } finally {
        settle();
      }
    });
  useEffect(() => {
    if (query.example) start({ example: true }, !outside);
    else if (query.start && !outside) start(requestFrom(query));
    else if (query.start) {
      setAsking({ given: requestFrom(query) });
      settle();
    }
  }, [JSON.stringify(query)]);
  const close = () => (setAsking(null), action.run(() => null));
  return { form: asking && html`<${NewReview} given=${asking.given} action=${action} onStart=${start} onClose=${close} />`, ask: () => setAsking({}) };
}

export default function Review({ route }) {
  const { query } = route;
  const reviewing = useJob("review");
  const { job, active } = reviewing;
  const { form, ask } = useStarting(route, reviewing);
  const starts = Boolean(query.example || query.start);

  const fresh = job?.state === "done" && !query.saved;
  const id = starts || job === undefined || (active && !query.saved) ? null : fresh ? job.id : "saved";
  const { review, error, loading, view, change } = useReview(id, query.saved && query.hero);
  const simulated = fresh && job.request?.example;
  useKeys({ n: ["New review", ask] });
  // The app has been restarted, or other reviews have taken this one's place.
  useEffect(() => void (error?.status === 404 && fresh && reviewing.refresh()), [error]);

  const about = review?.hands
    ? [capital(review.title.replace(/^Review of /, "")), review.heroes.slice(0, 2).join(", ") + (review.heroes.length > 2 ? " and others" : ""), counted(review.hands, simulated ? "simulated hand" : "hand")].join(" · ")
    : "What cost the most, and why.";
  // Drills know the example and the store, but not a game that was reviewed without being stored.
  const source = simulated ? "example" : review?.losses.length && (!fresh || job.request) ? "mistakes" : null;
  const kind = source && review?.leaks[view.leak]?.kind;
  const actions = html`
    <${Button} icon="drills" href=${href("drills", { source, kind })}>${kind ? "Practise this leak" : "Practise in Drills"}<//>
    <${Button} kind=${review?.hands ? "primary" : null} icon="plus" onClick=${ask}>New review<//>
  `;
  return html`
    <div class="review">
      <${Page} title="Review" about=${about} actions=${actions}>
        <${JobStatus} of=${reviewing} />
        <${Problem} error=${error} />
        ${review?.hands
          ? html`<${Findings} key=${id} id=${id} review=${review} stale=${loading} view=${view} change=${change} onGone=${reviewing.refresh} />`
          : review || error
            ? html`<${Nothing} onNew=${ask} />`
            : active && !id
              ? html`<${Panel}><${Empty} icon="review" title="Grading each decision" text="Pots after the flop are solved last, the biggest first. You can leave this page and come back." /><//>`
              : html`<${Loading} />`}
      <//>
      ${form}
    </div>
  `;
}
