"""What this installation has."""

from importlib.metadata import version

from pydantic import BaseModel, Field

from tankfold.base.clock import PAUSES
from tankfold.base.extras import installed
from tankfold.web.bodies import new_router

router = new_router("status")

_VERSION = version("tankfold")  # read from disk, and every open page polls this route


class Status(BaseModel):
    version: str
    extras: list[str]
    compiling: bool = Field(description="Whether code is being compiled, as it is on first use")


@router.get("/status")
def get_status() -> Status:
    return Status(version=_VERSION, extras=installed(), compiling=PAUSES.current > 1)
