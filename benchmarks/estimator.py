"""`RuleClassifier` beside other learners of short rules: held-out error, size and time.

Each table is a CSV file, perhaps compressed, of numbers with the label in a column `y`. Every
learner runs with its default settings in the same five stratified folds, but the tree is held to
depth 3 and FIGS to 12 splits. A size counts conditions or splits. A time is the processor time of
one fit, as a mean over the folds.
"""

import argparse
import warnings
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from time import process_time
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold
from sklearn.tree import DecisionTreeClassifier

from reductions.estimator import RuleClassifier

DATA = Path(__file__).resolve().parents[2] / "shared" / "data" / "numeric"


def rules(X: pd.DataFrame, y: Any) -> tuple[Any, int]:
    """Each learner gives its model and its size."""
    model = RuleClassifier().fit(X, y)
    return model, model.n_conditions_


def tree(X: pd.DataFrame, y: Any) -> tuple[Any, int]:
    model = DecisionTreeClassifier(max_depth=3, random_state=0).fit(X, y)
    return model, model.get_n_leaves() - 1


def ripper(X: pd.DataFrame, y: Any) -> tuple[Any, int]:
    from wittgenstein import RIPPER

    model = RIPPER(random_state=0)
    model.fit(X, y, pos_class=1)
    return model, model.ruleset_.count_conds()


def figs(X: pd.DataFrame, y: Any) -> tuple[Any, int]:
    from imodels import FIGSClassifier

    model = FIGSClassifier(max_rules=12, random_state=0).fit(X, y)
    return model, model.complexity_


LEARNERS = {"noisypac": rules, "tree": tree, "RIPPER": ripper, "FIGS": figs}


def measure(learn: Callable[..., tuple[Any, int]], table: pd.DataFrame) -> list[float]:
    """The error in per cent, the mean size, and the seconds."""
    X, y = table.drop(columns="y"), table["y"].to_numpy()
    runs = []
    for seen, unseen in StratifiedKFold(5, shuffle=True, random_state=0).split(X, y):
        started = process_time()
        model, size = learn(X.iloc[seen].reset_index(drop=True), y[seen])
        seconds = process_time() - started
        calls = np.asarray(model.predict(X.iloc[unseen].reset_index(drop=True)), int)
        runs.append((100 * np.mean(calls != y[unseen]), size, seconds))
    return [mean(column) for column in zip(*runs, strict=True)]


def large_fit() -> float:
    """The seconds for 20,000 rows by 15, with a label that no short rule fits."""
    random = np.random.default_rng(0)
    X = random.normal(size=(20_000, 15))
    y = X @ random.normal(size=15) + random.normal(size=len(X)) > 0
    started = process_time()
    RuleClassifier().fit(X, y)
    return process_time() - started


def row(name: str, results: list[list[float]]) -> str:
    cells = (f"{error:.1f} | {size:.1f} | {seconds:.2f}" for error, size, seconds in results)
    return f"| {name} | {' | '.join(cells)} |"


def main() -> None:
    """Print the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA, help="the folder of the tables")
    parser.add_argument("--learner", action="append", choices=LEARNERS, help="default: all")
    parser.add_argument("--quick", action="store_true", help="only the two smallest tables")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    names = arguments.learner or list(LEARNERS)
    paths = sorted(arguments.data.glob("*.csv*"))
    if arguments.quick:
        paths = sorted(paths, key=lambda path: path.stat().st_size)[:2]
    print("| table |", " | ".join(f"{name}, % | size | s" for name in names), "|")
    print("|---|" + "--:|" * 3 * len(names))
    results = []
    for path in paths:
        results.append([measure(LEARNERS[name], pd.read_csv(path)) for name in names])
        print(row(path.name.partition(".")[0], results[-1]), flush=True)
    print(row("mean", np.mean(results, axis=0).tolist()))
    if "noisypac" in names:
        print(f"\nA default fit of 20,000 rows by 15 takes {large_fit():.1f} s.")


if __name__ == "__main__":
    main()
