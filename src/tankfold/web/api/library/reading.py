"""Questions about the stored hands. None of them loads Numba."""

from typing import Annotated, Self

from fastapi import Query
from pydantic import Field, model_validator

from tankfold.learn.players.stored import types_of, with_types
from tankfold.store import contents
from tankfold.store.documents import stats_document
from tankfold.store.graphs import graphs
from tankfold.store.stats import Stats, stats
from tankfold.web.api.library.models import Graph, GraphList, Library, PlayerList, Statistics
from tankfold.web.bodies import Name, new_router
from tankfold.web.filters import Filters
from tankfold.web.state import Shared

router = new_router("library")


class _Whose(Filters):
    player: Name | None = Field(default=None, examples=["Hero"])
    mine: bool = Field(default=False, description="Whoever saved each hand, under any name")

    @model_validator(mode="after")
    def _is_somebody(self) -> Self:
        if self.player is None and not self.mine:
            raise ValueError("give `player` or `mine`; /players lists everybody")
        return self


class _Breakdown(_Whose):
    by: Name = Field(default="", examples=["position", "stakes,month"])


class _Lines(_Whose):
    split: bool = Field(
        default=False, description="Add the lines with and without showdown, which takes longer"
    )


class _Search(Filters):
    search: Name = Field(default="", description="A part of the name")
    offset: int = Field(default=0, ge=0, le=10**9)
    limit: int = Field(default=50, ge=1, le=200)


@router.get("/library")
def get_library(state: Shared) -> Library:
    """What the store holds."""
    return Library.model_validate(contents.outline(state.db), from_attributes=True)


@router.get("/stats")
def get_stats(state: Shared, query: Annotated[_Breakdown, Query()]) -> Statistics:
    """A player's statistics, type, win rates and tournament results, on each site."""
    result = stats(query.player, mine=query.mine, where=query.where, by=query.by, db=state.db)
    wanted = [(one.site, one.name) for one in result.players]
    types = types_of(wanted, query.player, query.mine, query.where, state.db)
    return Statistics(**with_types(stats_document(result), types))


@router.get("/winnings")
def get_winnings(state: Shared, query: Annotated[_Lines, Query()]) -> GraphList:
    """A player's graph for each site and unit, as up to 500 exact points."""
    found = graphs(query.player, mine=query.mine, where=query.where, split=query.split, db=state.db)
    return GraphList(graphs=[Graph(**one._asdict()) for one in found])


@router.get("/players")
def list_players(state: Shared, query: Annotated[_Search, Query()]) -> PlayerList:
    """A page of everybody, from the player with the most hands."""
    page = contents.list_players(query.search, query.where, query.offset, query.limit, state.db)
    wanted = [(one.site, one.name) for one in page.players]
    types = types_of(wanted, None, False, query.where, state.db, page.ids)
    document = with_types(stats_document(Stats(hands=0, by=(), players=page.players)), types)
    return PlayerList(total=page.total, players=document["players"])
