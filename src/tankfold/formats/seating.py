"""From a log's seats and posts to the engine's `Setup`, in which the big blind sits last."""

from dataclasses import fields
from functools import lru_cache
from itertools import repeat
from operator import attrgetter
from typing import NamedTuple

from tankfold.base.errors import quote
from tankfold.formats.log import Log, LogError, Seat
from tankfold.game.records import unchecked_maker
from tankfold.game.setup import LIMIT_BETS, MAX_CHIPS, Limit, Post, PostKind, Setup
from tankfold.game.state import MAX_SEATS

_Logged = tuple[tuple[int, PostKind, int], ...]  # posts by the log's order of seats
_Stakes = tuple[Limit, int, int, int, int, int | None, int, int, int]
_STAKES_OF = attrgetter(
    "limit", "small_blind", "big_blind", "small_bet", "big_bet", "max_bets", "cap", "bonus", "scale"
)
_FIELDS_OF = attrgetter(*(field.name for field in fields(Setup)))
_new_setup = unchecked_maker(Setup)


class _Layout(NamedTuple):
    first: int  # the log's seat that the engine calls 0
    button: int
    small_blind: int
    big_blind: int
    posts: tuple[Post, ...]


def arrange(log: Log) -> tuple[list[Seat], Setup]:
    """The seats in the engine's order, and how the hand starts."""
    if not 2 <= len(log.seats) <= MAX_SEATS:
        raise LogError(f"a hand has 2 to {MAX_SEATS} players, not {len(log.seats)}")
    names, _, stacks = zip(*log.seats, strict=True)
    if min(stacks) <= 0:
        raise LogError(f"{quote(names[stacks.index(min(stacks))])} is dealt in without chips", rule="seating")
    # Counting from the button, a table goes through only a few layouts.
    turn = names.index(log.button) if log.button else 0
    names, stacks = names[turn:] + names[:turn], stacks[turn:] + stacks[:turn]
    left, logged = list(stacks), []
    for name, kind, chips in log.posts:
        seat = names.index(name)
        left[seat] -= chips
        logged.append((seat, kind, chips))
    count = len(names)
    if len(logged) > count and logged[0][1] == "ante":
        antes = sorted(logged[:count])
        if antes == list(zip(range(count), repeat("ante"), repeat(logged[0][2]))):
            logged[:count] = antes
    broke = (
        tuple((seat, stacks[seat]) for seat, chips in enumerate(left) if chips <= 0) if min(left) <= 0 else ()
    )
    first, rest = _prepare(count, tuple(logged), broke, 0 if log.button else None, _STAKES_OF(log))
    setup = _new_setup(stacks[first:] + stacks[:first], *rest)
    if max(stacks) > MAX_CHIPS:
        setup.__post_init__()
    first = (first + turn) % count
    return log.seats[first:] + log.seats[:first], setup


@lru_cache(maxsize=1024)
def _prepare(
    count: int, logged: _Logged, broke: tuple[tuple[int, int], ...], marked: int | None, stakes: _Stakes
) -> tuple[int, tuple[object, ...]]:
    """The seat that the engine calls 0, and the fields of a checked `Setup` that follow its stacks."""
    limit, small, big, small_bet, big_bet, max_bets, cap, bonus, scale = stakes
    first, button, small, big, posts = _lay_out(count, logged, broke, marked, small, big)
    fixed, small_bet = limit == "fixed-limit", small_bet or big
    setup = Setup(
        stacks=(1,) * count,
        button=button,
        small_blind=small,
        big_blind=big,
        posts=posts,
        limit=limit,
        small_bet=0 if small_bet == big else small_bet,
        big_bet=0 if big_bet == (2 * small_bet if fixed else small_bet) else big_bet,
        max_bets=LIMIT_BETS * fixed if max_bets is None else max_bets,
        cap=cap,
        bonus=bonus,
        scale=scale,
    )
    return first, _FIELDS_OF(setup)[1:]


def _lay_out(
    count: int, logged: _Logged, broke: tuple[tuple[int, int], ...], button: int | None, small: int, big: int
) -> _Layout:
    """`broke` has the seat and stack of each player whom the posts put all-in."""
    first = _big_blind(count, logged, dict(broke), count - 1 if button is None else button, big) + 1
    short = {(seat - first) % count: stack for seat, stack in broke}
    posts = _classify([((seat - first) % count, kind, chips) for seat, kind, chips in logged], count)
    # What was posted in full outranks the header, which some exports get wrong.
    full = {post.kind: post.chips for post in posts if post.seat not in short}
    least = {post.kind: post.chips for post in posts if post.seat in short}
    big = full.get("big-blind", max(big, least.get("big-blind", 0)))
    small = full.get("small-blind", max(min(small, big), least.get("small-blind", 0)))
    if small > big:
        raise LogError("the small blind is larger than the big blind", rule="illegal-bet")
    if button is None:
        button = _usual_button(posts, count) if big else count - 1
    else:
        button = (button - first) % count
    return _Layout(
        first, button, small, big, _in_full(posts, short, {"small-blind": small, "big-blind": big})
    )


def _big_blind(count: int, logged: _Logged, broke: dict[int, int], button: int, size: int) -> int:
    """The first to post one. A player whom the ante put all-in posts none, and is found by position."""
    posters = {kind: seat for seat, kind, _ in reversed(logged)}
    if "big-blind" in posters:
        return posters["big-blind"]
    if not size:
        return button
    if "small-blind" in posters:
        places = [posters["small-blind"] + 1]
    else:
        places = [button + 1] if count == 2 else [button + 2, button + 1]
    for place in places:
        if place % count in broke or place % count == posters.get("live"):
            return place % count
    raise LogError("nobody posts the big blind", rule="illegal-bet")


def _classify(logged: list[tuple[int, PostKind, int]], count: int) -> list[Post]:
    """Logs use the same words for the blinds, for a newcomer's posts and for both kinds of ante."""
    posts: list[Post] = []
    seen: set[tuple[int, PostKind]] = set()
    anted = [seat for seat, kind, _ in logged if kind == "ante"]
    if len(set(anted)) < min(len(anted), count):
        raise LogError("one player posts two antes and another none", rule="illegal-bet")
    if max(map(anted.count, anted), default=0) > 2:  # the second is for the table
        raise LogError("one player posts more than two antes", rule="illegal-bet")
    for seat, kind, chips in logged:
        again = (seat, kind) in seen
        seen.add((seat, kind))
        if kind == "ante" and (len(anted) == 1 or again):
            kind = "table-ante"
        elif kind == "small-blind" and (seat != count - 2 or again):
            kind = "dead"
        elif kind == "big-blind" and seat != count - 1:
            kind = "live"
        posts.append(tuple.__new__(Post, (seat, kind, chips)))
    antes = next((at for at, post in enumerate(posts) if post.kind != "ante"), len(posts))
    return sorted(posts[:antes]) + posts[antes:]


def _in_full(posts: list[Post], short: dict[int, int], sizes: dict[PostKind, int]) -> tuple[Post, ...]:
    """The posts at their nominal size, where a log shows only what a short stack could pay."""
    if not short:
        return tuple(posts)
    sizes["ante"] = max((post.chips for post in posts if post.kind == "ante"), default=0)
    left, nominal = dict(short), []
    for seat, kind, chips in posts:
        if seat in left:
            left[seat] -= chips
        nominal.append(Post(seat, kind, chips if left.get(seat, 1) > 0 else max(chips, sizes.get(kind, 0))))
    return tuple(nominal)


def _usual_button(posts: list[Post], seats: int) -> int:
    return max(0, seats - 2 - any(post.kind == "small-blind" for post in posts))
