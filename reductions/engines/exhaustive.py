"""Every optimal rule of a small sample, for experiments in which the worst of a tie counts."""

from collections.abc import Iterator

from reductions.sample import Rule, Sample
from reductions.solving import minimize


def optimal_rules(sample: Sample) -> Iterator[Rule]:
    """Each set of variables with the least F, redundant ones too. There can be 2^n of them."""
    best = minimize(sample)
    if best.interrupted:
        raise KeyboardInterrupt
    columns = [sample.column(variable) for variable in range(sample.variables)]
    everything = sample.accepted(())
    # unavoidable[j] holds the negatives that none of the variables before j excludes.
    unavoidable = [everything ^ sample.labels]
    for column in columns:
        unavoidable.append(unavoidable[-1] & column)
    stack: list[tuple[Rule, int, int]] = [((), everything, sample.variables)]
    while stack:
        rule, accepted, undecided = stack.pop()
        wrong = (sample.labels & ~accepted) | (accepted & unavoidable[undecided])
        if sample.weigh(wrong) > best.disagreements:
            continue
        if undecided == 0:
            yield rule
        else:
            variable = undecided - 1
            stack.append(((variable, *rule), accepted & columns[variable], variable))
            stack.append((rule, accepted, variable))
