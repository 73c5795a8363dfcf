"""What a formula looks like: a range, a definition, or more."""

import re
from collections.abc import Iterable, Sequence

from bounds.logic.formulas import as_universal
from bounds.logic.symbols import MOMENTS
from bounds.logic.terms import (
    Apply,
    Binary,
    Binder,
    Call,
    Expr,
    Number,
    Relation,
    Variable,
    children,
    free_variables,
    subterms,
)

AVERAGES = frozenset({*MOMENTS, "independent", "eqdist"})
MAY_BE_RANDOM = re.compile(r"[A-Z]|tau|.*_(hat|star|tilde|bar)")


def averaged(node: Expr) -> set[str]:
    """The names that an expectation or a probability in the node may be taken over."""
    averages = (p for p in subterms(node) if isinstance(p, Call) and p.function in AVERAGES)
    return {name for name in names_in(*averages) if MAY_BE_RANDOM.match(name)}


def names_in(*nodes: Expr) -> frozenset[str]:
    """The names that are free in the nodes."""
    return frozenset(variable.name for variable in free_variables(*nodes))


def bare_names(node: Expr) -> frozenset[str]:
    """The free names that stand somewhere without a subscript."""
    parts = node.args if isinstance(node, Apply) and node.indexed else children(node)
    return names_in(node) & frozenset().union(*map(bare_names, parts)) if parts else names_in(node)


def head_name(node: Expr) -> str | None:
    """The `x` of `x`, `x_t` and `x_t(u)`."""
    while isinstance(node, Apply):
        node = node.head
    return node.name if isinstance(node, Variable) and node.name[0] != '"' else None


def is_name(node: Expr) -> bool:
    """Whether it is a letter, perhaps with an index."""
    return bool(head_name(node)) and (isinstance(node, Variable) or getattr(node, "indexed", False))


def is_sum(node: Expr) -> bool:
    """Whether it adds or subtracts."""
    return isinstance(node, Binary) and node.op in "+-"


def summands(node: Expr) -> list[Expr]:
    """The terms that are added or subtracted."""
    return [s for part in children(node) for s in summands(part)] if is_sum(node) else [node]


def is_range(formulas: Sequence[Expr]) -> bool:
    """Whether the formulas say only where some names lie, as `0 < h <= 2/L` does."""
    bodies = [as_universal(formula).body for formula in formulas]
    relations = [
        body for body in bodies if not (isinstance(body, Call) and body.function == "member")
    ]
    if not all(
        isinstance(r, Relation) and r.op != "=" and any(map(is_name, children(r)))
        for r in relations
    ):
        return False
    sides = [side for relation in relations for side in children(relation)]
    is_anchored = not sides or all(map(is_name, sides)) or not all(map(free_variables, sides))
    return bool(bodies) and is_anchored


def is_algebraic(formula: Expr) -> bool:
    """Whether it is an equation in letters and the five operations, as that of a curve is."""
    is_equation = isinstance(formula, Relation) and formula.op == "=" and bool(names_in(formula))
    return is_equation and not any(isinstance(p, Call | Apply | Binder) for p in subterms(formula))


def is_asymptotic(formula: Expr) -> bool:
    """Whether it speaks of a limit by itself, with O-notation."""
    return any(
        isinstance(p, Call) and p.function.startswith(("bigO", "bigTheta", "littleo"))
        for p in subterms(formula)
    )


def defined(formula: Expr) -> Variable | Apply | None:
    """The left side, if the formula is an equation that could define it."""
    match formula:
        case Relation("=", Variable() | Apply() as left, _) if head_name(left):
            return left if all(map(_is_parameter, parameters(left))) else None
    return None


def parameters(node: Expr) -> list[Expr]:
    """The indices and the arguments of a name."""
    if not isinstance(node, Apply):
        return []
    inner = (a.args if isinstance(a, Call) and a.function == "given" else (a,) for a in node.args)
    return [*parameters(node.head), *(argument for group in inner for argument in group)]


def _is_parameter(node: Expr) -> bool:
    if isinstance(node, Binary) and node.op in "+-":
        return isinstance(node.left, Variable) and isinstance(node.right, Number)
    return isinstance(node, Variable | Number)


def subjects(formulas: Iterable[Expr]) -> list[Variable]:
    """The variables that the formulas are about: `x` in `x >= y`, and in `a <= x <= b`."""
    formulas = list(formulas)
    relations = [formula for formula in formulas if isinstance(formula, Relation)]
    middles = [r.right for r in relations if any(r.right == other.left for other in relations)]
    found = [f.args[0] for f in formulas if isinstance(f, Call) and f.function in ("member", "sim")]
    for relation in relations:
        own = [side for side in children(relation) if side in middles]
        found += own or [relation.left if free_variables(relation.left) else relation.right]
    return list(dict.fromkeys(node for node in found if isinstance(node, Variable)))
