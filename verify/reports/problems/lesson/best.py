"""The best product, mapped back: it tells a smallest solution, and how near a no-instance comes."""

from dataclasses import dataclass
from typing import Any

from reductions.problems import SAT, MinimumDisagreement, ThreeColouring
from reductions.problems.fields import count
from reductions.problems.problem import AnyProblem
from reductions.problems.sat import clause_text, is_true
from reductions.problems.selection import Selection
from reductions.problems.trace import Trace, best_product
from verify.reports.problems.instances import listing

SECONDS = 3  # for the least F, where the solver was asked only whether it is below c


@dataclass(frozen=True)
class Best:
    """For each instance, what the best product comes back as, and its size if it is optimal."""

    candidates: list[Any]
    sizes: list[int | None]
    optimal: bool


def best_of(trace: Trace) -> Best:
    """None stands wherever the product says nothing."""
    unknown: list[Any] = [None] * len(trace.steps)
    if not trace.ends_in_sample:
        size = trace.bounds[0] if trace.bounds and trace.answer else None
        return Best([None, *unknown], [size, *unknown], optimal=False)
    product, optimal = best_product(trace, SECONDS)
    candidates: list[Any] = [*unknown, product]
    last = trace.steps[-1].source
    if optimal and isinstance(last, Selection) and last.k >= 0 and not last.unmet(product):
        for i, step in reversed(list(enumerate(trace.steps))):
            if isinstance(step.source, Selection | SAT | ThreeColouring):
                candidates[i] = step.gadget.recover(step.source, candidates[i + 1])
    sizes = [
        len(candidate) if isinstance(instance, Selection) and candidate is not None else None
        for instance, candidate in zip(trace.instances, candidates, strict=True)
    ]
    return Best(candidates, sizes, optimal)


def why_not(instance: AnyProblem, candidate: Any) -> str | None:
    """How far the best candidate of a no-instance falls short."""
    if candidate is None:
        return None
    if isinstance(instance, MinimumDisagreement):
        least = instance.disagreements(candidate)
        return f"The least F is {least:,}, which is not below c = {instance.c:,}."
    if isinstance(instance, Selection):
        best = f"A {'smallest' if instance.minimises else 'largest'} {instance.noun}"
        size = count(len(candidate), *instance.unit)
        return f"{best} has {size}, and the question asks for {instance.limit()}."
    if isinstance(instance, SAT):
        false = [c for c in instance.clauses if not any(is_true(x, candidate) for x in c)]
        m = len(instance.clauses)
        return (
            f"At most {m - len(false):,} of the {count(m, 'clause')} can hold at once. "
            f"This assignment leaves {listing(map(clause_text, false), 5)} false."
        )
    vertices = count(instance.sizes()["vertices"], "vertex", "vertices")
    return f"At most {len(candidate):,} of the {vertices} can be coloured at once."
