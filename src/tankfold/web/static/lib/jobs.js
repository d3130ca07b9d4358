import { get, post, remove } from "./api.js";
import { useEffect, useRef, useState } from "./ui.js";

const POLL_MS = 250;

export const isActive = (job) => ["queued", "running", "cancelling"].includes(job?.state);

/**
 * The latest job of a kind, followed until it ends. The server holds it, so it is there after a reload.
 * `job` is undefined until that is known, and null if there is none.
 */
export function useJob(kind) {
  const [job, setJob] = useState();
  const [error, setError] = useState(null);
  const turn = useRef(0); // only the answer to the latest request counts

  async function follow(request) {
    const mine = ++turn.current;
    try {
      const answer = await request();
      if (mine === turn.current) setJob(answer);
      return answer;
    } catch (failure) {
      if (mine !== turn.current) return;
      setError(failure);
      setJob(null);
    }
  }

  useEffect(() => {
    follow(async () => {
      const [latest] = await get("/jobs", { kind });
      return latest ? get(`/jobs/${latest.id}`) : null;
    });
  }, [kind]);

  const starting = useRef(false);
  useEffect(() => {
    if (!isActive(job)) return;
    const timer = setTimeout(() => starting.current || follow(() => get(`/jobs/${job.id}`)), POLL_MS);
    return () => clearTimeout(timer);
  }, [job]);

  async function start(path, body) {
    setError(null);
    starting.current = true;
    const started = await follow(() => post(path, body));
    starting.current = false;
    dispatchEvent(new Event("jobstart"));
    return started;
  }

  const cancel = () => isActive(job) && remove(`/jobs/${job.id}`).catch(setError);
  const forget = () => job && follow(() => remove(`/jobs/${job.id}`).then(() => null));
  return { job, error, active: isActive(job), result: job?.result, start, cancel, forget };
}

/** Every job that is under way, and whether the server is compiling. */
export function useActivity() {
  const [activity, setActivity] = useState({ jobs: [], compiling: false });
  useEffect(() => {
    let timer;
    const look = async () => {
      const asked = document.hidden ? null : Promise.all([get("/jobs"), get("/status")]).catch(() => null);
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
