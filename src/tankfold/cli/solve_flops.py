"""`tankfold solve-flops`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from tankfold.cli import solve_options as shared
from tankfold.cli.options import Json, Seed, Threads


def command(
    flops: Annotated[
        str,
        Option(metavar="WHICH", help="A list like Ks7h2d,Td9d6h; a file with one a line; a number; or all."),
    ],
    path: Annotated[Path | None, Argument(metavar="FILE", help="A spot file; its board is ignored.")] = None,
    oop: shared.Oop = None,
    ip: shared.Ip = None,
    pot: shared.Pot = None,
    stack: shared.Stack = None,
    bets: shared.Bets = None,
    raises: shared.Raises = None,
    donks: shared.Donks = None,
    max_raises: shared.MaxRaises = None,
    add_allin: shared.AddAllIn = None,
    force_allin: shared.ForceAllIn = None,
    rake: shared.Rake = None,
    rake_cap: shared.RakeCap = None,
    target: shared.Target = 0.3,
    max_iterations: shared.MaxIterations = 10_000,
    bits: shared.Bits = None,
    memory: shared.Memory = None,
    line: Annotated[
        str, Option("--line", metavar="LINE", help="Report the decision after these actions, like check.")
    ] = "",
    workers: Annotated[
        int | None, Option(min=1, metavar="N", help="Solve up to this many flops at once, a process each.")
    ] = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write a row for each flop.")] = None,
    force: shared.Force = False,
    as_json: Json = False,
    seed: Seed = None,
    threads: Threads = None,
) -> None:
    """Solve one spot on many flops, and compare them.

    Ctrl-C reports the flops that are finished.
    """
    from tankfold.base.clock import Stopwatch
    from tankfold.base.files import check_output
    from tankfold.cli import flops_run, flops_view
    from tankfold.cli.output import print_json, progress
    from tankfold.solve.postflop.survey import solve_flops

    if csv:
        check_output(csv, force=force, inputs=filter(None, (path, Path(flops))))
    sizes = {"bet_pct": bets, "raise_pct": raises, "donk_pct": donks, "max_raises": max_raises}
    fields = {"oop_range": oop, "ip_range": ip, "pot": pot, "stack": stack, "rake_pct": rake}
    fields |= {"rake_cap": rake_cap, "add_allin_pct": add_allin, "force_allin_pct": force_allin}
    spot, watch = shared.spot_from(path, sizes, **fields), Stopwatch()
    with flops_run.pool(workers, threads) as executor, progress("Flops") as report:
        coming = solve_flops(
            spot,
            flops=flops_run.parse_flops(flops),
            line=line,
            seed=seed or 0,
            executor=executor,
            target=target,
            max_iterations=max_iterations,
            bits=32 if bits is None else bits,
            memory=shared.parse_memory(memory),
            threads=None if executor else threads,
            progress=report,
        )
        results, status = flops_run.collect(coming, target)
    if csv:
        flops_view.write(csv, spot, line, results)
    if as_json:
        print_json(flops_view.document(results) | {"complete": not status, "seconds": watch.seconds})
    else:
        flops_view.show(spot, line, results)
    if status:
        raise Exit(status)
