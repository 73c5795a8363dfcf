"""Plants one slip in each of some steps that `check` proves in real documents, and checks again.

The steps are taken in a seeded random order. Each is judged by itself, with the earlier claims of
its document granted, so a conditional proof counts. The slips are made here, apart from the edits
that the repair tries. A planted step that is still proved is listed, to be read. Every other one
counts as false, which can only lower the share that is flagged.

    python -m benchmarks.check_slips FOLDER [--count 200] [--seconds 10] [--places FILE]
"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from benchmarks.check_documents import documents
from bounds import Step
from bounds.checking.check import check_derivations
from bounds.documents.files import read_files
from bounds.errors import FormulaError
from bounds.language.derivation import Derivation, Show
from bounds.language.printing import to_text
from bounds.logic.terms import (
    MINUS_INFINITY,
    Apply,
    Binary,
    Call,
    Expr,
    Negation,
    Number,
    Relation,
    Variable,
    children,
    free_variables,
    map_children,
    number,
    subterms,
)

_BATCH = 20
_PASSED, _FLAGGED = ("proved", "conditional"), ("refuted", "suspect")
_TURNED = {"<": ">", "<=": ">=", ">=": "<=", ">": "<"}


def slips_at(node: Expr, letters: list[Variable]) -> Iterator[tuple[str, Expr]]:
    """The ways to get this one node wrong, each with its kind."""
    match node:
        case Relation(op, left, right) if op in _TURNED:
            yield "direction", Relation(_TURNED[op], left, right)
        case Number(value):
            yield "constant", Number(value + 1)
        case Negation(operand):
            yield "sign", operand
        case Binary("+" | "-" as op, left, right):
            yield "sign", Binary("+" if op == "-" else "-", left, right)
        case Binary("^", base, Number(2)) | Call("sqrt", (base,)):
            yield "square or root", base
        case Binary("*", Number(), factor) | Binary("/", factor, Number()):
            yield "constant", factor
        case Apply(_, (*first, last), True):
            yield "index", replace(node, args=(*first, Binary("+", last, number(1))))
        case Variable() if node in letters:
            others = (x for x in letters if x != node and x.sort is node.sort)
            yield from (("letter", other) for other in others)


def slips_in(node: Expr, letters: list[Variable]) -> Iterator[tuple[str, Expr]]:
    if node == MINUS_INFINITY:  # the limit of a range that the text does not write
        return
    yield from slips_at(node, letters)
    parts = children(node)
    for i in range(isinstance(node, Apply), len(parts)):
        for kind, changed in slips_in(parts[i], letters):
            fresh = iter((*parts[:i], changed, *parts[i + 1 :]))
            yield kind, map_children(node, lambda _, fresh=fresh: next(fresh))


def planted(entry: Show, random: Random) -> tuple[str, Show] | None:
    """The kind is drawn first, and then the place. No letter is confused with a function's."""
    calls = (t for t in subterms(entry.claim[0]) if isinstance(t, Apply))
    letters = free_variables(*entry.claim) - free_variables(*(call.head for call in calls))
    by_kind = defaultdict(list)
    for kind, claim in slips_in(entry.claim[0], sorted(letters, key=repr)):
        by_kind[kind].append(claim)
    if not by_kind:
        return None
    kind = random.choice(sorted(by_kind))
    claim = random.choice(by_kind[kind])
    return kind, replace(entry, claim=(claim,), text=to_text(claim))


def steps_of(data: Path) -> Iterator[tuple[str, Show]]:
    """Each comparison that is claimed, with its place, cut loose from the steps before it."""
    for path, _, macros in documents(data):
        try:
            (derivation,) = read_files([str(path)], [], None, [*map(str, macros)])
        except FormulaError:
            continue
        for entry in derivation.entries:
            if isinstance(entry, Show) and entry.setting and len(entry.claim) == 1:
                premises = tuple(replace(p, step=None) for p in entry.setting.premises)
                alone = replace(entry, setting=replace(entry.setting, premises=premises))
                if isinstance(entry.claim[0], Relation):
                    yield f"{path.name}:{entry.line}", alone


def judged(steps: list[tuple[str, Show]], seconds: float) -> tuple[Step, ...]:
    derivations = [Derivation(place, (), (entry,)) for place, entry in steps]
    return check_derivations(derivations, time_limit=seconds).steps


def outcome(step: Step) -> str:
    return str(step.cause or step.verdict)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, metavar="FOLDER")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=10, help="the time limit of a step")
    parser.add_argument("--places", type=Path, help="try only these, each as NAME:LINE")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    start, random = time.perf_counter(), Random(options.seed)
    steps = list(steps_of(options.data))
    if options.places:
        wanted = set(options.places.read_text("utf-8").split())
        steps = [step for step in steps if step[0] in wanted]
    random.shuffle(steps)
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    while steps and (room := options.count - counts["all"]["planted"]):
        batch, steps = steps[:_BATCH], steps[_BATCH:]
        results = zip(batch, judged(batch, options.seconds), strict=True)
        proved = [step for step, result in results if outcome(result) in _PASSED]
        slips = [(*step, *slip) for step in proved if (slip := planted(step[1], random))][:room]
        wrong = [(place, slip) for place, _, _, slip in slips]
        for (place, entry, kind, slip), step in zip(
            slips, judged(wrong, options.seconds) if wrong else (), strict=True
        ):
            result = "proved" if outcome(step) in _PASSED else "missed"
            result = "flagged" if outcome(step) in _FLAGGED else result
            marks = ["planted", result, *["repaired"] * bool(step.repair)]
            marks += ["restored"] * (step.repair == to_text(entry.claim[0]))
            for row in (kind, "all"):
                counts[row].update(marks)
            if result != "flagged":
                print(f"{place}: {kind}, {outcome(step)}: {slip.text}: {step.reason}", flush=True)
    columns = ("planted", "proved", "flagged", "missed", "repaired", "restored")
    print(f"\n| slip | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for kind in sorted(counts, key=lambda kind: (kind == "all", kind)):
        print(f"| {kind} | {' | '.join(str(counts[kind][column]) for column in columns)} |")
    print(f"\n{time.perf_counter() - start:.0f} s")


if __name__ == "__main__":
    main()
