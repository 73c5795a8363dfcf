"""The table of sizes: every bound of the catalogue at one setting, forwards or backwards."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, Decimal
from fractions import Fraction

from bounds.errors import FormulaError
from bounds.logic.terms import Expr, Variable, free_variables
from bounds.numeric.evaluate import holds
from bounds.sizes.catalogue import entries
from bounds.sizes.catalogue.bound import MAX_DIGITS, Bound, ceiling
from bounds.sizes.catalogue.inversion import (
    DIGITS,
    SMALLEST,
    NoInverse,
    closed_form,
    invert,
    least,
    too_small,
)
from bounds.sizes.catalogue.parameters import (
    DELTA,
    DIMENSION,
    EPS,
    ETA,
    RULES,
    SAMPLES,
    Quantity,
    Setting,
    exact,
    expression,
    setting,
    statement,
)
from bounds.sizes.probability.digits import brief, rounded
from bounds.sizes.probability.floor import TOSSED, many_rule_floor, two_rule_floor
from bounds.sizes.probability.two_rules import Race

FLOOR_DIGITS = 400
"""The floor's time grows with the cube of its length, and is a few seconds at this one."""

_FLOOR = entries.TWO_RULE_FLOOR
_FLOOR_TOO_LONG = f"not computed past 10^{FLOOR_DIGITS} examples"
_NO_CONSTANT = "an order of growth: the constant is unknown"


@dataclass(frozen=True)
class Row:
    """A size, or backwards the least eps or delta, both rounded up; or the reason for none."""

    bound: Bound
    value: int | Decimal | None = None
    reason: str | None = None
    closed_form: Expr | None = None


@dataclass(frozen=True)
class Sizes:
    """The rows at one setting. `unknown` is what their values are: m, eps or delta."""

    parameters: Mapping[str, Fraction]
    unknown: str
    rows: tuple[Row, ...]

    def __getitem__(self, name: str) -> Row:
        """The row of this name, such as `chernoff`."""
        return {row.bound.name: row for row in self.rows}[name]

    @property
    def recommended(self) -> Row | None:
        """The best of the rows that are proved to suffice for a rule with fewest disagreements."""
        rows = [self[bound.name] for bound in entries.SUFFICIENT]
        valued = [(row.value, index) for index, row in enumerate(rows) if row.value is not None]
        return rows[min(valued)[1]] if valued else None

    @property
    def times_floor(self) -> Fraction | None:
        """The recommended size over the two-rule floor, which no passive learner can go below."""
        return _ratio(self.recommended, self[_FLOOR.name])

    @property
    def best_floor(self) -> Row | None:
        """The highest of the floors that are computed for a class of N rules."""
        rows = [self[bound.name] for bound in entries.FLOORS]
        return max((r for r in rows if r.value), key=lambda row: row.value or 0, default=None)

    @property
    def times_best_floor(self) -> Fraction | None:
        """The recommended size over the highest floor."""
        return _ratio(self.recommended, self.best_floor)


def _ratio(size: Row | None, floor: Row | None) -> Fraction | None:
    if size and floor and isinstance(size.value, int) and isinstance(floor.value, int):
        return Fraction(size.value, floor.value) if floor.value else None
    return None


def sample_sizes(
    *,
    eps: Quantity | None = None,
    delta: Quantity | None = None,
    eta: Quantity = 0,
    rules: Quantity | None = None,
    dim: Quantity | None = None,
    clauses: Quantity | None = None,
    samples: Quantity | None = None,
) -> Sizes:
    """What each bound asks for, at error `eps`, confidence `delta` and noise rate `eta`.

    `rules` is the size of the class, `dim` its VC dimension, and `clauses` the number of possible
    clauses of a k-CNF. With `samples` in place of `eps` or `delta`, each row gives the least value
    of the missing one.
    """
    point = setting({"eps": eps, "delta": delta, "eta": eta, "N": rules, "d": dim, "M": clauses})
    parameters = {variable.name: value for variable, value in point.items()}
    listed = (*entries.SUFFICIENT, *entries.FLOORS, *entries.OTHERS)
    bounds = [_over_cover(bound, point) for bound in listed]
    if samples is None:
        return Sizes(parameters, "m", tuple(forwards(bound, point) for bound in bounds))
    m = exact("samples", samples)
    if m < 1 or m.denominator != 1:
        raise FormulaError(f"samples = {brief(m)} is out of range: it needs a whole number >= 1")
    if (eps is None) == (delta is None):
        raise FormulaError("samples takes the place of eps or of delta: give just one of those")
    unknown = EPS if eps is None else DELTA
    rows = tuple(_backwards(bound, point, unknown, int(m)) for bound in bounds)
    return Sizes({**parameters, "m": m}, unknown.name, rows)


def _over_cover(bound: Bound, point: Setting) -> Bound:
    """TDA runs on a cover of the class, whose size follows from d if N is not given."""
    if not bound.name.startswith("tda/") or RULES in point or DIMENSION not in point:
        return bound
    formula, count = re.subn(r"\bN\b", f"ceil({entries.TDA_COVER.formula})", bound.formula)
    doubts = filter(None, (bound.reconstructed, entries.TDA_COVER.reconstructed))
    return replace(bound, formula=formula, reconstructed="; ".join(doubts)) if count else bound


def _within_range(bound: Bound, point: Setting) -> Bound:
    """The VC floor loses its term in d outside the range for which that is known."""
    if bound is not entries.VC_FLOOR or not {EPS, DELTA} <= point.keys():
        return bound
    if all(holds(relation, point) for relation in statement(entries.VC_FLOOR_RANGE)):
        return bound
    note = f"{bound.note}; a floor that grows with d needs {entries.VC_FLOOR_RANGE}"
    return replace(entries.VC_FLOOR_WIDE, note=note)


def forwards(bound: Bound, point: Setting) -> Row:
    """The size that one bound asks for."""
    bound = _within_range(bound, point)
    if reason := _obstacle(bound, point):
        return Row(bound, reason=reason)
    if bound in entries.FLOORS:
        return _floor(bound, point)
    if bound is entries.VC_CONSISTENT:
        return _vc_consistent(point)
    size = ceiling(bound.tree, point)
    return Row(bound, size, f"not computed past {MAX_DIGITS} digits" if size is None else None)


def _floor(bound: Bound, point: Setting) -> Row:
    rules = 2 if bound is _FLOOR else int(point[RULES])
    enough = ceiling(entries.RIVALS.tree, {**point, RULES: Fraction(rules)})
    if enough is None or enough > 10**FLOOR_DIGITS:
        return Row(bound, reason=_FLOOR_TOO_LONG)
    eps, delta, eta = point[EPS], point[DELTA], point[ETA]
    if rules == 2:  # two bits are two rules, whose floor is exact at any size
        size = two_rule_floor(eps, delta, eta, enough)
        return Row(bound, size, "too close to call" if size is None else None)
    size = many_rule_floor(eps, delta, eta, rules, enough)
    return Row(bound, size, "not computed: its sums are too long here" if size is None else None)


def _vc_consistent(point: Setting) -> Row:
    """The demand rises with m, so asking again at what it demands climbs to the least m."""
    m = int(point[DIMENSION])
    while True:
        demand = ceiling(expression(entries.VC_DEMAND), {**point, SAMPLES: Fraction(m)})
        if demand is None or demand > 10**FLOOR_DIGITS:
            return Row(entries.VC_CONSISTENT, reason=_FLOOR_TOO_LONG)
        if demand <= m:
            return Row(entries.VC_CONSISTENT, m)
        m = demand


def _backwards(bound: Bound, point: Setting, unknown: Variable, samples: int) -> Row:
    if bound.unit == "rounds":
        return Row(bound, reason="it counts rounds, not samples")
    if bound.standing == "floor" and bound is not _FLOOR:
        return Row(bound, reason="it is not run backwards")
    if reason := _obstacle(bound, {**point, unknown: Fraction(1, 2)}):
        return Row(bound, reason=reason)
    try:
        if bound is _FLOOR:
            return Row(bound, _floor_backwards(point, unknown, samples))
        if bound is entries.VC_CONSISTENT:
            if samples < point[DIMENSION]:
                return Row(bound, reason="needs m >= d")
            return Row(bound, invert(expression(entries.VC_DEMAND), unknown, point, samples))
        if unknown not in free_variables(bound.tree):
            return Row(bound, reason=f"it does not depend on {unknown.name}")
        value = invert(bound.tree, unknown, point, samples)
    except NoInverse as reason:
        return Row(bound, reason=str(reason))
    return Row(bound, value, None, closed_form(bound, unknown, point, samples, value))


def _obstacle(bound: Bound, point: Setting) -> str | None:
    return bound.obstacle(point) if bound.constant_known else _NO_CONSTANT


def _floor_backwards(point: Setting, unknown: Variable, samples: int) -> Decimal:
    if samples > 10**FLOOR_DIGITS:
        raise NoInverse(_FLOOR_TOO_LONG)
    if unknown == DELTA:
        race = Race(samples, point[EPS], point[ETA])
        failure = race.exact_failure(TOSSED) or race.failure(TOSSED, bits=64)
        if not isinstance(failure, Fraction) and failure < SMALLEST:
            raise NoInverse(too_small(unknown.name))
        return rounded(failure, DIGITS, ROUND_CEILING)
    if point[DELTA] >= TOSSED:
        raise NoInverse("a tossed coin keeps this delta at every eps")

    def enough(eps: Decimal) -> bool:
        excess = Race(samples, Fraction(eps), point[ETA]).excess(point[DELTA], TOSSED)
        return excess is not None and excess <= 0

    return least(enough, unknown.name)
