"""`tankfold rules why`."""

from typing import Annotated

from typer import Argument

from tankfold.cli.options import Json, Rules


def command(
    spot: Annotated[str, Argument(metavar="SPOT", help='Like "AhTd | stacks 8,12,10 | blinds 0.5/1".')],
    rules: Rules = None,
    as_json: Json = False,
) -> None:
    """The whole proof of one decision, and for a fold the rules that came closest."""
    from tankfold.base.amounts import to_units
    from tankfold.bots.expert import load
    from tankfold.cli.output import out, print_json, printable
    from tankfold.expert.strategy import load_strategy
    from tankfold.game.spot import Spot
    from tankfold.study.wording import action_text

    now = Spot.parse(spot)
    verdict = (load(rules) or load_strategy()).decide(now)
    action, proof, misses = verdict.action, list(verdict.proof()), list(map(list, verdict.near_misses()))
    if as_json:
        print_json(
            {
                "action": action and action.kind,
                "to": action and to_units(action.to, now.scale),
                "proof": [step.document() for step in proof],
                "closest": [[step.document() for step in steps] for steps in misses],
            }
        )
        return
    lines = [f"{action_text(now, action).capitalize() if action else 'No advice'}.", ""]
    lines += list(map(str, proof)) or ["No rule holds."]
    if misses:
        lines += ["", "The closest rules:", *(str(step) for steps in misses for step in steps)]
    out.print(printable("\n".join(lines)), soft_wrap=True)
