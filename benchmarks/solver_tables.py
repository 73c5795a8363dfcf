"""`auto` against tuned RC2 and CP-SAT, on the 33 public 0/1 instances with known optima.

All three run in this one process tree, one after another, timed as `solver_peers` describes.
A time-out counts as the limit, so the speed-ups are lower bounds. Any optimum that differs from
the known one stops the run.
"""

import json
from pathlib import Path
from statistics import geometric_mean

import click
import numpy as np

from benchmarks.solver_peers import SOLVERS, cell, timed


def load(folder, known):
    path = folder / known["file"]
    layout = {"delimiter": ",", "skiprows": 1} if path.suffix == ".csv" else {}
    table = np.loadtxt(path, dtype=np.uint8, **layout)
    label = 0 if known["label"] == "first" else -1
    return np.delete(table, label, axis=1), table[:, label] == int(known["positive"])


@click.command(help=__doc__)
@click.option(
    "--data",
    type=click.Path(exists=True, path_type=Path),
    default="../shared/data/tables",
    help="The folder with optima.jsonl.",
)
@click.option("--trial", is_flag=True, help="Every fourth instance, at 1 s a solve.")
def main(data, trial):
    limit = 1 if trial else 10
    lines = (data / "optima.jsonl").read_text().splitlines()[:: 4 if trial else 1]
    print(
        "| table | positive | rows | variables | F | auto, ms | RC2, ms | CP-SAT, ms | speed-up |"
    )
    print("|---|---|" + "---:|" * 7)
    over_rc2, over_better = [], []
    for known in map(json.loads, lines):
        X, y = load(data, known)
        ours, rc2, cp_sat = timings = [timed(name, limit, X, y) for name in SOLVERS]
        assert all(timing.optimum in (None, known["optimum"]) for timing in timings), known
        over_rc2.append(rc2.seconds / ours.seconds)
        over_better.append(min(rc2.seconds, cp_sat.seconds) / ours.seconds)
        facts = [known[key] for key in ("file", "positive", "rows", "variables", "optimum")]
        cells = [*map(str, facts), *map(cell, timings), f"{over_better[-1]:,.0f}"]
        print("| " + " | ".join(cells) + " |", flush=True)
    print(f"\nGeometric mean speed-up over RC2: {geometric_mean(over_rc2):,.0f}.")
    print(
        f"Over the better peer on each instance: {geometric_mean(over_better):,.0f},"
        f" and at least {min(over_better):,.0f}."
    )


if __name__ == "__main__":
    main()
