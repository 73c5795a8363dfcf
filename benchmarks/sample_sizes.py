"""How tight the recommended size is, and how many textbook sizes `suffices` decides.

The exit status is 1 if a verdict is wrong. `--trial` takes the first formula of each group, and one
point of the grid.
"""

import argparse
import sys
import time
from fractions import Fraction
from itertools import product
from statistics import median

from benchmarks.textbook_sizes import GROUPS
from bounds import sample_sizes, suffices

GRID = {
    "eps": ("0.01", "0.03", "0.1"),
    "delta": ("0.1", "0.01", "1e-6"),
    "eta": ("0", "1e-4", "0.02", "0.2", "0.4"),
    "rules": ("1000", str(2**20)),
}


def floors(most):
    ratios = []
    for values in list(product(*GRID.values()))[:most]:
        start = time.process_time()
        sizes = sample_sizes(**dict(zip(GRID, map(Fraction, values), strict=True)))
        ratios.append((float(sizes.times_best_floor), time.process_time() - start, values))
    ratio, _, values = max(ratios)
    place = ", ".join(f"{name} = {value}" for name, value in zip(GRID, values, strict=True))
    print(f"{len(ratios)} settings: {min(ratios)[0]:.2f} to {ratio:.2f} times the floor ({place})")
    seconds = [took for _, took, _ in ratios]
    print(f"processor seconds: median {median(seconds):.1f}, most {max(seconds):.1f}\n")


def formulas(most):
    print("| formulas | decided | wrong | median s | slowest s |\n|---|--:|--:|--:|--:|")
    left, wrong = [], []
    for group, cases in GROUPS.items():
        seconds, before = [], (len(left), len(wrong))
        for case in cases[:most]:
            start = time.monotonic()
            verdict = suffices(case.formula, assume=case.assume, let=case.let).verdict
            seconds.append(time.monotonic() - start)
            if verdict != ("proved" if case.enough else "refuted"):
                (left if verdict == "undecided" else wrong).append(case.formula)
        decided = f"{len(seconds) - len(left) + before[0]} of {len(seconds)}"
        times = f"{median(seconds):.1f} | {max(seconds):.1f}"
        print(f"| {group} | {decided} | {len(wrong) - before[1]} | {times} |", flush=True)
    for word, found in (("undecided", left), ("WRONG", wrong)):
        for formula in found:
            print(f"{word}: {formula}")
    return wrong


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trial", action="store_true", help="run a few cases only")
    most = 1 if parser.parse_args().trial else None
    floors(most)
    return 1 if formulas(most) else 0


if __name__ == "__main__":
    sys.exit(main())
