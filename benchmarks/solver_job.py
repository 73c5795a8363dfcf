"""One measurement for `solver_release`, in a process of its own.

It takes a job as JSON and prints the figures as JSON. A job has either a `limit` by the clock, or a
`processor_limit` and then one core. Solving uses only names that the first release has, so the
same file runs on either checkout.
"""

import gzip
import json
import os
import signal
import sys
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from reductions import Sample, certify, minimize, native
from reductions.tables.table import Options, read_table


def processor_time():
    """That of this process and of the SAT solvers that it has ended."""
    return process_time() + sum(os.times()[2:4])


def stop_after(seconds):
    """Press Ctrl-C after so much processor time, or never if it is 0."""
    deadline = process_time() + seconds

    def look(*_):
        if process_time() > deadline:
            stop_after(0)
            raise KeyboardInterrupt

    # A timer of processor time would make Linux round `process_time` to its ticks.
    signal.signal(signal.SIGALRM, look)
    signal.setitimer(signal.ITIMER_REAL, seconds, 0.1)


def table_of(path, options):
    """The first release cannot read a packed file."""
    with TemporaryDirectory() as folder:
        plain = Path(folder, path.name.removesuffix(".gz"))
        plain.write_bytes((gzip.decompress if path.suffix == ".gz" else bytes)(path.read_bytes()))
        return read_table(plain, Options(**options))


def cover_sample(path):
    """Theorem 4's sample for a graph in a DIMACS or PACE file."""
    lines = (line.removeprefix("e").split() for line in Path(path).read_text().splitlines())
    edges = {frozenset(int(end) - 1 for end in line) for line in lines if "".join(line).isdigit()}
    edges = sorted(map(sorted, edges - {frozenset()}))
    n = 1 + max(map(max, edges))
    zeros = [[vertex] for vertex in range(n)] + edges
    return Sample.from_zeros(n, zeros, [1] * n + [0] * len(edges), [1] * n + [n + 1] * len(edges))


def solve(sample, job):
    """The result, and its figures. `history` has the count and the bound whenever they change."""
    history = []
    stop_after(job.get("processor_limit", 0))
    wall, processor = perf_counter(), processor_time()

    def note(best):
        moment = perf_counter() - wall if "limit" in job else processor_time() - processor
        history.append((moment, best.disagreements, best.lower_bound))

    best = minimize(
        replace(sample),  # without what earlier solves have cached
        time_limit=job.get("limit"),
        max_size=job.get("max_size"),
        progress=note if job.get("history") else None,
    )
    times = {"wall": perf_counter() - wall, "processor": processor_time() - processor}
    stop_after(0)
    found = {"count": best.disagreements, "bound": best.lower_bound, "proved": best.optimal}
    return best, times | found | {"history": history}


def certificate(table, best, job):
    """The processor time to write a tree certificate and to check it, as far as either gets."""
    from reductions.certificates.growing import grow_tree
    from reductions.certificates.writing import NoCertificate, write_certificate

    size, limit, figures = job.get("max_size"), job["processor_limit"], {}
    with TemporaryDirectory() as name:
        folder = Path(name)
        try:
            stop_after(limit)
            started = process_time()
            write_certificate(folder, table, best, size, seconds=1e6, proof="tree")
            figures["writing"] = figures["growing"] = process_time() - started
            figures["bytes"] = (folder / "proof.tree").stat().st_size
            if figures["writing"] < 1:  # Here the sample's file may be most of it.
                started = process_time()
                grow_tree(table.sample, best.disagreements, size, best.engine, lambda: None)
                figures["growing"] = process_time() - started
            stop_after(limit)
            started = process_time()
            checked = certify(folder)
            assert checked.lower_bound == best.disagreements, checked.reason
            figures["checking"] = process_time() - started
        except (NoCertificate, KeyboardInterrupt):
            pass
        stop_after(0)
    return figures


def measure(job):
    """A quick solve is repeated, up to 25 times and for half a second, and the median counts."""
    assert native.kernel is not None, "the C kernel is not built"
    if "processor_limit" in job:
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    table = table_of(Path(job["file"]), job["options"]) if "options" in job else None
    sample = table.sample if table else cover_sample(job["file"])
    runs = []
    while len(runs) < 25 and sum(run["processor"] for run in runs) < 0.5:
        best, figures = solve(sample, job)
        runs.append(figures)
    figures |= {key: median(run[key] for run in runs) for key in ("wall", "processor")}
    return figures | (certificate(table, best, job) if job.get("tree") and best.optimal else {})


if __name__ == "__main__":
    print(json.dumps(measure(json.loads(sys.argv[1]))))
