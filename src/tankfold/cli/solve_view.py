"""A postflop solution as a whole, and the size of one to come."""

from tankfold.base.amounts import show_chips
from tankfold.base.memory import free_bytes, show_bytes
from tankfold.base.plural import counted
from tankfold.bots import words
from tankfold.cli.output import out, print_json, printable
from tankfold.solve.postflop.document import Document, parse_spec
from tankfold.solve.postflop.estimate import estimate
from tankfold.solve.postflop.report import estimate_report
from tankfold.solve.postflop.solution import Solution
from tankfold.solve.postflop.spec import PLAYERS, STREETS, Size, Sizing, Spec


def show(solution: Solution, seconds: float) -> None:
    spec = show_spot(solution.spot)
    oop, ip = (words.amount(ev, spec.pot_worth / 10) for ev in solution.ev)
    out.print(f"\nEV: OOP {oop}, IP {ip}", style="bold")
    out.print(
        f"Exploitable for {solution.exploitability:.2g}% of the pot after "
        f"{counted(solution.iterations, 'iteration')} ({seconds:.1f} s, {show_bytes(solution.nbytes)})."
    )


def show_estimate(spot: Document, *, as_json: bool) -> None:
    size, free = estimate(parse_spec(spot)), free_bytes()
    if as_json:
        print_json(estimate_report(size, free))
        return
    show_spot(spot)
    oop, ip = size.combos
    out.print(f"\n{oop:,} v {ip:,} combos, and {sum(size.decision_nodes):,} decisions for each run-out.")
    whole, half = (show_bytes(size.memory[bits]) for bits in (32, 16))
    out.print(f"It needs about {whole}, or {half} with --bits 16; {show_bytes(free)} is free.")


def show_spot(spot: Document, board: str | None = None) -> Spec:
    """With the tree, since any part of it may have been left to the defaults."""
    spec = parse_spec(spot)
    terms = [str(spec.board) if board is None else board]
    terms += [f"pot {show_chips(spec.pot, spec.scale)}", f"{show_chips(spec.stack, spec.scale)} behind"]
    if spec.rake:
        cap = "" if spec.rake_cap is None else f" up to {float(spec.rake_cap) / spec.scale:g}"
        terms.append(f"rake {float(spec.rake):g}%{cap}")
    if spec.locks:
        terms.append(counted(len(spec.locks), "lock"))
    name = f"{spot['name']}: " if spot.get("name") else ""
    out.print(printable(name + ", ".join(terms)), style="bold")
    for street in range(spec.street, len(STREETS)):
        texts = [_sizing(sizing, spec, street) for sizing in spec.sizings[street]]
        named = [f"{player} {text}" for player, text in zip(PLAYERS, texts, strict=True)]
        for text in texts[:1] if texts[0] == texts[1] else named:
            out.print(f"  {STREETS[street]:6}{text}")
    return spec


def _sizing(sizing: Sizing, spec: Spec, street: int) -> str:
    kinds = {"bets": sizing.bets, "raises": sizing.raises if sizing.max_raises != 0 else ()}
    if sizing.donks is not None and street > spec.street:
        kinds["donk bets"] = sizing.donks
    parts = [
        f"{kind} {', '.join(_size(size, spec.scale) for size in sizes)}" if sizes else f"no {kind}"
        for kind, sizes in kinds.items()
    ]
    if sizing.raises and sizing.max_raises:
        parts[1] += f" (at most {sizing.max_raises})"
    return "; ".join(parts)


def _size(size: Size, scale: int) -> str:
    if size.kind == "chips":
        return f"{float(size.amount) / scale:g} chips"
    return (
        "all-in" if size.kind == "all-in" else f"{float(size.amount):g}{'x' if size.kind == 'times' else '%'}"
    )
