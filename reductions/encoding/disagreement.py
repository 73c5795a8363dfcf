"""F(π, σ) in clauses. Literal j + 1 says that the rule π has variable j."""

from reductions.encoding.counter import at_most
from reductions.encoding.formula import Formula, Tick
from reductions.sample import Sample


def merged_rows(sample: Sample) -> tuple[int, dict[tuple[int, ...], int]]:
    """What every rule pays, and the net weight of each other distinct row, keyed by its zeros.

    Equal rows with opposite labels cancel, and the net weight is negative if the negatives
    outweigh. A row without zeros is accepted by every rule.
    """
    net: dict[tuple[int, ...], int] = {}
    for zeros, weight in zip(sample.zeros(), sample.signed_weights, strict=True):
        net[zeros] = net.get(zeros, 0) + weight
    rows = {zeros: weight for zeros, weight in net.items() if zeros and weight}
    return sample.disagreements(()) + sum(weight for weight in rows.values() if weight < 0), rows


def wcnf(sample: Sample, max_size: int | None = None, *, tick: Tick | None = None) -> Formula:
    """A MaxSAT formula whose least cost is the least F among rules of at most `max_size`."""
    formula, constant = soft_rows(sample, max_size, tick)
    formula.weighted = True
    if constant:
        formula.soft.append((constant, [formula.false()]))
    return formula


def cnf(
    sample: Sample, below: int, max_size: int | None = None, *, tick: Tick | None = None
) -> Formula:
    """A formula that is satisfiable iff some rule of at most `max_size` has F < `below`."""
    formula, constant = soft_rows(sample, max_size, tick)
    allowed = below - 1 - constant
    errors = []
    for weight, clause in formula.soft:
        if weight > allowed:
            formula.require(clause)
        elif len(clause) == 1:
            errors.append((weight, -clause[0]))
        else:
            errors.append((weight, formula.fresh()))
            formula.require([*clause, formula.variables])
    formula.soft = []
    at_most(formula, errors, allowed)
    return formula


def soft_rows(sample: Sample, max_size: int | None, tick: Tick | None) -> tuple[Formula, int]:
    """A formula with a soft clause for each row, and the part of F that it leaves out."""
    formula = Formula(sample.variables, tick=tick)
    # A threshold brings the looser ones of its chain with it, which changes no row's fate.
    implying = [
        literal
        for start, chain in sample.chains.items()
        for literal in range(start + 2, start + chain.length + 1)
    ]
    for literal in implying:
        formula.require([-literal, literal - 1])
    # So a chain adds one to the rule's size iff its first variable is there.
    if max_size is not None:
        counted = sorted(set(range(1, sample.variables + 1)).difference(implying))
        at_most(formula, [(1, literal) for literal in counted], max_size)
    constant, rows = merged_rows(sample)
    for zeros, weight in rows.items():
        if weight < 0:
            # A negative row is right iff the rule has one of its zeros.
            formula.soft.append((-weight, [variable + 1 for variable in zeros]))
        elif len(zeros) == 1:
            formula.soft.append((weight, [-zeros[0] - 1]))
        else:
            # A positive row is lost if the rule has any of its zeros.
            lost = formula.fresh()
            for variable in zeros:
                formula.require([-variable - 1, lost])
            formula.soft.append((weight, [-lost]))
    return formula, constant
