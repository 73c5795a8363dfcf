"""Writes assumptions and steps as a `.pac` file, with the declarations that they need."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bounds.language.derivation import Link, Show
from bounds.language.printing import to_text
from bounds.logic.definedness import obligations
from bounds.logic.formulas import INTEGERS, LOG_BASE
from bounds.logic.fragments import scalar_part
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Apply,
    Binary,
    Call,
    Expr,
    Formulas,
    Relation,
    Variable,
    free_variables,
    map_children,
    number,
    substitute,
    subterms,
)


class Hypothesis(NamedTuple):
    """`lead` starts its line, as `assume` or `given NAME:` does, and `note` is its comment."""

    lead: str
    statement: Formulas
    note: str


def write_derivation(hypotheses: Sequence[Hypothesis], steps: Sequence[Show | Link]) -> str:
    """The file's text. A letter that is used in two ways gets a second name."""
    written = [f for each in hypotheses for f in each.statement]
    written += [f for step in steps for side in _sides(step) for f in side]
    written = list(map(_in_natural_logs, written))
    if LOG_BASE in free_variables(*written):
        above_one = Relation(">", LOG_BASE, number(0))
        hypotheses = [Hypothesis("assume", (above_one,), "log has one base above 1"), *hypotheses]
    whole = {n for formula in written if (n := _said_whole(formula))}
    names = _names(written, whole)

    def text(statement: Formulas) -> str:
        return to_text(tuple(substitute(_in_natural_logs(f), names) for f in statement))

    lines = list(_declarations([substitute(formula, names) for formula in written]))
    # What has to have a value comes after the ranges that give it one.
    for lead, statement, note in sorted(hypotheses, key=_needs_values):
        if not all(map(_said_whole, statement)):
            lines.append(f"{lead} {text(statement)}  # {note}")
    for step in steps:
        joint = f" {step.kind} " if isinstance(step, Link) else ""
        lines.append(f"show {joint.join(map(text, _sides(step)))}")
    return "".join(f"{line}\n" for line in lines)


def _sides(step: Show | Link) -> tuple[Formulas, ...]:
    return (step.claim,) if isinstance(step, Show) else (step.first, step.second)


def _needs_values(hypothesis: Hypothesis) -> int:
    return len(obligations(scalar_part(tuple(map(_in_natural_logs, hypothesis.statement))), ()))


def _in_natural_logs(node: Expr) -> Expr:
    match node := map_children(node, _in_natural_logs):
        case Call("log", args):
            return Binary("/", Call("ln", args), LOG_BASE)
    return node


def _said_whole(formula: Expr) -> Variable | None:
    match formula:
        case Call("member", (Variable(_, sort) as n, kind)) if kind == INTEGERS and sort.is_number:
            return n
    return None


def _variables(formulas: Sequence[Expr]) -> list[Variable]:
    named = (v for v in free_variables(*formulas) if not v.name.startswith('"'))
    return sorted(named, key=lambda v: (v.sort is Sort.FUNCTION, v.name, v.sort, v.random))


def _names(formulas: Sequence[Expr], whole: set[Variable]) -> dict[Variable, Expr]:
    taken: set[str] = set()
    names: dict[Variable, Expr] = {}
    for variable in _variables(formulas):
        name = re.sub(r"[^\w']+", "_", variable.name).rstrip("_")
        while name in taken:
            name += "'"
        taken.add(name)
        sort = Sort.INTEGER if variable in whole else variable.sort
        names[variable] = replace(variable, name=name, sort=sort)
    return names


def _declarations(formulas: Sequence[Expr]) -> Iterator[str]:
    applied = (part for formula in formulas for part in subterms(formula))
    uses = {part.head: part for part in applied if isinstance(part, Apply)}
    kinds: defaultdict[str, list[str]] = defaultdict(list)
    for variable in _variables([f for f in formulas if not _said_whole(f)]):
        kind = str(variable.sort)
        if variable.sort is Sort.FUNCTION and (use := uses.get(variable)):
            family = "sequence" if use.indexed else "function"
            kind = family if use.sort is Sort.REAL else f"{use.sort} {family}"
        kinds["random " * variable.random + kind].append(variable.name)
    return (f"{kind} {', '.join(names)}" for kind, names in kinds.items())
