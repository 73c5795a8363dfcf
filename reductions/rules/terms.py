"""An "or" of conjunctions over a sample's variables."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from reductions.sample import Rule, Sample

# With no term, every row is called negative.
Terms = tuple[Rule, ...]


def accepted(sample: Sample, terms: Iterable[Iterable[int]]) -> int:
    """The rows that some term accepts."""
    return reduce(or_, map(sample.accepted, terms), 0)


def disagreements(sample: Sample, terms: Iterable[Iterable[int]]) -> int:
    """The total weight of the rows that the rule labels wrongly."""
    return sample.weigh(accepted(sample, terms) ^ sample.labels)


def trimmed(sample: Sample, rule: Iterable[Iterable[int]]) -> tuple[int, Terms]:
    """The count of a part of the rule that is no worse and needs all it has, and that part.

    The terms that accept the most positives come first.
    """
    terms = [tuple(sorted(set(term))) for term in rule]
    count = disagreements(sample, terms)
    position = idle = 0
    while idle < len(terms):
        position %= len(terms)
        term, others = terms[position], terms[:position] + terms[position + 1 :]
        covered = accepted(sample, others)
        shorter = [[term[:j] + term[j + 1 :]] for j in range(len(term))]
        for choice in ([], *shorter):
            without = sample.weigh((covered | accepted(sample, choice)) ^ sample.labels)
            if without <= count:
                count, terms[position : position + 1], idle = without, choice, 0
                break
        else:
            position, idle = position + 1, idle + 1
    terms.sort(key=lambda term: (-sample.weigh(sample.accepted(term) & sample.labels), term))
    return count, tuple(terms)


def plain_variables(sample: Sample) -> list[int]:
    """The variables that are in no chain."""
    found: list[int] = []
    done = 0
    for start, chain in sorted(sample.chains.items()):
        found += range(done, start)
        done = start + chain.length
    return [*found, *range(done, sample.variables)]
