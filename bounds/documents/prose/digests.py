"""What the choice of a step's premises has to know of a formula, worked out once."""

from dataclasses import replace
from typing import NamedTuple, TypeAlias

from bounds.documents.prose.shapes import (
    AVERAGES,
    MAY_BE_RANDOM,
    defined,
    head_name,
    is_name,
    is_range,
    names_in,
)
from bounds.logic.formulas import as_universal, is_call
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.symbols import CONNECTIVES, SYMBOLS
from bounds.logic.terms import (
    Apply,
    Binder,
    Call,
    Expr,
    Relation,
    Sum,
    Variable,
    children,
    free_variables,
    substitute,
    subterms,
)

Key: TypeAlias = Expr | str
"""A letter, a term that the prover takes as a whole, or the name of a family of such terms."""

_TOTALS = ("sum", "prod", "integral")
_OF_VECTORS = ("norm", "inner", "transpose")


class Leaf(NamedTuple):
    """A use of a name. An entry has arguments or two indices, as a matrix seldom has."""

    name: str
    is_applied: bool
    is_entry: bool

    @classmethod
    def of(cls, node: Variable | Apply) -> "Leaf":
        is_entry = isinstance(node, Apply) and (not node.indexed or len(node.args) > 1)
        return cls(head_name(node) or "", isinstance(node, Apply), is_entry)


class Digest:
    """`letters` are the names that stand for numbers by themselves, in an index or in an average.

    `counters` are those that have to be whole, as the limits of sums, and `limits` are the like of
    `n[i]` there. `within` are its functions and sequences, and the names in its norms and products.
    """

    def __init__(self, formula: Expr) -> None:
        parts = list(subterms(formula))
        self.formula, self.names, self.keys = formula, names_in(formula), _keys(formula)
        self.families = {k if isinstance(k, str | Variable) else family(k) for k in self.keys}
        self.terms = frozenset(part for part in parts if children(part))
        self.is_range = is_range([formula])
        indices, _, body = as_universal(formula)
        is_bound = self.is_range and isinstance(body, Relation)
        self.ranged = {head_name(side) for side in children(body) if is_bound and is_name(side)}
        self.drawn = names_in(children(body)[0]) & self.names if is_call(body, "sim") else set()
        self.is_universal = bool(indices)
        self.head = head_name(head) if (head := defined(body)) else None
        self.functions = {part.function for part in parts if isinstance(part, Call)}
        measured = (p for p in parts if isinstance(p, Call) and p.function in _OF_VECTORS)
        heads = {name for p in parts if isinstance(p, Apply) and (name := head_name(p))}
        self.within = (heads | names_in(*(a for p in measured for a in p.args[:1]))) & self.names
        self.within -= {f"{name}'" for name in self.within}
        averages = [p for p in parts if isinstance(p, Call) and p.function in AVERAGES]
        self.averaged = names_in(*averages) & self.names
        self.leaves = sorted({Leaf.of(p) for p in parts if isinstance(p, Variable | Apply)})
        subscripts = (a for p in parts if isinstance(p, Apply) and p.indexed for a in p.args)
        bare = (key for key in self.keys if isinstance(key, Variable))
        levels = (x for x in free_variables(*averages) if not MAY_BE_RANDOM.match(x.name))
        self.letters = names_in(*bare, *subscripts) & self.names
        self.letters |= names_in(*levels) & self.names - heads
        totals = (p for p in parts if isinstance(p, Binder) and p.kind in _TOTALS)
        inside = (key for p in totals for child in children(p) for key in _keys(child))
        self.letters |= names_in(*(key for key in inside if isinstance(key, Variable))) & self.names
        sums = (part for part in parts if isinstance(part, Binder) and part.index.integer)
        limits = [limit for binder in sums for limit in (binder.lower, binder.upper)]
        self.limits = {Leaf.of(x) for x in limits if isinstance(x, Apply) and x.indexed}
        self.counters = names_in(*filter(_is_whole_in_integers, limits)) & self.names


def family(term: Expr) -> str:
    """What a term has in common with its other instances."""
    return head_name(term) or (term.function if isinstance(term, Call) else "")


def _keys(node: Expr) -> frozenset[Key]:
    indices, guards, body = as_universal(node)
    if indices:
        keys = (key for part in (*guards, body) for key in _keys(part) if key not in indices)
        return frozenset(
            family(k) if not isinstance(k, str) and free_variables(k) & {*indices} else k
            for k in keys
        )
    match node:
        case Call("member", (name, _)):
            return _keys(name)
        case Call(function) if not (SYMBOLS[function].value or function in (*CONNECTIVES, "log")):
            return frozenset([node])
        case Sum(term, index) if not any(isinstance(part, Apply) for part in subterms(term)):
            return frozenset().union(*map(_keys, children(node))) - {index}
        case Variable() | Apply() | Binder():
            return frozenset([node])
    return frozenset().union(*map(_keys, children(node)))


def _is_whole_in_integers(limit: Expr) -> bool:
    """True of `n - 1`, which asks for a whole n, and not of `ceil(x)` or `n/2`."""
    if any(isinstance(part, Call | Apply) for part in subterms(limit)):
        return False
    whole = {v: replace(v, sort=Sort.INTEGER) for v in free_variables(limit)}
    return sort_of(substitute(limit, whole)) is Sort.INTEGER
