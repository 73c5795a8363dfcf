"""The solver on hard tables and graphs, against an earlier checkout, and its tree certificates.

\b
limits  the count at 2 s, the gap at 15 s, and the time to a proof
caps    size caps of 3 and 4, against the earlier checkout
easy    the 33 public 0/1 instances, against the earlier checkout
graphs  two hard covers, against the earlier checkout
trees   writing and checking certificates of format 2

Times are processor time on one core, which other work on the machine hardly changes.
A time-out counts as 60 s. Reading the table is not timed. An answer that contradicts the known
one stops the run. It needs Linux.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean, median

import click

HERE = Path(__file__).resolve().parent
LIMIT = 60
TREE_LIMIT = 30
FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)


def measure(job, checkout=HERE.parent, **more):
    command = [sys.executable, "-P", HERE / "solver_job.py", json.dumps(job | more)]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    run = json.loads(subprocess.check_output(command, env=environment))
    if job["best"] is not None:
        assert run["bound"] <= job["best"], job
        assert run["count"] >= job["best"] or job.get("open"), job
    return run


def known(folder):
    return map(json.loads, (folder / "optima.jsonl").read_text().splitlines())


def numeric_jobs(data):
    for run in known(data / "numeric"):
        yield {
            "name": run["file"].split(".")[0],
            "file": str(data / "numeric" / run["file"]),
            "options": {"label": "y"},
            "max_size": run["max_size"],
            "best": run["best"],
            "open": not run["proved_by"],
        }


def easy_jobs(data):
    for run in known(data / "tables"):
        yield {
            "name": f"{run['file'].split('.')[0]}, {run['positive']}",
            "file": str(data / "tables" / run["file"]),
            "options": {"label": run["label"], "positive": run["positive"]},
            "best": run["optimum"],
        }


def graph_jobs(data):
    for name, cover in ("vc-exact_005.gr", 129), ("frb30-15-1.mis", 420):
        yield {"name": name, "file": str(data / "graphs" / name), "best": cover}


def telco_jobs(data):
    job = {"file": str(data / "raw" / "telco.csv.gz"), "best": 1463}
    yield job | {"name": "telco", "options": {"label": "Churn", "ignore": ["customerID"]}}
    yield job | {"name": "telco with its id", "options": {"label": "Churn"}}


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells):
    print()
    row("table", "cap", *cells)
    print("|---|" + "--:|" * (1 + len(cells)))


def job_row(job, *cells):
    row(job["name"], job.get("max_size") or "none", *cells)


def seconds(value):
    return "-" if value is None else f"{value:.3g}"


def at(run, moment):
    """The count and the gap at that moment."""
    _, count, bound = max(entry for entry in run["history"] if entry[0] <= moment)
    return count, (count - bound) / max(count, 1)


def limits(jobs, by_clock):
    heading("best known", "at 2 s", "gap at 15 s", "last count", "bound", "clock s", "CPU s")
    reached, gaps = [], []
    for job in jobs:
        run = measure(job | {"limit" if by_clock else "processor_limit": LIMIT}, history=True)
        early, gap = at(run, 2)[0], at(run, 15)[1]
        times = seconds(run["wall"]), seconds(run["processor"])
        job_row(job, job["best"] or "-", early, f"{gap:.1%}", run["count"], run["bound"], *times)
        reached.append(early <= (job["best"] or run["count"]))
        gaps.append(gap)
    print(f"\n{sum(reached)} of {len(jobs)} have the best known count, or else their last, at 2 s.")
    print(f"The widest gap at 15 s is {max(gaps):.1%}.")


def compare(jobs, earlier, slower_than=0):
    """The two checkouts take turns. The mean is over the jobs that the earlier one finds slow."""
    heading("F", "earlier, s", "now, s", "speed-up")
    ratios, totals = [], [0, 0]
    for job in jobs:
        runs = [measure(job, side, processor_limit=LIMIT) for side in (earlier, HERE.parent)]
        before, now = times = [run["processor"] if run["proved"] else LIMIT for run in runs]
        shown = [seconds(run["processor"]) if run["proved"] else "time-out" for run in runs]
        job_row(job, runs[1]["count"], *shown, f"{before / now:.2f}")
        ratios += [before / now] * (before > slower_than)
        totals = list(map(sum, zip(totals, times, strict=True)))
    print(f"\nIn all {seconds(totals[0])} s earlier, and {seconds(totals[1])} s now.")
    if ratios:
        print(
            f"On the {len(ratios)} that took over {slower_than} s, the geometric mean speed-up is "
            f"{geometric_mean(ratios):.2f}, and the least is {min(ratios):.2f}."
        )


def trees(jobs):
    keys = ("processor", "growing", "writing", "checking")
    heading("search, s", "tree, s", "all files, s", "check, s", "tree, bytes")
    runs = []
    for job in jobs:
        run = measure(job, processor_limit=TREE_LIMIT, tree=True)
        run["processor"] = run["processor"] if run["proved"] else None
        job_row(job, *(seconds(run.get(key)) for key in keys), f"{run.get('bytes', 0):,}")
        runs += [run] * ("checking" in run)
    print(f"\n{len(runs)} of {len(jobs)} are written and checked, each step in {TREE_LIMIT} s.")
    if runs:
        totals = (seconds(sum(run[key] for run in runs)) for key in keys)
        print("Seconds in all: search {}, trees {}, all files {}, checks {}.".format(*totals))
        ratios = [run["growing"] / run["processor"] for run in runs]
        print(f"Tree over search: median {median(ratios):.2f}, most {max(ratios):.2f}.")
        print(f"The median tree has {median(run['bytes'] for run in runs):,.0f} bytes.")


@click.command(help=__doc__)
@click.argument("part", type=click.Choice(["limits", "caps", "easy", "graphs", "trees"]))
@click.option("--data", type=FOLDER, default="../shared/data", help="Holds numeric/ and tables/.")
@click.option("--earlier", type=FOLDER, help="The checkout to compare with, its kernel built.")
@click.option("--only", multiple=True, help="Just the tables whose names start so. Repeatable.")
@click.option("--cap", type=int, help="For `limits`: this size cap, in place of the listed ones.")
@click.option("--clock", is_flag=True, help="For `limits`: time by the clock, on all cores.")
def main(part, data, earlier, only, cap, clock):
    def chosen(jobs):
        return [job for job in jobs(data) if job["name"].startswith(only or "")]

    if earlier is None and part in ("caps", "easy", "graphs"):
        raise click.UsageError(f"{part} needs --earlier")
    if part == "limits" and cap is not None:
        jobs = [job for job in chosen(numeric_jobs) if job["max_size"] is None]
        limits([job | {"max_size": cap, "best": None} for job in jobs], clock)
    elif part == "limits":
        limits(chosen(numeric_jobs), clock)
    elif part == "caps":
        for size in 3, 4:
            compare([job for job in chosen(numeric_jobs) if job["max_size"] == size], earlier, 1)
    elif part == "trees":
        for jobs in filter(None, map(chosen, (easy_jobs, telco_jobs, numeric_jobs))):
            trees(jobs)
    else:
        compare(chosen(easy_jobs if part == "easy" else graph_jobs), earlier)


if __name__ == "__main__":
    main()
