import { useLayoutEffect, useState } from "./ui.js";

/** `path?a=1`, without the values that are empty. */
export function withQuery(path, values = {}) {
  const given = Object.entries(values).filter(([, value]) => (value ?? "") !== "");
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

export const apiUrl = (path, values) => withQuery(`/api/v1${path}`, values);

/** A Blob goes as it is, and any other body as JSON. A refusal throws its reason. */
async function call(method, path, body, signal) {
  const raw = body instanceof Blob;
  const sent = body !== undefined && {
    body: raw ? body : JSON.stringify(body),
    headers: { "Content-Type": raw ? "application/octet-stream" : "application/json" },
  };
  const response = await fetch(apiUrl(path), { method, signal, ...sent }).catch((error) => {
    throw signal?.aborted ? error : new Error("Tankfold does not answer. Is `tankfold web` still running?");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  throw Object.assign(new Error(answer?.error ?? response.statusText), { status: response.status });
}

export const get = (path, values) => call("GET", withQuery(path, values));
export const post = (path, body) => call("POST", path, body);
export const remove = (path) => call("DELETE", path);

/**
 * What `ask()` gives, asked again when `inputs` change and have been still for `delay` ms.
 * While `loading`, `data` is still the answer to earlier inputs.
 */
export function useLoad(ask, inputs, delay = 0) {
  const [round, setRound] = useState(0);
  const [last, setLast] = useState({});
  const key = JSON.stringify([inputs, round]);
  // A layout effect asks before the page is painted, and a plain one only after.
  useLayoutEffect(() => {
    let wanted = true;
    const answer = (outcome) => wanted && setLast({ key, ...outcome });
    const run = async () => ask();
    const start = () => run().then((data) => answer({ data }), (error) => answer({ error }));
    const timer = delay ? setTimeout(start, delay) : void start();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key]);
  const loading = last.key !== key;
  return { data: last.data, error: loading ? null : last.error, loading, reload: () => setRound((n) => n + 1) };
}

/** `run(work)` for a click: `busy` while it lasts, and `error` if it threw. */
export function useAction() {
  const [state, setState] = useState({ busy: false, error: null });
  const run = async (work) => {
    setState({ busy: true, error: null });
    try {
      const result = await work();
      setState({ busy: false, error: null });
      return result;
    } catch (error) {
      setState({ busy: false, error });
    }
  };
  return { ...state, run };
}
