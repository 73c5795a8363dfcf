"""Solving time against n, for samples that Theorem 4's reduction makes from random graphs.

Each graph has n vertices and joins each pair with probability 1/10. It is reduced to a sample, on
which `minimize` finds the least F; counting F for the product found is timed too. A row gives the
median processor time of five seeded graphs, worker processes included. n grows until a median
passes two seconds. `--plot FILE` draws the lesson's figure, and `--trial` stops early.
"""

import argparse
import os
from itertools import count
from statistics import median
from time import process_time

import networkx as nx

from reductions import minimize
from reductions.problems import VertexCover
from reductions.problems.gadgets.vertex_cover_to_minimum_disagreement import reduce
from verify.reports.plots import new_axes

DENSITY, GRAPHS, TIME_LIMIT = 0.1, 5, 12


def timed(work):
    def clock():
        return process_time() + sum(os.times()[2:4])

    start = clock()
    return work(), clock() - start


def measure(n, seed):
    """The seconds to find the best product and to check it, or None if the search ran out."""
    instance = reduce(VertexCover(nx.gnp_random_graph(n, DENSITY, seed=seed), n))
    sample = instance.sample()
    best, finding = timed(lambda: minimize(sample, time_limit=TIME_LIMIT))
    _, checking = timed(lambda: instance.disagreements(set(best.variables)))
    return (finding, checking) if best.optimal else None


def plot(rows, path):
    sizes, finding, checking = zip(*rows, strict=True)
    figure, axes = new_axes()
    axes.semilogy(sizes, finding, "o-", label="find the best product")
    axes.semilogy(sizes, checking, "s-", label="check one product")
    axes.set(xlabel="n: vertices of the graph, and variables of the sample", ylabel="seconds")
    axes.legend(frameon=False)
    figure.savefig(path, dpi=130)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plot", metavar="FILE", help="the lesson's is docs/hardness.png")
    parser.add_argument("--trial", action="store_true", help="stop at a tenth of a second")
    options = parser.parse_args()
    measure(20, 0)  # loads the engines
    print("| n | find, s | check, s |\n|--:|--:|--:|")
    rows = []
    for n in count(20, 10):
        runs = [measure(n, seed) for seed in range(GRAPHS)]
        if None in runs:
            print(f"| {n} | a search ran past {TIME_LIMIT} s | |")
            break
        finding, checking = map(median, zip(*runs, strict=True))
        rows.append((n, finding, checking))
        print(f"| {n} | {finding:.2g} | {checking:.2g} |", flush=True)
        if finding > (0.1 if options.trial else 2):
            break
    if options.plot:
        plot(rows, options.plot)


if __name__ == "__main__":
    main()
