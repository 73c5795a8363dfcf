"""How many certified steps `check --coq` exports, whether Coq accepts them, and how fast.

All the steps go into one file, and a step's time is the CPU time that `coqc -time` gives for its
sentences. Every tenth is also compiled alone, which adds Coq's start and its part of the library.
The status is 1 if Coq rejects anything.

    python -m benchmarks.coq_export [--every 10] [SET or FILE ...]
"""

import argparse
import re
import resource
import statistics
import subprocess
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.steps import SETS, Case, load
from bounds.checking.check import check_derivations
from bounds.checking.jobs import Care
from bounds.export.theorems import Source, export
from bounds.language.plain import read_derivation

_SENTENCE = re.compile(r"^Chars .*? \[(?:\w+~(step_\d+))?.*\(([\d.]+)u,([\d.]+)s\)$", re.MULTILINE)


def certified(case: Case) -> Source | None:
    derivation = read_derivation(case.derivation)
    (step,) = check_derivations([derivation], care=Care(keeps_proofs=True)).steps
    return Source(case.id, step.text, step.stored) if step.certified and step.stored else None


def compiled(text: str) -> tuple[Counter[str], float]:
    """The CPU seconds of the library and of each step, and those of the whole process."""
    with TemporaryDirectory() as folder:
        Path(folder, "steps.v").write_text(text, encoding="utf-8")
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run(
            ["coqc", "-time", "steps.v"], cwd=folder, capture_output=True, text=True
        )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds, part = Counter[str](), "library"
    for name, user, system in _SENTENCE.findall(done.stdout):
        part = name or part
        seconds[part] += float(user) + float(system)
    if done.returncode:
        raise SystemExit(f"Coq rejects {part}:\n{done.stderr[-2000:]}")
    return seconds, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("sets", nargs="*", default=SETS)
    parser.add_argument("--every", type=int, default=1, help="take only each nth true step")
    options = parser.parse_args()
    cases = [case for name in options.sets for case in load(name)]
    true = [case for case in cases if case.expected in ("proved", "contradictory")]
    sources = [*filter(None, map(certified, true[:: options.every]))]
    start = time.process_time()
    exported = export(sources)
    writing = time.process_time() - start
    for position, reason in exported.missing.items():
        print(f"not exported: {sources[position].place}: {reason}")
    seconds, _ = compiled(exported.text)
    library = seconds.pop("library")
    kept = [sources[position] for position in exported.theorems]
    alone = [compiled(export([source]).text)[1] for source in kept[::10]]
    print(f"certified {len(sources)}, exported {len(kept)}, accepted {len(seconds)}")
    print(f"writing: {writing / len(sources):.2f} s a step, {len(exported.text):,} characters")
    print(f"the library: {library:.1f} s")
    for name, times in (("a step", [*seconds.values()]), ("a step alone in a file", alone)):
        middle = statistics.median(times)
        print(f"{name}: median {middle:.2f} s, most {max(times):.1f} s, of {len(times)}")


if __name__ == "__main__":
    main()
