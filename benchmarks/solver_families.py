"""Three hard families of samples, each grown until every solver times out.

- Random labels: n variables and 10n rows. A cell is 0 with chance 1/4.
- Planted rule: n variables and 20n rows with 4 zeros each on average. The rule has n/6 variables,
  and a label is flipped with chance 1/5.
- Reduced graph: Theorem 4's sample for a random graph on n vertices with mean degree 6.

There is one seeded instance of each size, timed as `solver_peers` describes. A solver leaves a
family at its first time-out. Solvers that finish must agree.
"""

from itertools import count
from pathlib import Path

import click
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter, ScalarFormatter

from benchmarks.solver_peers import SOLVERS, cell, timed
from verify.reports.plots import PALETTE


def random_labels(n, rng):
    return rng.random((10 * n, n)) >= 1 / 4, rng.random(10 * n) < 1 / 2


def planted_rule(n, rng):
    X = np.ones((20 * n, n), dtype=bool)
    X.flat[rng.integers(X.size, size=4 * len(X))] = False
    return X, X[:, : n // 6].all(axis=1) ^ (rng.random(len(X)) < 1 / 5)


def reduced_graph(n, rng):
    pairs = np.column_stack(np.triu_indices(n, 1))
    edges = rng.choice(pairs, size=3 * n, replace=False)
    X = np.vstack([~np.eye(n, dtype=bool), np.ones((len(edges), n), dtype=bool)])
    X[n + np.arange(len(edges))[:, None], edges] = False
    y = np.arange(len(X)) < n
    return X, y, np.where(y, 1, n + 1)


# Each family's generator, its first size, and the factor from one size to the next.
FAMILIES = {
    "random labels": (random_labels, 16, 1.3),
    "planted rule": (planted_rule, 24, 1.7),
    "reduced graph": (reduced_graph, 60, 1.2),
}


def grow(family, limit):
    """For each solver, the sizes that it solved and the seconds that each took."""
    generate, first, factor = FAMILIES[family]
    solved = {name: {} for name in SOLVERS}
    running = list(SOLVERS)
    for step in count():
        n = round(first * factor**step)
        arrays = generate(n, np.random.default_rng(n))
        timings = {name: timed(name, limit, *arrays) for name in running}
        cells = [cell(timings[name]) if name in timings else "" for name in SOLVERS]
        print(f"| {family} | {n} | " + " | ".join(cells) + " |", flush=True)
        running = [name for name in running if timings[name].optimum is not None]
        assert len({timings[name].optimum for name in running}) <= 1, timings
        if not running:
            break
        for name in running:
            solved[name][n] = timings[name].seconds
    return solved


def plot(results, limit, path):
    figure = Figure(figsize=(10, 3.4), layout="constrained")
    panels = figure.subplots(1, len(results), sharey=True)
    for axes, (family, solved) in zip(panels, results.items(), strict=True):
        for (name, times), colour, marker in zip(solved.items(), PALETTE, "os^", strict=False):
            axes.loglog(list(times), list(times.values()), marker=marker, color=colour, label=name)
        axes.axhline(limit, color="#888888", linestyle="--", label="time limit")
        axes.set(title=family, xlabel="variables, n")
        axes.set_xticks(sorted(set().union(*solved.values()))[::2])
        axes.xaxis.set(major_formatter=ScalarFormatter(), minor_formatter=NullFormatter())
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel("seconds to a proved optimum")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center", frameon=False)
    figure.savefig(path, dpi=120)


@click.command(help=__doc__)
@click.option(
    "--plot",
    "path",
    type=click.Path(path_type=Path),
    help="Where to save the plot. A full run's default is docs/solver-families.png.",
)
@click.option("--trial", is_flag=True, help="Half a second a solve.")
def main(path, trial):
    limit = 0.5 if trial else 10
    print("| family | n | auto, ms | RC2, ms | CP-SAT, ms |\n|---|---:|---:|---:|---:|")
    results = {family: grow(family, limit) for family in FAMILIES}
    print("\n| largest n solved | " + " | ".join(SOLVERS) + " |\n|---|---:|---:|---:|")
    for family, solved in results.items():
        reach = [str(max(times, default="none")) for times in solved.values()]
        print(f"| {family} | " + " | ".join(reach) + " |")
    if path or not trial:
        plot(results, limit, path or Path("docs/solver-families.png"))


if __name__ == "__main__":
    main()
