"""How many true steps are certified, what that costs beside an earlier checkout, and replay time.

Each step goes to `check` here and, with `--against`, to the same function of another checkout,
in turn, with warm workers and the usual limit. Times are wall-clock. A second call, which is not
timed, hands the certificate back.

    python -m benchmarks.check_kernel [--against DIR] [--every 10] [SET or FILE ...]
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time

from benchmarks.steps import SETS, load
from bounds import check
from bounds.checking.check import check_derivations
from bounds.checking.jobs import Care
from bounds.kernel.certificate import replay
from bounds.language.plain import read_derivation

WARM_UP = "real x; int n; assume n >= 1; show exp(x) >= 1 + x; show sum(k, k, 1, n) >= n"
PEER = """
import json, sys, time
from bounds import check
for line in sys.stdin:
    start = time.perf_counter()
    verdict = check(json.loads(line)).steps[0].verdict
    print(json.dumps([verdict, time.perf_counter() - start]), flush=True)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="*", default=SETS, metavar="SET or FILE")
    parser.add_argument("--against", metavar="DIR", help="another checkout, such as a release")
    parser.add_argument("--every", type=int, default=1, help="take every Nth step, for a trial")
    options = parser.parse_args()
    peer = options.against and subprocess.Popen(
        [sys.executable, "-c", PEER],
        cwd=options.against,
        env={**os.environ, "PYTHONPATH": options.against},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )

    def theirs(text):
        print(json.dumps(text), file=peer.stdin, flush=True)
        return json.loads(peer.stdout.readline())

    def ours(text):
        start = time.perf_counter()
        check(text)
        seconds = time.perf_counter() - start
        kept = check_derivations([read_derivation(text)], care=Care(keeps_proofs=True))
        return kept.steps[0], seconds

    for judge in (ours, theirs) if peer else (ours,):
        judge(WARM_UP)
    print(
        "| steps | right | true | certified | median s | theirs | ratio | replay ms: median, most |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    notes, rows = [], {name: [] for name in options.sets}
    for name in options.sets:
        for case in load(name)[:: options.every]:
            verdict, before = theirs(case.derivation) if peer else (None, None)
            step, seconds = ours(case.derivation)
            start = time.process_time()
            if step.certified:
                replay(json.loads(json.dumps(step.stored)))
            rows[name].append((case, step, seconds, before, time.process_time() - start))
            if step.verdict != case.expected:
                theirs_too = f"; theirs is {verdict}" * bool(peer)
                notes.append(f"- {case.id}: {step.verdict}{theirs_too}")
        print(_row(name, rows[name]), flush=True)
    print(_row("all", [row for each in rows.values() for row in each]), "", *notes, sep="\n")


def _row(name, rows):
    right = sum(step.verdict == case.expected for case, step, *_ in rows)
    true = [step for case, step, *_ in rows if case.expected == "proved"]
    replays = [1000 * seconds for _, step, _, _, seconds in rows if step.certified] or [0]
    median = statistics.median(row[2] for row in rows)
    before = rows[0][3] and statistics.median(row[3] for row in rows)
    compared = f"{before:.3f} | {median / before:.2f}" if before else " | "
    return (
        f"| {name} | {right} of {len(rows)} | {len(true)} | {sum(step.certified for step in true)} "
        f"| {median:.3f} | {compared} | {statistics.median(replays):.0f}, {max(replays):.0f} |"
    )


if __name__ == "__main__":
    main()
