"""A person's game against the built-in bots."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

from fastapi import Response
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from tankfold.base.errors import InputError
from tankfold.bots.catalogue import BuiltIn
from tankfold.web.api.arena import Ante, LevelHands, Seed, Stack
from tankfold.web.api.play.views import GameList, GameView
from tankfold.web.bodies import Body, Name, new_router
from tankfold.web.jobs import Job, JobView
from tankfold.web.state import Shared, Shelf, State
from tankfold.web.views import AdviceView, advice_view

if TYPE_CHECKING:
    from tankfold.arena.play_turns import Turns

router = new_router("play")

_GAMES: Shelf["Turns"] = Shelf("game", 8)
_ADVICE_SECONDS = 3.0
_FILE = {"content": {"text/plain": {"schema": {"type": "string"}}}}


class GameRequest(Body):
    bots: list[BuiltIn] = Field(min_length=1, max_length=9, examples=[["shark", "simple"]])
    sng: bool = False
    hands: int | None = Field(default=None, ge=1, le=100_000, description="Stop after this many")
    stack: Stack | None = Field(default=None, description="100 big blinds; in a Sit&Go, 200 chips")
    ante: Ante = Field(default=0, description="In big blinds; in a Sit&Go, in chips")
    blinds: Name | None = Field(default=None, description="For a Sit&Go, like 10/20,15/30")
    double_every: LevelHands | None = Field(default=None, description="For a Sit&Go")
    payouts: Name | None = Field(default=None, description="For a Sit&Go, like 65,35")
    seed: Seed | None = None


class AtTurn(Body):
    turn: int = Field(ge=0, le=2**31, examples=[0], description="As the game last gave it")


class ActionRequest(AtTurn):
    action: Name = Field(examples=["call"], description="As typed in `tankfold play`, or `next` after a hand")


class _AdviceAsked(BaseModel):
    game: str
    turn: int


@router.post("/games", status_code=201)
def start_game(state: Shared, request: GameRequest) -> GameView:
    """Sit down, and deal the first hand."""
    from tankfold.arena.play import Sitting, game_rules
    from tankfold.arena.play_turns import Turns
    from tankfold.bots.players import built_in
    from tankfold.web.api.play.showing import game_view

    if not request.sng and (request.blinds, request.double_every, request.payouts) != (None, None, None):
        raise InputError("blinds, levels and payouts are for a Sit&Go; a cash game has blinds of 50/100")
    rules = game_rules(len(request.bots), **request.model_dump(exclude={"bots", "hands", "seed"}))
    seed = state.seed if request.seed is None else request.seed
    bots = [built_in(name, state.db) for name in request.bots]
    game = Turns(Sitting(bots, rules, hands=request.hands, seed=seed))
    with game.lock:
        return game_view(_GAMES.put(state, game), game)


@router.get("/games")
def list_games(state: Shared) -> GameList:
    """The latest used comes first."""
    summaries = []
    for id, game in reversed(_GAMES.listed(state).items()):
        from tankfold.web.api.play.showing import game_summary

        with game.lock:
            summaries.append(game_summary(id, game))
    return GameList(games=summaries)


@router.get("/games/{id}")
def get_game(state: Shared, id: Name) -> GameView:
    """The game as it stands."""
    game = _GAMES.get(state, id)
    from tankfold.web.api.play.showing import game_view

    with game.lock:
        return game_view(id, game)


@router.post("/games/{id}/actions")
def act_in_game(state: Shared, id: Name, request: ActionRequest) -> GameView:
    """Act, and let the bots play on to your next decision or the hand's end. An old `turn` gets 409."""
    game = _GAMES.get(state, id)
    from tankfold.web.api.play.showing import game_view

    with game.lock:
        _check_turn(game, request.turn)
        game.answer(request.action)
        return game_view(id, game)


@router.post("/games/{id}/advice", status_code=202)
def advise_in_game(state: Shared, id: Name, request: AtTurn) -> JobView:
    """Ask what to do, from what you can see. The result is an AdviceView."""
    game = _GAMES.get(state, id)
    from tankfold.bots.advisors import advise
    from tankfold.game.spot import Spot

    with game.lock:
        _check_turn(game, request.turn)
        spot = game.pause.at
    if not isinstance(spot, Spot):
        raise InputError("the hand is over, so there is nothing to decide")

    def work(_job: Job) -> AdviceView:
        return advice_view(spot, advise(spot, budget=_ADVICE_SECONDS, threads=state.threads, db=state.db))

    return state.jobs.start("advice", "Advice at the table", work, _AdviceAsked(game=id, turn=request.turn))


@router.get("/games/{id}/hands", response_class=Response, responses={200: _FILE})
def download_game(
    state: Shared, id: Name, to: Literal["pokerstars", "ohh", "phh"] = "pokerstars"
) -> Response:
    """The finished hands as a hand history, with you as the hero."""
    file = _written(state, id, _GAMES.get(state, id), to)
    headers = {"Content-Disposition": f'attachment; filename="tankfold-{file.name}"'}
    return Response(file.read_bytes(), media_type="text/plain", headers=headers)


@router.post("/games/{id}/review", status_code=202)
def review_game(state: Shared, id: Name) -> JobView:
    """Review the finished hands, as any other review."""
    game = _GAMES.get(state, id)
    from tankfold.web.reviewing import start_review

    title = f"Your {'Sit&Go' if game.sitting.rules.prizes else 'cash game'} against the bots"
    return start_review(state, title, [_written(state, id, game, "phh")])


def _check_turn(game: "Turns", turn: int) -> None:
    if turn != game.turn:
        raise HTTPException(409, "the game has moved on, perhaps in another tab, so nothing was done")


def _written(state: State, id: str, game: "Turns", to: str) -> Path:
    """`id` must be that of a game, which the server chose."""
    from tankfold.formats.writing import TARGETS, write_hands

    with game.lock:
        hands = list(game.sitting.hands)
    if not hands:
        raise InputError("no hand is finished yet; play one first")
    file = state.scratch / f"game-{id}{TARGETS[to].suffix}"
    write_hands(hands, file, to=to)
    return file
