"""Picks, from all that is known at a step, the little that bears on it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from bounds.documents.prose.knowledge import Knowledge, Said
from bounds.documents.prose.narrator import Narrator
from bounds.documents.prose.notes import key
from bounds.documents.prose.shapes import defined, head_name, is_range, names_in
from bounds.documents.prose.usual import usual_premises
from bounds.documents.steps import Piece
from bounds.language.derivation import Premise, Setting
from bounds.language.printing import to_text
from bounds.logic.formulas import INTEGERS, LOG_BASE, as_universal, is_whole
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

_MOST_STATEMENTS = (8, 3, 2)  # those that share a term with the step, and then with those
_MAY_BE_RANDOM = re.compile(r"[A-Z]|tau|.*_(hat|star|tilde|bar)")

_Key = Expr | str


class Settings:
    """Builds each step's setting, once the whole document is read."""

    def __init__(
        self, narrator: Narrator, declared: frozenset[str], positions: Mapping[Piece, int]
    ) -> None:
        self._narrator, self._declared, self._positions = narrator, declared, positions

    def of(
        self, piece: Piece, comments: Sequence[Premise]
    ) -> tuple[Setting, Callable[[Expr], Expr], str]:
        """The setting, the change that puts a formula in its sorts, and any caveat."""
        view, usage = self._narrator.views[piece], self._narrator.usage
        written = [usage.with_letters(formula) for formula in (*piece.antecedent, *piece.formulas)]
        known = view.known
        outranked = [names_in(*comment.statement) for comment in comments]
        offered = [
            said
            for said in known.said
            if not any(said.names <= names for names in outranked if said.names)
            and (said.piece is None or said.piece in self._positions)
        ]
        chosen = _bearing(written, offered)
        formulas = [*written, *(said.formula for said in chosen)]
        if any(isinstance(t, Call) and t.function == "log" for f in formulas for t in subterms(f)):
            chosen += self._narrator.lasting[:1]
        convert = self._converter(formulas, known)
        premises = [*reversed(comments), *(self._premise(said, convert) for said in chosen)]
        letters = free_variables(*map(convert, formulas))
        bare = {k for formula in formulas for k in _keys(formula) if isinstance(k, Variable)}
        names = {v.name for v in bare} | {
            v.name
            for f in formulas
            for t in subterms(f)
            if isinstance(t, Apply) and t.indexed
            for v in free_variables(*t.args)
        }
        ranged = {name for each in outranked for name in each}
        premises += usual_premises(
            [v for v in letters if v.name in names and v.name not in self._declared],
            lambda name: name in ranged or known.letter(name).has_range,
        )

        notes = [known.letter(k) for k in _note_keys(written, chosen)]
        is_declared = names_in(*written) <= self._declared and bool(names_in(*written))
        is_clear = view.is_clear and all(known.letter(n).is_clear for n in names_in(*written))
        complete = is_declared or is_clear or not names_in(*written)
        setting = Setting(tuple(premises), complete, any(note.is_limited for note in notes))
        return setting, convert, view.caveat or next((n.doubt for n in notes if n.doubt), "")

    def _converter(self, formulas: Sequence[Expr], known: Knowledge) -> Callable[[Expr], Expr]:
        usage, parts = self._narrator.usage, [part for f in formulas for part in subterms(f)]
        is_linear = any(
            isinstance(p, Call) and SYMBOLS[p.function].gives is Sort.MATRIX for p in parts
        )
        among = known.has_matrices or is_linear
        counters = {
            limit
            for part in parts
            if isinstance(part, Binder) and part.index.integer
            for limit in free_variables(part.lower, part.upper)
            if _counts(part, limit)
        }
        averages = any(
            isinstance(p, Call) and p.function in ("Pr", "E", "Var", "Cov")
            for f in formulas
            if as_universal(f).indices
            for p in subterms(f)
        )
        changes: dict[Variable, Expr] = {}
        for v in free_variables(*formulas):
            is_random = averages and (
                known.letter(v.name).is_random or bool(_MAY_BE_RANDOM.match(v.name))
            )
            if v.name not in self._declared and (is_random or v in counters):
                changes[v] = replace(
                    v, sort=Sort.INTEGER if v in counters else v.sort, random=is_random
                )
        fixed = self._declared | {v.name for v in counters}

        def convert(formula: Expr) -> Expr:
            changed = substitute(formula, changes) if changes else formula
            return usage.sorted(changed, known, fixed, among_matrices=among)

        return convert

    def _premise(self, said: Said, convert: Callable[[Expr], Expr]) -> Premise:
        formula: Expr
        match said.formula:
            case Relation("=", base, logarithm) if base == LOG_BASE:
                text = f"log is to the base {'2' if isinstance(logarithm, Call) else 'e'}"
                formula = said.formula
            case Call("member", (name, kind)) if kind == INTEGERS:
                text, formula = f"{to_text(name)} is an integer", is_whole(convert(name))
            case _:
                text, formula = _text(said.formula), convert(said.formula)
        step = self._positions[said.piece] if said.piece else None
        place = said.place
        return Premise(
            place.line, text, (formula,), said.standing, said.defines, step, file=place.source.file
        )


_text = lru_cache(maxsize=1024)(to_text)


def _counts(binder: Binder, variable: Variable) -> bool:
    """Whether a limit is whole only if the variable is, as `n - 1` is and `ceil(x)` is not."""
    as_integer = {
        v: replace(v, sort=Sort.INTEGER) for v in free_variables(binder.lower, binder.upper)
    }
    for limit in (binder.lower, binder.upper):
        if variable in free_variables(limit) and not any(
            isinstance(p, Call | Apply) for p in subterms(limit)
        ):
            return sort_of(substitute(limit, as_integer)) is Sort.INTEGER
    return False


@lru_cache(maxsize=4096)
def _keys(node: Expr) -> frozenset[_Key]:
    """What the prover sees of a formula: its letters, and its other terms as wholes."""
    indices, guards, body = as_universal(node)
    if indices:
        keys = (k for part in (*guards, body) for k in _keys(part))
        return frozenset(
            _family(k) if not isinstance(k, str) and free_variables(k) & set(indices) else k
            for k in keys
            if k not in indices
        )
    match node:
        case Call("member", (name, _)):
            return _keys(name)
        case Call(function) if not (SYMBOLS[function].value or function in (*CONNECTIVES, "log")):
            return frozenset([node])
        case Sum(term, index, lower, upper) if not any(
            isinstance(p, Apply) for p in subterms(term)
        ):
            return (_keys(term) - {index}) | _keys(lower) | _keys(upper)
        case Variable() | Apply() | Binder():
            return frozenset([node])
    return frozenset().union(*map(_keys, children(node)))


def _family(term: Expr) -> str:
    """What a term has in common with its other instances."""
    return head_name(term) or (term.function if isinstance(term, Call) else "")


def _bearing(written: Sequence[Expr], said: Sequence[Said]) -> list[Said]:
    """Definitions of the step's names, statements about its terms, and ranges: the latest first."""
    chosen: set[Said] = set()
    names: set[str] = set()
    keys: set[_Key] = set()

    def reach(formula: Expr) -> None:
        names.update(names_in(formula))
        keys.update(
            k
            for own in _keys(formula)
            for k in (own, own if isinstance(own, str | Variable) else _family(own))
        )

    def take(more: Sequence[Said]) -> None:
        for each in more:
            chosen.add(each)
            reach(each.formula)

    def unfold() -> None:
        while more := [s for s in said if s not in chosen and _head(s) in names]:
            take(more)

    def likeness(each: Said) -> float:
        own = _keys(each.formula)
        return sum(1 + (not isinstance(k, Variable)) for k in own & keys) / (1 + len(own))

    for formula in written:
        reach(formula)
    latest = [s for s in reversed(said) if not _is_range(s.formula) and not s.defines]
    for most in _MOST_STATEMENTS:
        unfold()
        near = [
            s
            for s in latest
            if s not in chosen and not s.names.isdisjoint(names) and likeness(s) >= 1 / 3
        ]
        take(sorted(near, key=likeness, reverse=True)[:most])
    unfold()
    for _ in range(2):
        take(
            [
                s
                for s in said
                if s not in chosen
                and _is_range(s.formula)
                and (_keys(s.formula) & keys or (s.names and s.names <= names))
            ]
        )
    return list({s.formula: s for s in said if s in chosen}.values())[::-1]


@lru_cache(maxsize=4096)
def _is_range(formula: Expr) -> bool:
    return is_range([formula])


def _head(said: Said) -> str | None:
    head = defined(as_universal(said.formula).body) if said.defines else None
    return head_name(head) if head else None


def _note_keys(written: Sequence[Expr], chosen: Sequence[Said]) -> Iterator[str]:
    """The names of the step that are not defined by a formula, as notes are filed."""
    explained = {_head(said) for said in chosen}
    for formula in (*written, *(said.formula for said in chosen if said.defines)):
        for term in _keys(formula):
            if isinstance(term, Variable | Apply) and head_name(term) not in explained:
                yield from (key(term), head_name(term) or "")
