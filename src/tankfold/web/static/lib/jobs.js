import { get, post, remove } from "./api.js";
import { useEffect, useRef, useState } from "./ui.js";

const POLL_MS = 250;
const RETRY_MS = 2000;
const LOST = "The work under way was lost, as it is when Tankfold restarts. Start it again";

export const isActive = (job) => ["queued", "running", "cancelling"].includes(job?.state);

export const listJobs = async (kind) => (await get("/jobs", { kind })).jobs;
export const cancelJob = (job) => post(`/jobs/${job.id}/cancel`);

/**
 * The latest job of a kind, followed until it ends. The server holds it, so it is there after a reload.
 * `job` is undefined until that is known, and null if there is none. `refresh` asks which is the latest.
 */
export function useJob(kind) {
  const [{ job, error }, setSeen] = useState({ error: null });
  const turn = useRef(0); // only the answer to the latest request counts
  const waiting = useRef(false); // for that answer, which a poll must not overtake
  const starts = useRef(0);

  /** `left` stays if the server is out of reach, so that the polls go on. */
  async function follow(request, left = null) {
    const mine = ++turn.current;
    waiting.current = true;
    const outcome = await request().then(
      (answer) => ({ job: answer, error: null }),
      (failure) => ({ job: left && !failure.status ? { ...left } : null, error: failure }),
    );
    if (mine === turn.current) {
      waiting.current = false;
      setSeen(outcome);
    }
    return outcome.error ? undefined : outcome.job;
  }

  const refresh = () =>
    follow(async () => {
      const [latest] = await listJobs(kind);
      return latest ? get(`/jobs/${latest.id}`) : null;
    });
  useEffect(() => void refresh(), [kind]);

  useEffect(() => {
    if (!isActive(job)) return;
    const ask = () =>
      get(`/jobs/${job.id}`).catch((failure) => {
        throw failure.status === 404 ? Object.assign(failure, { message: LOST }) : failure;
      });
    const poll = () => waiting.current || follow(ask, job);
    const timer = setTimeout(poll, error ? RETRY_MS : POLL_MS);
    return () => clearTimeout(timer);
  }, [job]);

  async function start(path, body) {
    setSeen((seen) => ({ ...seen, error: null }));
    const mine = ++starts.current;
    const started = await follow(() => post(path, body));
    // A second click has taken its place, and would have to wait for it.
    if (started && mine !== starts.current) cancelJob(started).catch(() => null);
    dispatchEvent(new Event("jobstart"));
    return started;
  }

  const cancel = () => isActive(job) && cancelJob(job).catch(() => null); // the next poll says what is wrong
  const forget = () => job && follow(() => remove(`/jobs/${job.id}`).then(() => null));
  return { job, error, active: isActive(job), result: job?.result, start, cancel, forget, refresh };
}

/** Every job that is under way, and whether the server is compiling. */
export function useActivity() {
  const [activity, setActivity] = useState({ jobs: [], compiling: false });
  useEffect(() => {
    let timer;
    const look = async () => {
      const asked = document.hidden ? null : Promise.all([listJobs(), get("/status")]).catch(() => null);
      const [jobs, status] = (await asked) ?? [[], null];
      setActivity({ jobs: jobs.filter(isActive), compiling: Boolean(status?.compiling) });
      clearTimeout(timer);
      timer = setTimeout(look, jobs.some(isActive) ? 1000 : 2500);
    };
    look();
    addEventListener("jobstart", look);
  }, []);
  return activity;
}
