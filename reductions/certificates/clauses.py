"""The formula of certificate format 1: some rule has fewer than `bound` disagreements.

Literal j says that the rule has variable j. Every such rule gives a model: make true its variables
and the looser ones of their chains, and the `wrong` literal of each row that it gets wrong. So a
refutation shows that there is no such rule.

It is built from the stored sample alone, apart from the engines' own encoding. Stored proofs are
about these exact clauses: a change here or in the counter needs a new format.
"""

from collections import Counter
from itertools import chain, pairwise

from reductions.certificates.contents import StoredSample
from reductions.encoding.counter import at_most
from reductions.encoding.formula import Formula, Tick

# A distinct row, as the first variable that it fails in each chain where it fails one.
_Failed = tuple[int, ...]


def better_formula(
    sample: StoredSample, bound: int, max_size: int | None, tick: Tick | None = None
) -> Formula:
    """Satisfiable iff a rule of at most `max_size` variables has F < `bound`."""
    starts = sample.starts
    formula = Formula(starts[-1] - 1, tick=tick)
    # A condition brings the looser ones of its chain with it, which changes no row's fate.
    for start, end in pairwise(starts):
        for variable in range(start + 1, end):
            formula.require([-variable, variable - 1])
    # So the rule's size is the number of chains whose first variable is true.
    if max_size is not None:
        at_most(formula, [(1, start) for start in starts[:-1]], max_size)
    positives, negatives = _distinct_rows(sample)
    # Of equal rows with opposite labels, every rule gets the lighter side wrong.
    unavoidable = (positives & negatives).total()
    positives, negatives = positives - negatives, negatives - positives
    errors = []
    # A positive row is wrong if the rule has a variable that it fails.
    for failed in _alike_together(list(positives)):
        wrong = formula.fresh()
        errors.append((positives[failed], wrong))
        for variable in failed:
            formula.require([-variable, wrong])
    # A negative row is wrong unless the rule has one.
    for failed in _alike_together(list(negatives)):
        wrong = formula.fresh()
        errors.append((negatives[failed], wrong))
        formula.require([*failed, wrong])
    at_most(formula, errors, bound - 1 - unavoidable)
    return formula


def _distinct_rows(sample: StoredSample) -> tuple[Counter[_Failed], Counter[_Failed]]:
    """The total weight of each distinct row among the positives, and among the negatives."""
    positives: Counter[_Failed] = Counter()
    negatives: Counter[_Failed] = Counter()
    spans = list(pairwise(sample.starts))
    for label, weight, ranks in sample.rows:
        firsts = ((start + rank, end) for (start, end), rank in zip(spans, ranks, strict=True))
        failed = tuple(variable for variable, end in firsts if variable < end)
        (positives if label else negatives)[failed] += weight
    return positives, negatives


def _alike_together(rows: list[_Failed], depth: int = 16) -> list[_Failed]:
    """The rows halved again and again by the variable that parts them most evenly.

    The counter adds neighbours first, and proofs are shorter when neighbours go wrong together.
    """
    if len(rows) < 3 or not depth:
        return sorted(rows)
    times = Counter(chain.from_iterable(rows))
    parting = min(times, key=lambda variable: (abs(2 * times[variable] - len(rows)), variable))
    failing = [row for row in rows if parting in row]
    others = [row for row in rows if parting not in row]
    return _alike_together(failing, depth - 1) + _alike_together(others, depth - 1)
