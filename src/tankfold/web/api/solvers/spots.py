"""A spot file's fields as a request body. They are only bounded here: the solver's own reader judges them."""

from typing import Annotated, Any

from pydantic import ConfigDict, Field

from tankfold.web.bodies import Body, Name, Text

Amount = Annotated[float, Field(ge=0, le=1e15)] | Name
Amounts = Annotated[list[Amount], Field(max_length=1000)] | Text
_Sizes = Annotated[list[Amount], Field(max_length=50)] | Amount
_Words = Text | Annotated[list[Name], Field(max_length=1326)]

_EXAMPLE: dict[str, Any] = {
    "oop_range": "QQ+,AK,76s",
    "ip_range": "JJ-99,AQs,KQs",
    "board": "Ks7h2d9c3s",
    "pot": 100,
    "stack": 400,
}


class PlayerSizes(Body):
    bet_pct: _Sizes | None = None
    raise_pct: _Sizes | None = None
    donk_pct: _Sizes | None = None
    max_raises: Amount | None = None


class StreetSizes(PlayerSizes):
    oop: PlayerSizes | None = None
    ip: PlayerSizes | None = None


class TreeSizes(Body):
    flop: StreetSizes | None = None
    turn: StreetSizes | None = None
    river: StreetSizes | None = None


class NodeLock(Body):
    line: _Words | None = Field(default=None, description="Like `check, check, *, bet 25`; * is every card")
    strategy: Annotated[dict[Name, _Words | None], Field(max_length=100)] | None = Field(
        default=None, description="A range for each action. A hand's weight is how often it takes it"
    )
    rest: Name | None = Field(default=None, description="The action that takes what is left")


class SpotFile(Body):
    version: Annotated[int, Field(ge=0, le=1000)] | Name | None = None
    name: Text | None = None
    comment: Text | Annotated[list[Text], Field(max_length=1000)] | None = None
    oop_range: _Words
    ip_range: _Words
    board: _Words
    pot: Amount
    stack: Amount
    tree: TreeSizes | None = None
    add_allin_pct: Amount | None = None
    force_allin_pct: Amount | None = None
    rake_pct: Amount | None = None
    rake_cap: Amount | None = None
    locks: Annotated[list[NodeLock], Field(max_length=1000)] | None = None

    def document(self) -> dict[str, Any]:
        return self.model_dump(include=set(SpotFile.model_fields), exclude_none=True)


class PostflopRequest(SpotFile):
    """A spot file's fields, and how far to solve it."""

    model_config = ConfigDict(json_schema_extra={"examples": [_EXAMPLE]})

    target: Amount = Field(default=0.3, description="Stop at this exploitability, in percent of the pot")
    max_iterations: int = Field(default=10_000, ge=1, le=100_000)
    bits: int = Field(default=32, ge=16, le=32, description="32, or 16 for about half the memory")
