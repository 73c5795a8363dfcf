"""Start-up of `noisypac solve`, and its time and memory on large 0/1 tables.

All times are processor time, which other work on the machine changes least.

Start-up: the whole command on examples/loans.csv, alternating with
`python -c "import click, rich.console"`. Each figure is the median of the runs.

Large tables: 100 random 0/1 columns and a label that is a rule of three of them, with 5% of labels
flipped, at two heights. The whole `solve` command, which is nearly all reading,
stands beside one pass of the standard library's `csv.reader` that keeps nothing. Memory is the
command's peak resident size. A table with padded cells cannot take the reader's shortcut for
one-character cells.
"""

import argparse
import json
import os
import random
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

COLUMNS = 100
LOANS = Path(__file__).parent.parent / "examples" / "loans.csv"
NOISYPAC = str(Path(sys.executable).with_name("noisypac"))

CSV_PASS = (
    "import csv, sys, time\nt = time.process_time()\n"
    "for _ in csv.reader(open(sys.argv[1])): pass\nprint(time.process_time() - t)"
)


def run(*command: str) -> tuple[float, float, str]:
    """The seconds, the peak memory in MB, and the output."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return usage.ru_utime + usage.ru_stime, megabytes, output


def start_up(runs: int) -> None:
    """Print the start-up table."""
    solve = (NOISYPAC, "solve", str(LOANS), "--label=repaid", "--ignore=id")
    commands = {
        "`import click, rich.console`": (sys.executable, "-c", "import click, rich.console"),
        "`solve`": solve,
        "`solve --json`": (*solve, "--json"),
    }
    rounds = [[run(*command)[0] for command in commands.values()] for _ in range(runs)]
    medians = [median(times) for times in zip(*rounds, strict=True)]
    print("| command | ms | ratio |\n|---|---:|---:|")
    for name, seconds in zip(commands, medians, strict=True):
        print(f"| {name} | {1000 * seconds:.0f} | {seconds / medians[0]:.2f} |")


def write_table(path: Path, rows: int, separator: str) -> None:
    """The same rows on every run."""
    rng = random.Random(0)
    with path.open("w") as file:
        print(*(f"x{j}" for j in range(COLUMNS)), "label", sep=separator, file=file)
        for _ in range(rows):
            cells = format(rng.getrandbits(COLUMNS), f"0{COLUMNS}b")
            label = cells.startswith("111") != (rng.random() < 0.05)
            print(separator.join(cells), int(label), sep=separator, file=file)


def large_tables(rows: int) -> None:
    """Print the table of times and memory."""
    print("| cells | rows | `solve`, s | `csv` pass, s | ratio | peak MB |")
    print("|---|---:|---:|---:|---:|---:|")
    with TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for name, separator in (("`0,1`", ","), ("`0, 1`", ", ")):
            for height in (rows // 10, rows):
                write_table(path, height, separator)
                bare = float(run(sys.executable, "-c", CSV_PASS, str(path))[2])
                seconds, megabytes, output = run(NOISYPAC, "solve", str(path), "--json")
                if json.loads(output)["rule"] != ["x0", "x1", "x2"]:
                    raise SystemExit("the planted rule was not found")
                times = f"{seconds:.2f} | {bare:.2f} | {seconds / bare:.1f}"
                print(f"| {name} | {height:,} | {times} | {megabytes:.0f} |")


def main() -> None:
    """Run both parts."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a short trial run")
    quick = parser.parse_args().quick
    start_up(runs=5 if quick else 31)
    print()
    large_tables(rows=50_000 if quick else 1_000_000)


if __name__ == "__main__":
    main()
