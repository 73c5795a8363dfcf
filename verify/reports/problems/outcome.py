"""How a chain of reductions came out, in the words that the terminal and the lesson page share."""

from reductions.problems import SAT, HamiltonianCycle, SubsetSum
from reductions.problems.fields import count
from reductions.problems.selection import Selection
from reductions.problems.trace import Trace


def search_text(trace: Trace) -> str:
    """What the solver established about F."""
    search, c = trace.search, trace.sample.c
    best = search.disagreements
    if trace.solutions and trace.ends_in_sample:
        best = trace.sample.disagreements(trace.solutions[-1])
    if trace.answer is None:
        found = f"the least F is between {search.lower_bound:,} and {best:,}"
    elif not trace.answer:
        found = f"no product has F < {c:,}"
    elif trace.bounds:
        found = f"the least F is {best:,}"
    else:
        found = f"a product has F = {best:,} < {c:,}"
    return f"{found} (engine: {search.engine})"


def answer_text(trace: Trace) -> str:
    """The answer about the original instance."""
    instance = trace.instances[0]
    stopped = "interrupted" if trace.search.interrupted else "out of time"
    if isinstance(instance, Selection) and trace.bounds:
        lower, upper = trace.bounds
        best = f"a {'smallest' if instance.minimises else 'largest'} {instance.noun} has"
        if trace.answer:
            return f"{best} {count(upper, *instance.unit)}"
        return f"{stopped}: {best} between {lower:,} and {count(upper, *instance.unit)}"
    if trace.answer is None:
        return f"undecided: {stopped}"
    if isinstance(instance, Selection):
        if trace.answer:
            size = count(len(trace.solutions[0]), *instance.unit)
            return f"yes: this {instance.noun} has {size}"
        return f"no: there is no {instance.noun} of {instance.limit()}"
    if isinstance(instance, SAT):
        return "yes: the formula is satisfiable" if trace.answer else "no: it is unsatisfiable"
    if isinstance(instance, HamiltonianCycle):
        return f"{'yes: a' if trace.answer else 'no: no'} cycle passes through every vertex"
    if isinstance(instance, SubsetSum):
        some = "yes: some of the numbers add" if trace.answer else "no: no choice of numbers adds"
        return f"{some} up to {instance.target:,}"
    return "yes: three colours suffice" if trace.answer else "no: three colours are too few"
