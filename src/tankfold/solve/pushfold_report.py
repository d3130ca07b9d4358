"""A push/fold solution as JSON values, for the command line and the web app alike."""

from typing import Any

from tankfold.solve.pushfold import PushFold


def pushfold_report(solution: PushFold) -> dict[str, Any]:
    fields = ("seat", "all_in", "percent", "hands", "push_ev", "fold_ev", "reach", "forced", "fixed")
    return {
        "unit": solution.unit,
        "ev": solution.ev,
        "gap": solution.gap,
        "iterations": solution.iterations,
        "positions": solution.positions,
        "ranges": [{name: getattr(found, name) for name in fields} for found in solution.ranges],
    }
