"""Stores a step with its proof as plain data, and replays that through the rules."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from inspect import signature
from typing import Any, get_args

from bounds.kernel import arithmetic, calculus, lemmas, logic  # noqa: F401  # they fill RULES
from bounds.kernel.statement import Certified, Claim
from bounds.kernel.syntax import FUNCTION
from bounds.kernel.theorem import RULES, Rejected, Theorem, require
from bounds.logic import terms as t
from bounds.logic.binders import BINDERS
from bounds.logic.sorts import Sort
from bounds.logic.symbols import SYMBOLS

MOST_SYMBOLS = 1_000_000
MOST_DEPTH = 300
_LONGEST_NUMBER = 50_000
_signature = cache(signature)


def store(step: Certified) -> dict[str, Any]:
    """Rows of terms and rules. A row refers to earlier ones by their positions."""
    rows: list[list[Any]] = []
    places: dict[object, int] = {}

    def place(item: t.Expr | Theorem | str) -> int:
        if item not in places:
            head, parts = _row(item)
            rows.append([head, *map(place, parts)])
            places[item] = len(rows) - 1
        return places[item]

    return {
        "facts": [*map(place, step.facts)],
        "parts": [[[*map(place, p.premise)], [*map(place, p.conclusion)]] for p in step.parts],
        "lemmas": [*map(place, step.lemmas)],
        "point": [[place(x), place(value)] for x, value in step.point.items()],
        "theorems": [*map(place, step.theorems)],
        "presupposes": step.presupposes,
        "rows": rows,
    }


def _row(item: t.Expr | Theorem | str) -> tuple[list[Any], tuple[Any, ...]]:
    match item:
        case str():
            return ["text", item], ()
        case Theorem():
            return ["rule", item.rule], item.arguments
        case t.Number(value):
            return ["number", f"{value.numerator:x}", f"{value.denominator:x}"], ()
        case t.Variable(name, sort, random):
            return ["variable", name, sort.value, random], ()
        case t.Binder():
            return ["binder", item.kind], (item.index, *t.children(item))
        case t.Apply(_, _, indexed, sort):
            return ["apply", indexed, sort.value], t.children(item)
        case t.Constant(name) | t.Call(name) | t.Binary(name) | t.Relation(name):
            return [type(item).__name__.lower(), name], t.children(item)
    return ["negation"], t.children(item)


def replay(data: Any) -> Certified:
    """The step, if every rule applies and together they prove it. Else it raises `Rejected`."""
    items: list[Any] = []
    sizes: dict[int, tuple[int, int]] = {}

    def at(kind: Any) -> Callable[[Any], Any]:
        def fetch(place: Any) -> Any:
            require(type(place) is int and 0 <= place < len(items), "a row refers to a later one")
            require(isinstance(items[place], kind), "a row refers to one of the wrong kind")
            return items[place]

        return fetch

    try:
        for head, *places in data["rows"]:
            if head[0] == "rule":
                items.append(_inferred(head[1], [*map(at(object), places)]))
                continue
            items.append(_made(head, [*map(at(t.Expr), places)]))
            symbols = 1 + sum(sizes[place][0] for place in places)
            depth = 1 + max((sizes[place][1] for place in places), default=0)
            require(symbols <= MOST_SYMBOLS and depth <= MOST_DEPTH, "a term is too large")
            sizes[len(items) - 1] = symbols, depth
        formula = at(t.Expr)
        return Certified(
            tuple(map(formula, data["facts"])),
            tuple(Claim((*map(formula, a),), (*map(formula, b),)) for a, b in data["parts"]),
            tuple(map(formula, data["lemmas"])),
            {at(t.Variable)(x): formula(value) for x, value in data["point"]},
            tuple(map(at(Theorem), data["theorems"])),
            data.get("presupposes") is True,
        )
    except (LookupError, TypeError, ValueError, ArithmeticError, RecursionError) as error:
        raise Rejected(f"the data is damaged ({type(error).__name__})") from error


def _inferred(name: str, arguments: list[Any]) -> Theorem:
    """Apply a rule, once its arguments are of the kinds that it declares."""
    declared = _signature(RULES[name])
    for parameter, given in declared.bind(*arguments).arguments.items():
        kind = declared.parameters[parameter].annotation
        fits = (isinstance(x, kind) for x in (given if type(given) is tuple else [given]))
        require(all(fits), f"an argument of {name} is of the wrong kind")
    return RULES[name](*arguments)


def _made(head: list[Any], parts: list[t.Expr]) -> t.Expr | str:
    match head, parts:
        case ["text", str(text)], []:
            return text
        case ["number", str(top), str(bottom)], [] if len(top + bottom) <= _LONGEST_NUMBER:
            return t.Number(Fraction(int(top, 16), int(bottom, 16)))
        case ["variable", str(name), sort, bool(random)], [] if name:
            return t.Variable(name, Sort(sort), random)
        case ["constant", "e" | "pi" | "oo" as name], []:
            return t.Constant(name)
        case ["negation"], [operand]:
            return t.Negation(operand)
        case ["binary", op], [left, right] if op in get_args(t.Operator):
            return t.Binary(op, left, right)
        case ["relation", op], [left, right] if op in get_args(t.Comparison):
            return t.Relation(op, left, right)
        case ["call", name], _ if SYMBOLS[name].arity[0] <= len(parts):
            require(len(parts) <= (SYMBOLS[name].arity[1] or len(parts)), "too many arguments")
            return t.Call(name, tuple(parts))
        case ["apply", bool(indexed), sort], [function, *args]:
            return t.Apply(function, tuple(args), indexed, Sort(sort))
        case ["binder", kind], [t.Variable() as index, term, lower, upper, *where]:
            require(kind in BINDERS or kind == FUNCTION, "an unknown binder")
            return t.bind(kind, term, index, lower, upper, tuple(where))
    raise Rejected("a row is not a term")
