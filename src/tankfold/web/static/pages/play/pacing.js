import { get, post } from "../../lib/api.js";
import { useEffect, useRef, useState } from "../../lib/ui.js";

// How long the table rests before each kind of step, in ms.
const WAITS = { move: 700, street: 800, show: 600, return: 500, win: 800 };
const FOLDED_SHARE = 0.45; // of those, once the person is out of the hand

const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const blindsOf = (game) => game.steps.filter((step) => ["deal", "post"].includes(step.kind)).length;

/**
 * A game on the server, whose steps come out one after another. `shown` of them are out, and `settled` is the
 * game as it was when all last were, so that no total gives away the end of a hand.
 */
export function useGame(id) {
  const [state, setState] = useState({});
  const [error, setError] = useState(null);
  const [waiting, setWaiting] = useState(false);
  const sending = useRef(false); // a second click can come before the next render

  const show = (game, count) =>
    setState(({ settled }) => {
      const shown = isStill() ? game.steps.length : Math.min(count, game.steps.length);
      return { game, shown, settled: shown === game.steps.length ? game : settled };
    });
  const load = () =>
    get(`/games/${id}`).then((game) => {
      const isFresh = sessionStorage.getItem("play-fresh") === id;
      sessionStorage.removeItem("play-fresh");
      show(game, isFresh ? blindsOf(game) : Infinity);
    }, setError);
  useEffect(() => void load(), []);

  const { game, shown } = state;
  const isMoving = Boolean(game) && shown < game.steps.length;
  useEffect(() => {
    if (!isMoving) return;
    const { seats, hero } = game.steps[shown - 1].table;
    const wait = WAITS[game.steps[shown].kind] * (seats[hero].in_hand ? 1 : FOLDED_SHARE);
    const timer = setTimeout(() => show(game, shown + 1), wait);
    return () => clearTimeout(timer);
  }, [game, shown]);

  async function act(action) {
    if (sending.current || isMoving) return;
    sending.current = true;
    setWaiting(true);
    setError(null);
    try {
      const next = await post(`/games/${id}/actions`, { turn: game.turn, action });
      show(next, next.number === game.number ? shown + 1 : blindsOf(next));
    } catch (failure) {
      setError(failure);
      if (failure.status === 409) await load();
    }
    sending.current = false;
    setWaiting(false);
  }

  return { ...state, error, waiting, isMoving, act, skip: () => show(game, Infinity) };
}

/** A key that is held down acts once, where it would otherwise answer every decision that follows. */
export function useSinglePresses() {
  useEffect(() => {
    const drop = (event) => event.repeat && /^[a-z ]$|^Enter$/.test(event.key) && !event.target.closest("input") && event.preventDefault();
    addEventListener("keydown", drop, true);
    return () => removeEventListener("keydown", drop, true);
  }, []);
}
