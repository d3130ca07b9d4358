"""Save frames of PokerTH's local games, each with labels from PokerTH's own log.

    python scripts/capture_pokerth.py FOLDER [--frames 150] [--seed 1]

The seed chooses the tables and the hero's play. PokerTH deals as it likes. It logs the hero's cards only at a
showdown, so the frames of other hands are dropped.
"""

import argparse
import json
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

import mss
import numpy as np
import psutil
from PIL import Image
from pokerth_sandbox import DECKS, Client, Game, desktop, isolate, pokerth, xdotool

from tankfold.cards.card import Cards
from tankfold.game.action import STREETS
from tankfold.game.hand import Hand
from tankfold.game.spot import BOARD_SIZES
from tankfold.game.table import Table

NAMES = (
    *("Human Player", "Player 1", "Player 7", "Ingrid", "o0Oscar0o", "Mr. White", "li_wei88", "RiverRat"),
    *("J.J.", "Quinn", "xX-Ace-Xx", "Beatriz", "tom1975", "Big Al", "ZZ Flop", "Noor", "kicker", "Fyodor K"),
    *("Gwen_4", "ALLIN", "pips", "Sven", "Lucky 13", "Vera", "dmitri", "The Duke", "Hamid", "y2k", "Ulla"),
)
SIZES = ((1024, 600), (1024, 600), (1100, 650), (1280, 720), (1366, 741), (1451, 903), (1920, 1080))
STAKES = ((1500, 10), (3000, 15), (5000, 25), (8000, 35), (20_000, 75), (77_000, 333), (400_000, 2500))
TOOLBOXES = 192  # pixels at the bottom, where a cursor blinks
MOST_A_GAME = 8
SECONDS_A_GAME = 25
_MOVES = "'folds', 'checks', 'calls', 'bets', 'is all in with'"
_PLACE = f"""
    SELECT UniqueGameID, HandID, (SELECT max(ActionID) FROM Action), (
        SELECT count(*) FROM Action a
        WHERE (a.UniqueGameID, a.HandID) = (h.UniqueGameID, h.HandID) AND Action IN ({_MOVES})
    ), Seat_1_Cash FROM Hand h ORDER BY 1 DESC, 2 DESC LIMIT 1"""


class Place(NamedTuple):
    game: int
    hand: int
    action_id: int
    moves: int
    hero_cash: int | None


class Frame(NamedTuple):
    pixels: np.ndarray
    place: Place
    is_at_rest: bool


def random_game(number: int, rng: Random) -> Game:
    cash, small_blind = rng.choice(STAKES)
    is_fixed = number % 4 == 3
    return Game(
        names=tuple(rng.sample(NAMES, 2 + 4 * number % 9)),
        cash=cash,
        small_blind=small_blind,
        hands_a_level=4,
        size=SIZES[0] if is_fixed else rng.choice(SIZES),
        table="danuxi1" if is_fixed else "default",
        deck=list(DECKS)[number % 3],
        settings=(("LogInterval", 0),),
        speed=10 if number % 5 == 4 else 11,  # only a slower game shows the others' turns
    )


def watch(client: Client, game: Game, rng: Random) -> Iterator[Frame]:
    """Play a few hands without folding. The hero is to act when PokerTH has come to rest."""
    process, box, pause = psutil.Process(client.pid), client.box(), 0.2 if game.speed == 11 else 0.8
    shown: list[np.ndarray] = []  # the different pictures since the log last grew
    last, since = None, time.monotonic()
    deadline = since + SECONDS_A_GAME
    with mss.MSS() as screen:
        while time.monotonic() < deadline:
            time.sleep(0.08 if game.speed == 11 else 0.04)
            pixels = np.asarray(screen.grab(box))
            if not (rows := client.rows(_PLACE)):
                continue
            if (place := Place(*rows[0])) != last:
                # The last picture shows an action that was not logged yet. The one before shows its turn.
                if game.speed < 11 and len(shown) > 2 and last and place.action_id == last.action_id + 1:
                    yield Frame(shown[-2], last, False)
                last, shown = place, []
            if not place.hero_cash or place.hand > 6:
                return
            if not shown or not np.array_equal(shown[-1][:-TOOLBOXES], pixels[:-TOOLBOXES]):
                shown, since = [*shown[-2:], pixels], time.monotonic()
            elif time.monotonic() > since + pause and process.status() == psutil.STATUS_SLEEPING:
                yield Frame(pixels, place, True)
                _act(game, rng)
                if client.rows("SELECT 1 FROM Action WHERE Action = 'wins game'"):
                    return
                since = time.monotonic()


def _act(game: Game, rng: Random) -> None:
    if rng.random() < 0.1:
        xdotool("key", "ctrl+a", *str(rng.randint(2 * game.small_blind, 12 * game.small_blind)), "F3")
    else:
        xdotool("key", "F2")


def labels(frame: Frame, hand: Hand, game: Game) -> dict[str, object] | None:
    """None where the log does not vouch for the frame."""
    table, players, done = Table(hand.setup), hand.players, frame.place.moves
    if hand.hero is None or not players[hand.hero].hole or done >= len(hand.moves):
        return None
    for move in hand.moves[:done]:
        table.replay(move)
    opens_street = not done or hand.moves[done - 1].street != table.street
    if (table.actor == hand.hero) != frame.is_at_rest or (opens_street and not frame.is_at_rest):
        return None
    seats = [
        {"seat": player.chair - 1, "name": player.name, "stack": stack, "bet": bet, "in_hand": in_hand}
        for player, stack, bet, in_hand in zip(players, table.stacks, table.bets, table.in_hand, strict=True)
    ]
    return {
        "hero": str(players[hand.hero].hole),
        "board": str(Cards(hand.board[: BOARD_SIZES[table.street]])),
        "hero_to_act": frame.is_at_rest,
        "dealer_seat": players[hand.setup.button].chair - 1,
        "small_blind": hand.setup.small_blind,
        "big_blind": hand.setup.big_blind,
        "pot": table.pot,
        "seats": sorted(seats, key=lambda seat: seat["seat"]),
        "size": [frame.pixels.shape[1], frame.pixels.shape[0]],
        "style": {"table": game.table, "deck": game.deck},
        "hand": frame.place.hand,
        "action_id": frame.place.action_id,
        "street": STREETS[table.street],
        "to_act_seat": players[hand.moves[done].seat].chair - 1,
    }


def capture(game: Game, rng: Random) -> list[tuple[Frame, dict[str, object]]]:
    with pokerth(game) as client:
        frames = {(frame.place, frame.is_at_rest): frame for frame in watch(client, game, rng)}
        hands = client.hands()
    found = [
        (frame, label)
        for (place, _), frame in frames.items()
        if place[:2] in hands and (label := labels(frame, hands[place[:2]], game))
    ]
    rng.shuffle(found)
    all_ins = [pair for pair in found if any(not seat["stack"] for seat in pair[1]["seats"])][:2]
    return [*all_ins, *(pair for pair in found if all(pair is not kept for kept in all_ins))][:MOST_A_GAME]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--frames", type=int, default=150)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    isolate()
    options.folder.mkdir(parents=True, exist_ok=True)
    rng, saved = Random(options.seed), 0
    with desktop():
        for number in count(options.seed):
            name = f"{options.seed}-{number:03}"
            for frame, label in capture(random_game(number, rng), rng)[: options.frames - saved]:
                path = options.folder / f"{options.seed}-{saved:03}.png"
                Image.fromarray(frame.pixels[..., 2::-1]).save(path, compress_level=1)
                path.with_suffix(".json").write_text(json.dumps(label | {"game": name}))
                saved += 1
            print(f"{saved} frames after game {name}", flush=True)
            if saved == options.frames:
                return


if __name__ == "__main__":
    main()
