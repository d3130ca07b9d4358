// Addresses are #/page/part?name=value, so that a reload or a bookmark comes back to the same view.
import { withQuery } from "./api.js";
import { useLayoutEffect, useState } from "./ui.js";

// Another site may have written the address that the app opens at, so nothing stored may change on its word.
let outside = true;
addEventListener("hashchange", () => (outside = false));

function current() {
  const [path, query = ""] = location.hash.slice(2).split(/\?(.*)/s);
  const [page, ...parts] = path.split("/");
  return { page, parts, query: Object.fromEntries(new URLSearchParams(query)), outside };
}

export const href = (path, query) => withQuery(`#/${path}`, query);

export function go(path, query, { replace = false } = {}) {
  location[replace ? "replace" : "assign"](href(path, query));
}

export function useRoute() {
  const [route, setRoute] = useState(current);
  // A layout effect listens at once. A plain one would run after a page may have rewritten the address.
  useLayoutEffect(() => {
    const update = () => setRoute(current());
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return route;
}
