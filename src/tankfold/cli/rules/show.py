"""`tankfold rules show`."""

import sys
from typing import Annotated

from typer import Argument

from tankfold.cli.options import Json


def command(
    name: Annotated[str, Argument(metavar="NAME", help="always-fold, basic, sit-and-go, or a part of one.")],
    as_json: Json = False,
) -> None:
    """Print a shipped strategy, to read or to start your own from."""
    from tankfold.cli.output import print_json
    from tankfold.expert.source import find

    text = find(name, None).read_text(encoding="utf-8")
    if as_json:
        print_json({"text": text})
    else:
        sys.stdout.write(text)
