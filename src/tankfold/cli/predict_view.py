"""One round of the outcome predictor, as text and as JSON."""

from rich.tree import Tree

from tankfold.base.plural import counted
from tankfold.cards.card import NAMES
from tankfold.cli.output import new_table, out
from tankfold.game.action import STREETS
from tankfold.learn.outcomes.forecast import Forecast
from tankfold.learn.outcomes.matches import RANKS
from tankfold.learn.outcomes.predictor import Prediction
from tankfold.learn.outcomes.profits import Branch, Stakes, best, branches

Document = dict[str, object]


def show_forecast(seen: Forecast, paper: bool) -> None:
    now, names = seen.prediction, [NAMES[card] for card in seen.cards]
    cards = " ".join([*names[:2], *["on"] * (now.round > 0), *names[2:]])
    out.print(f"Round {now.round} ({STREETS[now.round]}): {cards} is {_named(now.rank)}", style="bold")
    if now.following:
        _show_next(seen, paper)
    lines = [
        f"Chance to win: {now.win:.1%}, by simulated matches like this and {now.own_matches:,} of yours.",
        f"{'Exact' if seen.is_exact else 'Sampled'} equity: {seen.equity:.1%}, "
        f"against {counted(seen.opponents, 'random hand')}.",
        *[f"The paper's PWin: {seen.in_paper.win:.3f}, which is not a true probability."] * paper,
        *["The two are far apart: the rank alone misjudges these cards."] * seen.is_far_off,
    ]
    out.print(*lines, sep="\n")


def _show_next(seen: Forecast, paper: bool) -> None:
    headers = ">These cards", ">History", ">Then wins", *[">Paper: P(x|c)", ">W(x)/t"] * paper
    ours, papers = (
        {one.rank: (_percent(one.chance), _percent(one.win)) for one in prediction.following}
        for prediction in (seen.prediction, seen.in_paper)
    )
    table, unseen = new_table("Next round", *headers), ("-", "-")
    for rank in sorted({*ours, *seen.next_ranks}):
        exact = _percent(seen.next_ranks[rank]) if rank in seen.next_ranks else "-"
        table.add_row(RANKS[rank], exact, *ours.get(rank, unseen), *papers.get(rank, unseen) * paper)
    out.print(table)


def show_tree(seen: Forecast, stakes: Stakes, paper: bool) -> None:
    win, options = seen.prediction.win, _branches(seen, stakes, seen.prediction.win)
    chosen, tree = best(options), Tree(f"Pot {_chips(stakes.pot)}, {_chips(stakes.to_call)} to call")
    for one in reversed(options):
        theirs = f" (paper: {one.in_paper:+,.2f})" * paper
        node = tree.add(f"{_deed(one, stakes)}: {one.profit:+,.2f}{theirs}", style="bold" * (one is chosen))
        if one.gained:
            node.add(f"win {win:.1%}: +{_chips(one.gained)}", style="not bold")
            node.add(f"lose {1 - win:.1%}: {'-' * (one.risked > 0)}{_chips(one.risked)}", style="not bold")
    out.print(tree)
    notes = [f"Best: {_deed(chosen, stakes)}, if every opponent calls to the showdown."]
    if (other := best(_branches(seen, stakes, seen.equity))).action != chosen.action:
        notes.append(f"By the equity of these very cards, {_deed(other, stakes)} instead.")
    if paper:
        notes.append(f"The paper would {max(options, key=lambda one: one.in_paper).action}.")
    out.print(*notes, sep="\n")


def round_document(seen: Forecast, stakes: Stakes | None, paper: bool) -> Document:
    now = seen.prediction
    options = _branches(seen, stakes, now.win) if stakes else []
    document: Document = {
        "cards": str(seen.cards),
        "round": now.round,
        "rank": RANKS[now.rank],
        "opponents": seen.opponents,
        **_chances(now),
        "exact_next": {RANKS[rank]: chance for rank, chance in seen.next_ranks.items()},
        "own_matches": now.own_matches,
        "equity": seen.equity,
        "exact": seen.is_exact,
        "actions": [{name: getattr(one, name) for name in Branch._fields[:-1]} for one in options],
        "best": best(options).action if options else None,
    }
    if paper:
        document["paper"] = _chances(seen.in_paper) | {
            "profits": {one.action: one.in_paper for one in options}
        }
    return document


def _chances(prediction: Prediction) -> Document:
    following = [one._asdict() | {"rank": RANKS[one.rank]} for one in prediction.following]
    return {"win": prediction.win, "next": following}


def _branches(seen: Forecast, stakes: Stakes, win: float) -> list[Branch]:
    return branches(stakes, seen.opponents, win, seen.in_paper.win)


def _named(rank: int) -> str:
    name = RANKS[rank]
    return name if name.startswith(("high", "two", "three", "four")) else f"a {name}"


def _deed(branch: Branch, stakes: Stakes) -> str:
    amounts = {"call": f" {_chips(stakes.to_call)}", "bet": f" {_chips(stakes.raised)}"}
    return branch.action + (amounts | {"raise": f" by {_chips(stakes.raised)}"}).get(branch.action, "")


def _chips(amount: float) -> str:
    return f"{amount:,.4f}".rstrip("0").removesuffix(".")


def _percent(share: float) -> str:
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}"
