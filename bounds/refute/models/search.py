"""Local search for a model: find a comparison that fails, and move one of its cells to mend it."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random
from typing import NamedTuple

from bounds.logic.binders import range_of
from bounds.logic.changes import MIRRORED
from bounds.logic.formulas import INTEGERS, as_universal, conjuncts, size
from bounds.logic.fragments import is_scalar
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    Apply,
    Binder,
    Call,
    Comparison,
    Expr,
    Negation,
    Number,
    Relation,
    Variable,
    children,
    free_variables,
    subterms,
)
from bounds.numeric.evaluate import NoValue, Unknown, compare, enclosure
from bounds.numeric.models import Evaluator
from bounds.numeric.models.arrays import paired
from bounds.numeric.models.binders import is_counter
from bounds.numeric.models.model import WEIGHT, Cell, Model, Name, root
from bounds.numeric.models.terms import Compared, Undrawn
from bounds.refute.models.definitions import Definitions, letters, uses
from bounds.refute.models.families import COEFFICIENT, HIDDEN, Family, simple_function

_MOVES = 12
_OFTEN = 8
_LARGEST_PART = 1000


def _numbers(text: str) -> tuple[Fraction, ...]:
    return tuple(map(Fraction, text.split()))


# From the easiest to check by hand to those that reach the corners of a range.
_REALS = (
    _numbers("1 2 3 1/2 1/4"),
    _numbers("0 1 1 2 3 -1 -2 1/2 1/2 1/4 3/4 4"),
    _numbers("0 0 1 1 -1 -1 2 -2 3 -3 5 10 -10 1/2 -1/2 3/2 1/3 1/4 3/4 1/10 9/10 1/100"),
)
_WHOLES = (_numbers("1 2 3"), _numbers("0 1 2 3 4"), _numbers("-2 -1 0 0 1 1 2 3 4 5 6 8"))
_WEIGHTS = (_numbers("1"), _numbers("1 1 1 3"), _numbers("1 1 1 2 3 9"))


class _Measure(NamedTuple):
    truth: bool | None
    gap: Fraction | None
    cells: list[Cell]
    entry: int | None


class ModelSearch:
    """Models of the `hypotheses`, each at every outcome, in which the `others` can be evaluated.

    The equations among `defining` hold inside averages even if their letters are not random.
    """

    def __init__(
        self,
        hypotheses: Sequence[Expr],
        others: Sequence[Expr],
        *,
        defining: Collection[Expr] = (),
        lenient: bool = False,
        evaluator: Callable[[Model], Evaluator] = Evaluator,
        family: Family = simple_function,
    ) -> None:
        self.evaluator, self._family = evaluator, family
        self.work = 0
        self.modest = False  # whether a number that has no range stays above 0 and at most 1
        self._unknown: defaultdict[Expr, float] = defaultdict(int)
        self._sources = {part: whole for whole in hypotheses for part in _parts(whole)}
        parts = list(self._sources)
        defined = {part for whole in defining for part in _parts(whole)}
        definitions = Definitions(lenient=lenient)
        self.checks: list[Expr] = []
        for part in sorted(parts, key=lambda part: part not in defined):
            if not definitions.take(part, defines=part in defined):
                self.checks.append(part)
            elif isinstance(part, Relation):  # it still has to have a value
                self.checks.append(Relation("=", part.left, part.left))
                self._sources[self.checks[-1]] = self._sources[part]
        self.checks.sort(key=size)
        bodies = [each.body for own in definitions.of.values() for each in own]
        self._explicit, self._endless = _unbounded([*self.checks, *others], bodies)
        for part in self.checks:
            if letters(part).isdisjoint(name.letter for name in self._explicit):
                definitions.take(part, defines=part in defined, pointwise=True)
        self._definitions = definitions.of
        used = [use for formula in (*parts, *others) for use in uses(formula)]
        self._functions = {
            name: use
            for use in used
            if isinstance(use, Apply) and (name := Name.of(use)) and not all(name.subscripts)
        }
        self._functions |= _differentiated([*parts, *others])
        self._has_arrays = any(use.sort in (Sort.VECTOR, Sort.MATRIX) for use in used)
        self._ranges: defaultdict[Name, list[tuple[Comparison, Fraction]]] = defaultdict(list)
        self._listed: dict[Name | None, list[Fraction]] = {}
        self._whole: set[Name | None] = set()
        for part in parts:
            self._note(as_universal(part).body)

    def blank(self, random: Random, level: int, *, independent: bool | None = None) -> Model:
        """A model with no cell filled yet. A higher `level`, from 0, has larger ones."""
        rank = min(level, 2) if level < 3 else random.randrange(3)
        length = random.choice(((1, 2), (2, 2, 3), (1, 2, 3, 3), (2, 3, 4, 5))[min(level, 3)])
        length = min(length, 3) if self._has_arrays else length
        model = Model(
            lambda cell: self._drawn(cell, random, rank, length),
            dimension=length if self._has_arrays else 1,
            first=int(level < 2 or random.random() < 0.5),
            length=length,
            outcomes=random.choice((2, 2, 3, 4)) if level > 1 else 2,
            independent=random.random() < 0.5 if independent is None else independent,
            identical=random.random() < 0.3,
            definitions=dict(self._definitions),
            endless=self._endless,
        )
        for name, use in self._functions.items():
            is_fixed = not getattr(root(use), "random", False)
            if is_fixed and (name in self._explicit or random.random() < 0.25):
                own = model.definitions.get(name, ())
                model.definitions[name] = (*own, self._family(use, random))
        return model

    def mended(self, model: Model, extra: Sequence[Expr], random: Random) -> bool:
        """Move the model's cells until it meets the hypotheses and `extra`, or give up."""
        formulas = [*self.checks, *extra]
        passed: dict[Expr, Collection[Cell]] = {}  # with the cells on which that depends
        for _ in range(_MOVES + 2 * len(formulas)):
            evaluator = self.evaluator(model)
            failure = self._failure(evaluator, formulas, passed)
            if failure is None:
                return True
            cells = [cell for cell in evaluator.read if cell in model.cells]
            if not cells or (failure is Unknown and random.random() < 0.5):
                break
            last = evaluator.last if failure is False and random.random() < 0.85 else None
            if (moved := last and self._flipped(model, last, random)) is None:
                del model.cells[moved := random.choice(cells)]
            passed = {formula: read for formula, read in passed.items() if moved not in read}
        return False

    @property
    def unclear(self) -> Expr | None:
        """A hypothesis or another formula that was often tried, and never could be evaluated."""
        often = (f for f, count in self._unknown.items() if count >= _OFTEN)
        return next((self._sources.get(formula, formula) for formula in often), None)

    def met(self, model: Model, extra: Sequence[Expr] = ()) -> Evaluator | None:
        """An evaluator that found the hypotheses and `extra` true, with what it owes."""
        evaluator = self.evaluator(model)
        with suppress(NoValue, Unknown):
            if all(evaluator.surely(formula, {}) for formula in (*self.checks, *extra)):
                return evaluator
        return None

    def simplified(self, model: Model, extra: Sequence[Expr], deadline: float) -> Model:
        """The model with as many cells as possible at 0, 1 or other plain numbers."""
        model = replace(model, cells=dict(model.cells))
        for cell, x in list(model.cells.items()):
            if time.monotonic() > deadline:
                break
            for plainer in sorted({*_numbers("0 1 2 -1 1/2"), Fraction(round(x))}, key=_oddness):
                is_whole = cell.sort is not Sort.INTEGER or plainer.denominator == 1
                if is_whole and _oddness(plainer) < _oddness(x):
                    trial = replace(model, cells={**model.cells, cell: plainer})
                    if self.met(trial, extra):
                        model = trial
                        break
        return model

    def _failure(
        self, evaluator: Evaluator, formulas: Sequence[Expr], passed: dict[Expr, Collection[Cell]]
    ) -> object:
        """None if all hold. Else False, or the exception; `read` is then what that formula read."""
        budget = evaluator.work
        try:
            for formula in (formula for formula in formulas if formula not in passed):
                evaluator.read, evaluator.last = {}, None
                self._unknown[formula] += 1
                is_true = evaluator.surely(formula, {})
                self._unknown[formula] = -math.inf
                if not is_true:
                    return False
                passed[formula] = evaluator.read
        except (NoValue, Unknown) as error:
            self._unknown[formula] -= isinstance(error, NoValue)
            return type(error)
        finally:
            self.work += budget - evaluator.work + 10
        return None

    def _flipped(self, model: Model, last: Compared, random: Random) -> Cell | None:
        """Change one cell so that the comparison comes out the other way, in one entry."""
        was, gap, cells, entry = self._measured(model, last)
        random.shuffle(cells)
        for cell in cells[:3]:
            old = model.cells[cell]
            options = [model.draw(cell) for _ in range(2)]
            model.cells[cell] = old + 1
            further = self._measured(model, last, entry).gap
            if gap is not None and further is not None and further != gap:
                zero = old - gap / (further - gap)
                past = Fraction(math.floor(zero) + 1 if zero >= old else math.ceil(zero) - 1)
                is_tight = random.random() < 0.6
                options = [zero, *options, past] if is_tight else [*options, past, zero]
            for option in filter(partial(self._allows, cell), options):
                model.cells[cell] = option
                if self._measured(model, last, entry).truth not in (was, None):
                    return cell
            model.cells[cell] = old
        return None

    def _measured(self, model: Model, last: Compared, entry: int | None = None) -> "_Measure":
        """The comparison at one entry of its sides: this one, or the first in which they differ."""
        evaluator = self.evaluator(model)
        evaluator.outcome, budget = last.outcome, evaluator.work
        truth = gap = None
        with suppress(NoValue, Unknown, Undrawn):
            sides = (evaluator.value(side, last.indices) for side in children(last.relation))
            gaps = [evaluator.binary("-", x, y) for x, y in paired(*sides)]
            entry = next((i for i, x in enumerate(gaps) if x != 0), 0) if entry is None else entry
            gap = x if isinstance(x := gaps[entry % len(gaps)], Fraction) else None
            truth = evaluator.compare(last.relation.op, x, Fraction(0))
        self.work += budget - evaluator.work + 10
        return _Measure(truth, gap, [c for c in evaluator.read if c in model.cells], entry)

    def _drawn(self, cell: Cell, random: Random, rank: int, length: int) -> Fraction:
        if cell.sort is Sort.EVENT:
            return Fraction(random.random() < (0.9 if cell.name.letter[0] == HIDDEN else 0.5))
        if cell.name.letter == WEIGHT:
            return random.choice(_WEIGHTS[rank])
        if listed := self._listed.get(cell.name):
            return random.choice(listed)
        pools = _WHOLES if self._is_whole(cell) else _REALS
        if pools is _WHOLES and not cell.name.brackets and random.random() < 0.5:
            pools = ((Fraction(length),),) * 3
        if COEFFICIENT in cell.name.letter and random.random() < 0.25:
            return Fraction(0)
        ends = [end + step for _, end in self._ranges.get(cell.name, ()) for step in (0, 1, -1)]
        for pool in (pools[rank], (*_REALS[2], *ends)):
            for _ in range(6):
                if self._allows(cell, x := random.choice(pool)):
                    return x
        return Fraction(1)

    def _is_whole(self, cell: Cell) -> bool:
        return cell.sort in (Sort.INTEGER, Sort.ELEMENT) or cell.name in self._whole

    def _allows(self, cell: Cell, x: Fraction) -> bool:
        if max(abs(x.numerator), x.denominator) > _LARGEST_PART:
            return False
        if cell.name.letter == WEIGHT:
            return x > 0
        if cell.sort is Sort.EVENT or (self._is_whole(cell) and x.denominator != 1):
            return x in (0, 1)
        if listed := self._listed.get(cell.name):
            return x in listed
        if self.modest and not (self._is_whole(cell) or cell.name in self._ranges):
            return 0 < x <= 1 or COEFFICIENT in cell.name.letter
        return all(compare(op, x - end) for op, end in self._ranges.get(cell.name, ()))

    def _note(self, formula: Expr) -> None:
        """Keep what it says of the range of one name, to draw its values from there."""
        match formula:
            case Call("surely" | "and", parts):
                for part in parts:
                    self._note(part)
            case Call("member", (element, collection)) if collection == INTEGERS:
                self._whole.add(Name.of(element))
            case Call("member", (element, Call("set", members))) if not free_variables(*members):
                listed = (enclosure(x, {}) for x in members if is_scalar(x))
                self._listed[Name.of(element)] = [x for x in listed if isinstance(x, Fraction)]
            case Relation(op, left, right) if op in MIRRORED:
                for side, end, way in ((left, right, op), (right, left, MIRRORED[op])):
                    if (name := Name.of(side)) and isinstance(end, Number | Negation):
                        is_known = not free_variables(end) and INFINITY not in subterms(end)
                        if is_known and isinstance(x := enclosure(end, {}), Fraction):
                            self._ranges[name].append((way, x))


def _parts(formula: Expr) -> Iterator[Expr]:
    """The conjuncts, those under a quantifier too."""
    for part in conjuncts(formula):
        if isinstance(part, Binder) and part.kind == "forall":
            yield from (replace(part, term=inner) for inner in _parts(part.term))
        elif isinstance(part, Call) and part.function == "surely":  # as each hypothesis is
            yield from _parts(part.args[0])
        else:
            yield part


def _oddness(x: Fraction) -> tuple[int, bool]:
    """0 comes after 1 and 2, as a counterexample that needs it looks like a mere edge case."""
    return abs(x.numerator or 3) + 2 * x.denominator, x < 0


def _differentiated(formulas: Sequence[Expr]) -> dict[Name, Apply]:
    """The functions whose gradients are taken, each as it would be used."""
    found = {}
    for term in (term for formula in formulas for term in subterms(formula)):
        match term:
            case Apply(Call("grad", (function,)), args) if Name.of(function):
                use = Apply(function, args)
                found[Name.of(use) or Name("")] = use
    return found


def _unbounded(
    formulas: Sequence[Expr], bodies: Sequence[Expr]
) -> tuple[frozenset[Name], frozenset[Name]]:
    """The functions that no table can stand for, and the sequences that have to go on for ever."""
    inside = [use for formula in (*formulas, *bodies) for use in _without_end(formula)]
    inside += [use for body in bodies for use in uses(body)] if inside else []
    names = {name for use in inside if (name := Name.of(use))}
    functions = {name for name in names if not all(name.subscripts)}
    functions |= set(_differentiated([*formulas, *bodies]))
    return frozenset(functions), frozenset(name for name in names if any(name.subscripts))


def _without_end(formula: Expr) -> Iterator[Variable | Apply]:
    for node in subterms(formula):
        if isinstance(node, Binder):
            conditions = list(conjuncts(*range_of(node)))
            is_listed = any(isinstance(c, Call) and c.function == "member" for c in conditions)
            is_listed &= INTEGERS not in free_variables(node)
            ways = {
                (c.op[0] == "<") == (c.left == node.index)
                for c in conditions
                if isinstance(c, Relation) and c.op in MIRRORED and node.index in (c.left, c.right)
            }
            if not (is_listed or (is_counter(node) and len(ways) == 2)):
                yield from (use for use in uses(node.term) if node.index in free_variables(use))
