"""Writes assumptions and steps as a `.pac` file, with the declarations that they need."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bounds.language.derivation import Link, Show
from bounds.language.plain import reread
from bounds.language.printing import to_text
from bounds.logic.definedness import obligations
from bounds.logic.formulas import INTEGERS, LOG_BASE
from bounds.logic.fragments import scalar_part, sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Apply,
    Binary,
    Binder,
    Call,
    Expr,
    Formulas,
    Relation,
    Variable,
    free_variables,
    map_children,
    number,
    opaque,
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
    written = list(map(_plain, written))
    if LOG_BASE in free_variables(*written):
        above_one = Relation(">", LOG_BASE, number(0))
        hypotheses = [Hypothesis("assume", (above_one,), "log has one base above 1"), *hypotheses]
    whole = {n for formula in written if (n := _said_whole(formula))}
    names = _names(written, whole)

    def text(statement: Formulas) -> str:
        return to_text(tuple(_legible(substitute(_plain(f), names)) for f in statement))

    lines = list(_declarations([substitute(f, names) for f in written if not _said_whole(f)]))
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
    return len(obligations(scalar_part(tuple(map(_plain, hypothesis.statement))), ()))


def _plain(node: Expr, bound: frozenset[str] = frozenset()) -> Expr:
    """The term with natural logarithms, and with each name that is applied as a function."""
    bound |= {node.index.name} if isinstance(node, Binder) else set()
    match node := map_children(node, lambda child: _plain(child, bound)):
        case Call("log", args):
            return Binary("/", Call("ln", args), LOG_BASE)
        case Call("grad" | "hessian" as operator, (Variable(name), *rest)) if name not in bound:
            return Call(operator, (Variable(name, Sort.FUNCTION), *rest))
        case Apply(Variable(_, Sort.VECTOR | Sort.MATRIX), _, True, Sort.REAL):
            return node  # an entry
        case Apply(Variable(name)) if name not in bound:
            return replace(node, head=Variable(name, Sort.FUNCTION))
    return node


def _legible(node: Expr) -> Expr:
    """The term, with an opaque term in place of each part that the language cannot spell."""

    def reads_back(part: Expr) -> bool:
        is_stated = sort_of(part) is Sort.EVENT
        return bool(reread(to_text(part if is_stated else Relation("=", part, part)), [part]))

    if isinstance(node, Variable) or reads_back(node):
        return node
    is_quantified = isinstance(node, Binder) and node.kind in ("forall", "exists")
    if is_quantified or not isinstance(node, Binder):
        mended = map_children(node, _legible)
        if reads_back(mended):
            return mended
    names = [v for v in _variables([node]) if v.sort is not Sort.FUNCTION]
    hidden = opaque(re.sub('["#]', "", to_text(node)), tuple(names))
    return Relation(">", hidden, number(0)) if sort_of(node) is Sort.EVENT else hidden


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
    for variable in _variables(formulas):
        kind = str(variable.sort)
        if variable.sort is Sort.FUNCTION and (use := uses.get(variable)):
            family = "sequence" if use.indexed else "function"
            kind = family if use.sort is Sort.REAL else f"{use.sort} {family}"
        kinds["random " * variable.random + kind].append(variable.name)
    return (f"{kind} {', '.join(names)}" for kind, names in kinds.items())
