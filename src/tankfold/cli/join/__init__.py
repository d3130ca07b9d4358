"""Play a bot at another program's table: an ACPC dealer's, or a local PokerTH game."""

from typing import Annotated

from typer import Argument

COMMANDS = ("acpc", "pokerth")

Bot = Annotated[
    str, Argument(metavar="BOT", help="A built-in bot, an advisor, file.py:function or served:ADVISOR@PORT.")
]
