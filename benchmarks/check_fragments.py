"""How `check` judges short, unannotated LaTeX fragments whose truth is known.

A true step is decided if it is proved or conditional, and a false one if it is refuted or suspect.
`no-alarm` and `no-proof` fragments can only be judged wrongly. The time is wall-clock.

    python -m benchmarks.check_fragments [--misses] [--only TEXT] [FILE ...]
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path

from benchmarks.steps import FOLDER
from bounds import Step
from bounds.checking.check import check_derivations
from bounds.checking.jobs import USUAL_CARE, Care
from bounds.documents.reader import has_step, read_scanned
from bounds.documents.scanning import scan_text

_NAMES = ("excerpts", "others", "traps", "turns", "chance")
SETS = tuple(FOLDER / f"{name}.jsonl" for name in _NAMES)

_PASSED = {"proved", "conditional"}
_ALARMS = {"refuted", "undefined", "contradictory"}


def load(path: Path) -> list[dict]:
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


def judge(rows: list[dict], time_limit: float = 10, care: Care = USUAL_CARE) -> list[list[Step]]:
    """The steps on the labelled line of each fragment."""
    read = (read_scanned(scan_text(row["tex"], row["id"]), row["id"], (), None) for row in rows)
    derivations = list(filter(has_step, read))
    steps = derivations and check_derivations(derivations, time_limit=time_limit, care=care).steps
    return [[s for s in steps if (s.file, s.line) == (row["id"], row["line"])] for row in rows]


def standing(row: dict, steps: list[Step]) -> str:
    """`decided`, `wrong`, `suspected` for a correct step that is suspect, or `undecided`."""
    outcomes = {str(step.cause or step.verdict) for step in steps}
    is_passed = bool(outcomes) and outcomes <= _PASSED
    if row["truth"] in ("false", "no-proof"):
        is_flagged = outcomes & {"refuted", "suspect"}
        return "wrong" if is_passed else "decided" if is_flagged else "undecided"
    if outcomes & _ALARMS:
        return "wrong"
    return "suspected" if "suspect" in outcomes else "decided" if is_passed else "undecided"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, default=SETS, metavar="FILE")
    parser.add_argument("--only", default="", help="take the fragments whose id holds this text")
    parser.add_argument("--misses", action="store_true", help="also list the undecided ones")
    options = parser.parse_args()
    rows = [row for path in options.files for row in load(path) if options.only in row["id"]]
    start = time.perf_counter()
    results = judge(rows)
    counts: dict[str, Counter] = {}
    notes = []
    for row, steps in zip(rows, results, strict=True):
        is_trap = row["truth"] in ("no-alarm", "no-proof")
        outcome = standing(row, steps)
        counts.setdefault(row["truth"] if is_trap else row["needs"], Counter())[outcome] += 1
        is_missed = options.misses and outcome == "undecided" and not is_trap
        if outcome in ("wrong", "suspected") or is_missed:
            shown = [f"{s.cause or s.verdict}: {s.text}: {s.reason}"[:300] for s in steps]
            notes.append(f"- {row['id']} ({row['truth']}) is {outcome}. {' | '.join(shown)}")
    print("| fragments | in all | decided | wrong | correct but suspect |\n|---|--:|--:|--:|--:|")
    for kind, count in counts.items():
        cells = (kind, count.total(), count["decided"], count["wrong"], count["suspected"])
        print(f"| {' | '.join(map(str, cells))} |")
    print(f"\n{time.perf_counter() - start:.0f} s", *notes, sep="\n")


if __name__ == "__main__":
    main()
