"""How the time and memory of `noisypac check` grow with the length of a derivation.

Each derivation is made of true steps, no two alike: algebra, then 1 - x <= exp(-x), then a
weaker constant, over and over. The command runs as a user runs it, start-up included. Memory is the
peak, sampled every 50 ms, of the resident sizes of the command and its workers added together.

    python -m benchmarks.check_scaling [--steps 6 30]
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

HEAD = "real eps\nint N, m\nassume 0 < eps < 1, N >= 1, m >= 1\n"


def derivation(steps: int) -> str:
    lines = []
    for k in range(2, steps // 3 + 3):
        lines += [
            f"show N*(({k} - eps)/{k})^m = N*(1 - eps/{k})^m",
            f"  <= N*exp(-m*eps/{k})",
            f"  <= N*exp(-m*eps^2/{k + 1})",
        ]
    return HEAD + "\n".join(lines[:steps])


def measure(steps: int, folder: Path) -> tuple[int, float, float]:
    """The steps proved, the seconds, and the peak memory in MB."""
    source, answer = folder / "chain.pac", folder / "answer.json"
    source.write_text(derivation(steps))
    command = [sys.executable, "-m", "verify", "check", "--json", str(source)]
    start, peak = time.perf_counter(), 0
    with answer.open("w") as output, subprocess.Popen(command, stdout=output) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                root = psutil.Process(process.pid)
                family = [root, *root.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.05)
    seconds = time.perf_counter() - start
    verdicts = [step["verdict"] for step in json.loads(answer.read_text())["steps"]]
    return verdicts.count("proved"), seconds, peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, nargs="+", default=[30, 300])
    lengths = parser.parse_args().steps
    with tempfile.TemporaryDirectory() as folder:
        results = [measure(steps, Path(folder)) for steps in lengths]
    print("| steps | proved | seconds | times the shortest | peak MB |")
    print("|--:|--:|--:|--:|--:|")
    for steps, (proved, seconds, peak) in zip(lengths, results, strict=True):
        print(
            f"| {steps} | {proved} | {seconds:.1f} | {seconds / results[0][1]:.1f} | {peak:.0f} |"
        )


if __name__ == "__main__":
    main()
