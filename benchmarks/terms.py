"""The search for an "or" of conjunctions, on tables whose best rules are known.

A time is the least processor time of three searches, without reading the table. Where no optimum is
known, there is one search, of the default length.
"""

import argparse
import json
from pathlib import Path
from statistics import median
from time import process_time

from reductions.rules.solution import Request, solve
from reductions.tables.options import Options
from reductions.tables.table import read_table

DATA = Path(__file__).resolve().parents[2] / "shared" / "data" / "tables"


def main() -> None:
    """Print a row for each shape of rule, and one for each instance with no known optimum."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA, help="the folder with terms.jsonl")
    parser.add_argument("--quick", action="store_true", help="only the known optima")
    arguments = parser.parse_args()
    times: dict[tuple[int, int], list[float]] = {}
    open_ones = []
    for known in map(json.loads, (arguments.data / "terms.jsonl").read_text().splitlines()):
        if arguments.quick and not known["proved"]:
            continue
        options = Options(label="first", positive=known["positive"])
        table = read_table(arguments.data / known["file"], options)
        terms, size = known["terms"], known["max_size"]
        runs = []
        for _ in range(3 if known["proved"] else 1):
            started = process_time()
            best, _ = solve(table, Request(terms=terms, max_size=size))
            runs.append(process_time() - started)
        if not known["proved"]:
            counts = f"{known['best']} | {best.disagreements} | {best.lower_bound}"
            open_ones.append(f"| {known['file']} | {terms} | {size} | {counts} | {runs[0]:.1f} |")
        elif best.optimal and best.disagreements == known["best"]:
            times.setdefault((terms, size), []).append(1000 * min(runs))
        else:
            raise SystemExit(f"{known} was not reproduced")
    print("| terms | size | optima proved | median ms | most ms |\n|--:|--:|--:|--:|--:|")
    for (terms, size), its in times.items():
        print(f"| {terms} | {size} | {len(its)} | {median(its):.0f} | {max(its):.0f} |")
    if open_ones:
        print("\n| table | terms | size | best known | found | lower bound | s |")
        print("|---|--:|--:|--:|--:|--:|--:|", *open_ones, sep="\n")


if __name__ == "__main__":
    main()
