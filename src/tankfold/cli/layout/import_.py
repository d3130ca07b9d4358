"""`tankfold layout import`."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tankfold.base.errors import InputError
from tankfold.cli.layout.shared import Window, describe, require_vision, show
from tankfold.cli.options import Force, Json


def command(
    file: Annotated[Path, Argument(metavar="MAP", help="An OpenHoldem table map (.tm).")],
    name: Annotated[
        str | None, Option("--name", metavar="NAME", help="The layout's name, or a .toml file.")
    ] = None,
    hero_chair: Annotated[
        int | None, Option(metavar="N", help="The map's chair of the hero. By default the bottom one.")
    ] = None,
    image: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A screenshot to learn to find the window from.")
    ] = None,
    window: Window = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Turn an OpenHoldem table map into a layout."""
    require_vision()
    from tankfold.base.files import check_output, write_text
    from tankfold.cli.output import out, print_json, printable
    from tankfold.vision import creating, drafts, drawing, layout_file, tablemap
    from tankfold.vision.tablemap_import import Conversion

    if window and not image:
        raise InputError("--window needs --image")
    table_map = tablemap.read(file)
    name = name or re.sub(r"\W+", "-", file.stem).strip("-").lower()[:64]
    path = drafts.target(name, force=force)
    made = Conversion(table_map, path.with_suffix(".cards.png"), hero_chair)
    if image:
        creating.add_probes(made.draft, image, creating.parse_box(window, "--window") if window else None)
    if made.strip is not None:
        check_output(made.strip_file, force=force)
        drawing.save(made.strip_file, made.strip)
    write_text(path, made.draft.text())
    layout = layout_file.load(path)
    if as_json:
        print_json(describe(layout) | {"hero_chair": made.hero_chair})
        return
    show(layout)
    advice = f"The hero is in the map's chair {made.hero_chair}. Try: tankfold scan IMAGE --layout {name}"
    out.print(printable(advice), soft_wrap=True)
