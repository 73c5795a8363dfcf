"""How many single proof steps `check`, SymPy, z3 and cvc5 decide, and how fast.

All four get the same steps from benchmarks/steps/, where algebra.py and smt.py say how a step is
put to each peer. A peer judges each step in a process of its own, forked after the imports, two at
a time, and is killed at `--peer-limit`. `check` gets one step at a time, with warm workers and its
usual limit; the column "in the peers' time" counts what it decided within theirs. Times are
wall-clock, and a time-out counts as the limit. A peer is not charged with a wrong verdict for
calling a vacuous step true or false, nor SymPy for a step that has no value.

    python -m benchmarks.check_steps [--every 10] [--tools noisypac] [--misses] [SET or FILE ...]
"""

import argparse
import multiprocessing
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection, wait

from benchmarks.steps import SETS, Case, algebra, load, smt
from bounds import check
from bounds.logic.terms import Variable

TOOLS = ("noisypac", "SymPy", "z3", "cvc5")
JOBS = 2


@dataclass(frozen=True)
class Outcome:
    case: Case
    verdict: str
    seconds: float

    @property
    def is_right(self) -> bool:
        return self.verdict == self.case.expected

    @property
    def is_wrong(self) -> bool:
        return not self.is_right and self.verdict != "undecided"


def run_ours(cases: list[Case], limit: float) -> list[Outcome]:
    check("real x\nshow exp(x) >= 1 + x\nshow exp(x) > 0")
    outcomes = []
    for case in cases:
        start = time.perf_counter()
        (step,) = check(case.derivation, time_limit=limit).steps
        outcomes.append(Outcome(case, step.verdict, time.perf_counter() - start))
    return outcomes


def run_peer(tool: str, cases: list[Case], limit: float) -> list[Outcome]:
    judge: Callable[..., str] = algebra.judge
    if tool == "SymPy":
        # SymPy imports much of itself on first use, which must not count against each step.
        judge(*Case("warm-up", (Variable("x"),), ("x > 1",), "x^2 > 2*x", "refuted").parsed())
    else:
        module = import_module("z3" if tool == "z3" else "cvc5.pythonic")
        judge = partial(smt.judge, module, seconds=limit)
    context = multiprocessing.get_context("fork")
    waiting, running, outcomes = cases[::-1], {}, []
    while waiting or running:
        while waiting and len(running) < JOBS:
            case, (ours, theirs) = waiting.pop(), context.Pipe()
            process = context.Process(target=_answer, args=(judge, case, theirs))
            process.start()
            theirs.close()
            running[ours] = (case, process, time.perf_counter())
        ready = wait(list(running), timeout=0.02)
        for pipe, (case, process, start) in list(running.items()):
            seconds = time.perf_counter() - start
            if pipe in ready or seconds > limit:
                verdict = _received(pipe) if pipe in ready else "undecided"
                process.kill()
                process.join()
                del running[pipe]
                excused = ("contradictory", "undefined") if tool == "SymPy" else ("contradictory",)
                if case.expected in excused and verdict != case.expected:
                    verdict = "undecided"
                outcomes.append(Outcome(case, verdict, min(seconds, limit)))
    return outcomes


def _answer(judge: Callable[..., str], case: Case, pipe: Connection) -> None:
    pipe.send(judge(*case.parsed()))


def _received(pipe: Connection) -> str:
    """The verdict, unless the peer crashed, which it reports on standard error."""
    try:
        return str(pipe.recv())
    except EOFError:
        return "undecided"


def row(name: str, tool: str, outcomes: list[Outcome], peer_limit: float) -> str:
    right = [outcome for outcome in outcomes if outcome.is_right]
    true = sum(outcome.case.expected == "proved" for outcome in outcomes)
    times = [outcome.seconds for outcome in outcomes]
    cells = (
        name,
        tool,
        f"{len(right)} of {len(outcomes)}",
        sum(outcome.seconds <= peer_limit for outcome in right),
        f"{sum(outcome.verdict == 'proved' for outcome in right)} of {true}",
        sum(outcome.is_wrong for outcome in outcomes),
        f"{statistics.median(times):.3f}",
        f"{sum(times):.0f}",
    )
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="*", default=SETS, metavar="SET or FILE")
    parser.add_argument("--tools", nargs="+", choices=TOOLS, default=TOOLS)
    parser.add_argument("--time-limit", type=float, default=10, help="seconds a step for check")
    parser.add_argument("--peer-limit", type=float, default=2, help="seconds a step for a peer")
    parser.add_argument("--every", type=int, default=1, help="take every Nth step, for a trial")
    parser.add_argument("--misses", action="store_true", help="list what check left undecided")
    options = parser.parse_args()
    sets = {name: load(name)[:: options.every] for name in options.sets}
    # The peers go first, so that they are forked before check starts its workers.
    results = {
        (name, tool): run_ours(cases, options.time_limit)
        if tool == "noisypac"
        else run_peer(tool, cases, options.peer_limit)
        for tool in sorted(options.tools, key=lambda tool: tool == "noisypac")
        for name, cases in sets.items()
    }
    print("| steps | tool | right | in the peers' time | proved | wrong | median s | total s |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    for name in sets:
        for tool in options.tools:
            print(row(name, tool, results[name, tool], options.peer_limit))
    print()
    for (_, tool), outcomes in results.items():
        for outcome in outcomes:
            is_listed = options.misses and tool == "noisypac" and not outcome.is_right
            if outcome.is_wrong or is_listed:
                case = outcome.case
                print(f"- {tool}: {case.id} is {outcome.verdict}, and should be {case.expected}")


if __name__ == "__main__":
    main()
