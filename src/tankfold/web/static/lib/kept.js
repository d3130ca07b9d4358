import { useEffect, useState } from "./ui.js";

/** Like useState, but it lasts while the tab is open: across pages and reloads. */
export function useKept(name, first) {
  const [value, setValue] = useState(() => JSON.parse(sessionStorage.getItem(name)) ?? first);
  useEffect(() => {
    try {
      sessionStorage.setItem(name, JSON.stringify(value));
    } catch {
      // The storage is full, and the value lasts only as long as the page.
    }
  }, [value]);
  return [value, setValue];
}
