"""Cuts the steps of one line out of a document, with their hypotheses, as a `.pac` file."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from bounds.checking.check import check_derivations
from bounds.checking.granted.usual import BASES
from bounds.checking.results import Step
from bounds.errors import FormulaError
from bounds.language.derivation import (
    Assume,
    Derivation,
    Given,
    Line,
    Link,
    Premise,
    Show,
    Solve,
    Standing,
    Unreadable,
)
from bounds.language.plain import reread
from bounds.language.writing import Hypothesis, write_derivation
from bounds.logic.formulas import is_whole
from bounds.logic.terms import Expr, Formulas, free_variables

_Step = Show | Link | Solve | Unreadable


def extract(
    derivations: Sequence[Derivation], line: int, file: str = "", *, time_limit: float = 10
) -> str:
    """The earlier steps that it may use are judged first, so that no slip becomes a `given`."""
    derivation, file, positions = _find(derivations, line, file)
    steps = _steps(derivation)
    chosen = [step for i in positions if isinstance(step := steps[i], Show | Link)]
    if not chosen:
        first = steps[positions[0]]
        why = first.reason if isinstance(first, Unreadable) else "only a claim can be extracted"
        raise FormulaError(f"{file}, line {line}: {why}")
    chosen = [step for step in chosen if step.where == chosen[0].where]
    if chosen[0].setting:
        judged = _judged(derivation, positions, time_limit)
        premises = (p for step in chosen if step.setting for p in reversed(step.setting.premises))
        hypotheses = list(_granted(list(dict.fromkeys(premises)), chosen, positions, judged))
    else:
        above = derivation.entries[: [*map(id, derivation.entries)].index(id(chosen[0]))]
        hypotheses = [_assumed(each) for each in above if isinstance(each, Assume | Given)]
    if where := chosen[0].where:
        hypotheses.append(Hypothesis("assume", where, f"line {line}"))
    heading = [f"{file}, line {line}", *dict.fromkeys(filter(None, (s.caveat for s in chosen)))]
    comments = "".join(f"# {' '.join(text.split())}\n" for text in heading)
    return comments + write_derivation(hypotheses, chosen)


def _steps(derivation: Derivation) -> list[_Step]:
    return [entry for entry in derivation.entries if not isinstance(entry, Assume | Given)]


def _find(
    derivations: Sequence[Derivation], line: int, wanted: str
) -> tuple[Derivation, str, list[int]]:
    """The derivation and the file that have steps on that line, and the positions of those."""
    found: dict[str, tuple[Derivation, str, list[int]]] = {}
    lines: set[int] = set()
    for derivation in derivations:
        for position, step in enumerate(_steps(derivation)):
            file = step.file or derivation.file
            if not wanted or _is_named(file, wanted):
                lines.add(step.line)
                if step.line == line:
                    found.setdefault(file, (derivation, file, []))[2].append(position)
    if len(found) > 1:
        places = " or ".join(f"{file}:{line}" for file in list(found)[:3])
        raise FormulaError(f"several files have a step on line {line}: say {places}")
    if not found:
        near = min(lines, key=lambda other: (abs(other - line), other), default=None)
        hint = f"the nearest is on line {near}" if near else f"{wanted} is no file with steps here"
        raise FormulaError(f"there is no step on line {line}: {hint}")
    return next(iter(found.values()))


def _is_named(file: str, wanted: str) -> bool:
    parts = Path(wanted).parts
    return (
        Path(file).resolve() == Path(wanted).resolve() or Path(file).parts[-len(parts) :] == parts
    )


def _judged(derivation: Derivation, positions: Sequence[int], time_limit: float) -> Sequence[Step]:
    """All the steps, of which only those at the positions and what they lean on are tried."""
    steps, needed = _steps(derivation), set(positions)
    waiting = list(positions)
    while waiting:
        if isinstance(step := steps[waiting.pop()], Show | Link) and step.setting:
            more = {p.step for p in step.setting.premises if p.step is not None} - needed
            needed |= more
            waiting += more
    kept = {id(steps[position]) for position in needed}
    entries = (
        each if id(each) in kept or isinstance(each, Assume | Given) else Unreadable(0, "", "")
        for each in derivation.entries
    )
    result = check_derivations([replace(derivation, entries=tuple(entries))], time_limit=time_limit)
    if result.interrupted:
        raise KeyboardInterrupt
    return result.steps


def _granted(
    premises: Sequence[Premise],
    chosen: Sequence[Show | Link],
    positions: Sequence[int],
    judged: Sequence[Step],
) -> Iterator[Hypothesis]:
    claimed = {step.claim for step in chosen if isinstance(step, Show)}
    for premise in premises:
        earlier = None if premise.step is None else judged[premise.step]
        if premise.fixed or premise.step in positions or (earlier and earlier.witness):
            continue
        if premise.standing is Standing.PERHAPS:
            yield Hypothesis("# assume", premise.statement, f"{_place(premise)}, if it applies")
        elif premise.standing is not Standing.CLAIMED:
            yield _assumed(premise)
        elif premise.statement not in claimed:
            note = "proved there" if earlier and earlier.verdict == "proved" else "not proved"
            yield Hypothesis(f"given line {premise.line}:", premise.statement, note)
    known = {premise.text for premise in premises}
    written = [f for s in chosen for f in (s.claim if isinstance(s, Show) else s.first + s.second)]
    written += [formula for premise in premises for formula in premise.statement]
    for condition in dict.fromkeys(c for i in positions for c in judged[i].conditions):
        if condition not in known and (statement := _condition(condition, written)):
            yield Hypothesis("assume", statement, "a condition of the proof")


def _condition(text: str, written: Sequence[Expr]) -> Formulas:
    """The base of the logarithm, or what gives a term a value."""
    whole = {f"{x.name} is an integer": (is_whole(x),) for x in free_variables(*written)}
    worded: dict[str, Formulas] = {base.text: base.statement for base in BASES} | whole
    return worded.get(text) or reread(text, written)


def _assumed(line: Assume | Given | Premise) -> Hypothesis:
    lead = "assume"
    if isinstance(line, Given):
        lead = "given" if line.name == line.text else f"given {line.name}:"
    return Hypothesis(lead, line.statement, _place(line))


def _place(line: Line) -> str:
    is_usual = isinstance(line, Premise) and line.standing is not Standing.ASSUMED
    return f"line {line.line}" if line.line else "the usual range" if is_usual else "--assume"
