"""The logarithms and exponentials in a term, put back together for the lemmas about them."""

from collections.abc import Iterator
from typing import NamedTuple

from bounds.algebra.calculus import collect
from bounds.algebra.region import Region
from bounds.algebra.terms import Atom, Monomial, Rational, Term, monomial_term, total

_MAX_POWER = 4


class Point(NamedTuple):
    """A point on the graph of ln: `number` is positive, and `log` is its logarithm."""

    number: Term
    log: Term


def exponentials(term: Term) -> list[Point]:
    """The exponential factor of each monomial."""
    kernels = collect(term, lambda atom, _: atom.kind == "exp")
    return [
        Point(monomial_term(kernel), total(atom.arg * k for atom, k in kernel))
        for kernel in kernels
        if kernel
    ]


def logarithms(term: Term) -> list[Point]:
    """Each logarithm in the monomials."""
    return [Point(atom.arg, atom.term) for atom in term.atoms if atom.kind == "ln"]


def merged_logarithms(term: Term, region: Region) -> Iterator[Point]:
    """Logarithms with the same cofactor, such as `p*ln(p) - p*ln(q)`, as one logarithm."""
    groups: dict[Monomial, dict[Atom, Rational]] = {}
    for monomial, c in sorted(term.parts.items()):
        for atom, k in monomial:
            if atom.kind == "ln" and k == 1:
                cofactor = tuple(power for power in monomial if power[0] != atom)
                groups.setdefault(cofactor, {})[atom] = c
    seen = set()
    for weights in groups.values():
        varying = {atom: c for atom, c in weights.items() if atom.variables}
        for chosen in (weights, varying):
            if len(chosen) < 2:
                continue
            log = total(atom.term * c for atom, c in chosen.items())
            scale = total(atom.term * c for atom, c in (varying or chosen).items()).content
            log *= (1 if log.parts[max(log.parts)] > 0 else -1) / scale
            if log not in seen and all(abs(chosen[atom] / scale) <= _MAX_POWER for atom in varying):
                seen.add(log)
                if all(c.q <= 2 and abs(c) <= 16 * _MAX_POWER for c in log.parts.values()):
                    yield Point(region.exp(log), log)
