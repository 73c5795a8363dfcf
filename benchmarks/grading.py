"""How long `noisypac grade` takes, and whether it is right, on every reduction that we have.

Each shipped reduction, and each wrong or unusual one of the tests, is graded once with the default
limits. The time is the processor time of the child process, its start included. `--trial` takes
two of each group. The exit status is 1 if a verdict is wrong.
"""

import argparse
import inspect
import os
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import verify
from reductions.problems.gadgets import GADGETS
from tests.verify.grading.submissions import UNUSUAL, WRONG_EARLY, WRONG_LATE

GROUPS = [
    ("shipped", "passed", {g.__name__: inspect.getsource(g) for g in GADGETS}),
    ("right, in an unusual style", "passed", UNUSUAL),
    ("wrong on a small instance", "failed", {k: v[0] for k, v in WRONG_EARLY.items()}),
    ("wrong on a larger or rare one", "failed", {k: v[0] for k, v in WRONG_LATE.items()}),
]


def timed_grade(text):
    with TemporaryDirectory() as folder:
        path = Path(folder, "submission.py")
        path.write_text(text, encoding="utf-8")
        before = os.times()
        grade = verify.grade(path)
        after = os.times()
    return grade, sum(after[2:4]) - sum(before[2:4])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trial", action="store_true", help="grade only two of each group")
    most = 2 if parser.parse_args().trial else None
    print("| reductions | graded | right verdicts | median s | slowest s |\n|---|--:|--:|--:|--:|")
    mistakes = []
    for group, expected, texts in GROUPS:
        runs = {name: timed_grade(text) for name, text in list(texts.items())[:most]}
        wrong = [name for name, (grade, _) in runs.items() if grade.verdict != expected]
        seconds = [took for _, took in runs.values()]
        times = f"{median(seconds):.1f} | {max(seconds):.1f}"
        print(f"| {group} | {len(runs)} | {len(runs) - len(wrong)} | {times} |", flush=True)
        mistakes += wrong
    sys.exit(f"wrong verdicts: {', '.join(mistakes)}" if mistakes else 0)


if __name__ == "__main__":
    main()
