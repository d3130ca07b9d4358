"""`tankfold solve-flops`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from tankfold.cli import solve_options as shared
from tankfold.cli.options import Force, Json, Seed, Threads


@shared.with_spot
def command(
    flops: Annotated[
        str,
        Option(metavar="WHICH", help="A list like Ks7h2d,Td9d6h; a file with one a line; a number; or all."),
    ],
    path: Annotated[
        Path | None, Argument(metavar="[FILE]", help="A spot file; its board is ignored.")
    ] = None,
    *,
    flags: shared.SpotFlags,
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
    force: Force = False,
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
    spot, watch = flags.spot(path), Stopwatch()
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
