"""`tankfold predict`."""

import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from tankfold.base.errors import InputError
from tankfold.base.plural import counted
from tankfold.cli.options import Db, Json, PathsOrStore, Seed

if TYPE_CHECKING:
    from tankfold.learn.outcomes.matches import Match

MAX_DEALS = 10**8


def command(
    paths: PathsOrStore = None,
    opponents: Annotated[int, Option(min=1, max=9, metavar="N", help="How many go to the showdown.")] = 1,
    paper: Annotated[bool, Option("--paper", help="Also show the figures of the paper's formulas.")] = False,
    cards: Annotated[
        str | None, Option("--cards", metavar="CARDS", help="Answer once: your two cards, then the board.")
    ] = None,
    pot: Annotated[
        str | None, Option(metavar="A", help="With --cards: the pot, with the bet to call.")
    ] = None,
    to_call: Annotated[str | None, Option(metavar="A", help="With --pot: what a call costs.")] = None,
    put_in: Annotated[
        str | None, Option(metavar="A", help="With --pot and --paper: your chips in it.")
    ] = None,
    raise_by: Annotated[
        str | None, Option(metavar="A", help="The raise to price; by default half the pot after calling.")
    ] = None,
    learn: Annotated[bool, Option("--learn", help="Add the showdowns of the hands to the history.")] = False,
    score: Annotated[bool, Option("--score", help="Test the predictions on the hands' showdowns.")] = False,
    deals: Annotated[
        int | None, Option(min=1, max=MAX_DEALS, metavar="N", help="With --score: test on new random deals.")
    ] = None,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="With --score, draw the reliability: .png, .svg or .pdf.")
    ] = None,
    db: Db = None,
    as_json: Json = False,
    seed: Seed = None,
) -> None:
    """Predict a hand's next rank and its chance to win, round by round."""
    _check_options(
        {"--cards": cards is not None, "--learn": learn, "--score": score},
        ("PATH", paths, "--learn or --score", learn or score),
        ("--deals", deals, "--score, and no PATH", score and not paths),
        ("--plot", plot, "--score", score),
        ("--pot", pot, "--cards", cards),
        ("--to-call", to_call, "--pot", pot),
        ("--put-in", put_in, "--pot", pot),
    )
    if learn:
        _learn(paths, db, as_json)
    elif score:
        _score(paths, deals, seed, plot, db, as_json)
    elif cards is not None:
        _answer(cards, opponents, (pot, to_call, raise_by, put_in), paper, db, as_json)
    else:
        from tankfold.cli.output import print_json
        from tankfold.cli.predict_dialogue import Dialogue

        dialogue = Dialogue(opponents, _amount(raise_by, "--raise-by"), paper, db)
        with redirect_stdout(sys.stderr if as_json else sys.stdout):
            dialogue.run()
        if as_json:
            print_json(dialogue.document())


def _check_options(modes: dict[str, bool], *needs: tuple[str, object, str, object]) -> None:
    if len(chosen := [name for name, is_given in modes.items() if is_given]) > 1:
        raise InputError(f"give {chosen[0]} or {chosen[1]}, not both")
    for name, value, other, is_met in needs:
        if value and not is_met:
            raise InputError(f"{name} needs {other}")


def _amount(text: str | None, flag: str) -> float | None:
    from tankfold.base.amounts import parse_amount

    return None if text is None else float(parse_amount(text, flag))


def _answer(
    text: str, opponents: int, amounts: tuple[str | None, ...], paper: bool, db: str | None, as_json: bool
) -> None:
    from tankfold.cards.card import Cards
    from tankfold.cli import predict_view
    from tankfold.cli.output import print_json
    from tankfold.learn.outcomes.forecast import forecast
    from tankfold.learn.outcomes.history import stored
    from tankfold.learn.outcomes.predictor import Predictor
    from tankfold.learn.outcomes.profits import Stakes

    pot, to_call, raise_by, put_in = map(_amount, amounts, ("--pot", "--to-call", "--raise-by", "--put-in"))
    stakes = None if pot is None else Stakes(pot, to_call or 0, raise_by, put_in or 0).checked()
    seen = forecast(Predictor(opponents, stored(db)), Cards.parse(text))
    if as_json:
        print_json(predict_view.round_document(seen, stakes, paper))
    else:
        predict_view.show_forecast(seen, paper)
        if stakes:
            predict_view.show_tree(seen, stakes, paper)


def _matches(paths: list[Path] | None, db: str | None) -> Iterator["Match"]:
    from tankfold.cli.hands import hands_of
    from tankfold.learn.outcomes.matches import matches_in

    return (match for hand in hands_of(paths, db, "Reading") for match in matches_in(hand))


def _learn(paths: list[Path] | None, db: str | None, as_json: bool) -> None:
    from tankfold.cli.output import out, print_json
    from tankfold.learn.outcomes.history import keep

    if not (matches := list(_matches(paths, db))):
        raise InputError("these hands have no showdown with known cards, so there is nothing to learn")
    added = keep(matches, db)
    if as_json:
        print_json({"added": added, "duplicates": len(matches) - added})
    else:
        out.print(
            f"Learned {counted(added, 'match', 'matches')}; the history already had {len(matches) - added:,}."
        )


def _score(
    paths: list[Path] | None,
    deals: int | None,
    seed: int | None,
    plot: Path | None,
    db: str | None,
    as_json: bool,
) -> None:
    from collections import Counter

    from tankfold.base.splitmix import run_seed
    from tankfold.cli import predict_score
    from tankfold.cli.output import print_json, warn
    from tankfold.cli.plots import check_plot
    from tankfold.learn.outcomes import history
    from tankfold.learn.outcomes.calibration import calibrate
    from tankfold.learn.outcomes.matches import simulate

    check_plot(plot, paths or ())
    if deals:
        unseen = simulate(deals, run_seed(seed))
    else:
        matches, known = {match.id: match for match in _matches(paths, db)}, history.stored_ids(db)
        unseen = Counter(match.course for match in matches.values() if match.id not in known)
        if unseen and (left_out := len(matches) - unseen.total()):
            warn(f"Left out {counted(left_out, 'match', 'matches')} that the history holds.")
    result = calibrate(history.stored(db), unseen)
    if plot:
        predict_score.plot_reliability(result, plot)
        warn(f"Wrote {plot}.")
    if as_json:
        print_json(predict_score.document(result))
    else:
        predict_score.show(result)
