"""`tankfold mine ranges`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from tankfold.base.errors import InputError
from tankfold.cli.options import (
    Actions,
    Ante,
    BigBlindAnte,
    Db,
    Force,
    Json,
    MaybeBlinds,
    MaybeBoard,
    MaybeStacks,
    Seed,
)

if TYPE_CHECKING:
    from tankfold.learn.ranges.model import RangeModel


def command(
    train: Annotated[
        list[Path] | None, Option(metavar="PATH", help="Hands to learn from; by default the store's.")
    ] = None,
    test: Annotated[list[Path] | None, Option(metavar="PATH", help="Other hands, to score on.")] = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Write the trained model.")] = None,
    force: Force = False,
    model: Annotated[Path | None, Option(metavar="FILE", help="A saved model, in place of training.")] = None,
    stacks: MaybeStacks = None,
    blinds: MaybeBlinds = None,
    ante: Ante = None,
    big_blind_ante: BigBlindAnte = None,
    limit: Annotated[str | None, Option(metavar="KIND", help="no-limit, pot-limit or fixed-limit.")] = None,
    actions: Actions = None,
    board: MaybeBoard = None,
    dead: Annotated[
        str | None, Option(metavar="CARDS", help="Cards that nobody else holds: your own.")
    ] = None,
    seat: Annotated[
        str | None, Option(metavar="WHO", help="Whose cards, like BTN; by default of all who are still in.")
    ] = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Draw the grids: .png, .svg or .pdf.")] = None,
    as_json: Json = False,
    seed: Seed = None,
    db: Db = None,
) -> None:
    """Learn to read opponents' cards, score that, and read a typed hand.

    Type the hand with --stacks, --blinds, --actions and --board, as for advise.
    """
    from tankfold.base.clock import Stopwatch
    from tankfold.base.files import check_output
    from tankfold.cli.hands import hands_of
    from tankfold.cli.mine import ranges_view
    from tankfold.cli.output import print_json, warn
    from tankfold.cli.plots import check_plot
    from tankfold.learn.ranges.files import load_model, save_model
    from tankfold.learn.ranges.reading import TypedHand
    from tankfold.learn.ranges.scoring import score

    fields = {
        "stacks": stacks,
        "blinds": blinds,
        "ante": ante,
        "big-blind-ante": big_blind_ante,
        "limit": limit,
    }
    is_typed = any(value is not None for value in (*fields.values(), actions, board, dead, seat, plot))
    if model and (train or save):
        raise InputError("--model takes the place of training, so it goes without --train and --save")
    if not (test or save or is_typed or model):
        raise InputError("say what to do with the model: --test PATH, --save FILE, or a hand's --actions")
    typed = TypedHand.parse(fields, actions or "", board or "", dead or "", seat) if is_typed else None
    sources = [*(train or ()), *(test or ()), *filter(None, [model])]
    if save:
        check_output(save, force=force, inputs=sources)
    check_plot(plot, [*sources, *filter(None, [save])])
    watch, unseen = Stopwatch(), hands_of(test, db, "Scoring") if test else None
    trained = load_model(model) if model else _trained(train, db, seed or 0)
    if save:
        save_model(trained, save)
        warn(f"Wrote {save}.")
    result = score(trained, unseen) if unseen else None
    readings = typed.read(trained) if typed else []
    if typed and plot:
        ranges_view.plot(typed, readings, plot)
        warn(f"Wrote {plot}.")
    if as_json:
        for caveat in ranges_view.caveats(trained, result, readings):
            warn(caveat)
        print_json(ranges_view.document(trained, result, readings) | {"seconds": watch.seconds})
    else:
        ranges_view.show(trained, result, typed, readings)


def _trained(paths: list[Path] | None, db: str | None, seed: int) -> "RangeModel":
    from tankfold.cli.hands import hands_of
    from tankfold.cli.output import progress
    from tankfold.learn.ranges.training import sample, train

    hands = sample(hands_of(paths, db, "Reading"), seed)
    with progress("Training") as report:
        return train(hands, seed=seed, progress=report)
