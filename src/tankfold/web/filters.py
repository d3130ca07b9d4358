"""The store's filters, as fields of a query or a body."""

from dataclasses import fields

from pydantic import Field

from tankfold.store.filters import Filter
from tankfold.web.bodies import Body, Name


class Filters(Body):
    site: Name | None = Field(default=None, examples=["pokerstars"])
    game: Name | None = Field(default=None, examples=["cash", "tournament"])
    stakes: Name | None = Field(default=None, examples=["0.05/0.10", "11"])
    position: Name | None = Field(default=None, examples=["BTN,CO"])
    players: Name | None = Field(default=None, examples=["2-3", "7+"])
    depth: Name | None = Field(default=None, examples=["0-20", "80+"])
    since: Name | None = Field(default=None, examples=["2024-03"])
    until: Name | None = Field(default=None, examples=["2030"])

    @property
    def where(self) -> Filter:
        return Filter(**{field.name: getattr(self, field.name) for field in fields(Filter)})
