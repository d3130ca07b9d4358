"""What this installation has."""

from importlib.metadata import version

from pydantic import BaseModel, Field

from tankfold.base.clock import PAUSES
from tankfold.base.extras import installed
from tankfold.web.bodies import new_router

router = new_router("status")


class Status(BaseModel):
    version: str
    extras: list[str]
    compiling: bool = Field(description="Whether code is being compiled, as it is on first use")


@router.get("/status")
def get_status() -> Status:
    return Status(version=version("tankfold"), extras=installed(), compiling=PAUSES.current > 1)
