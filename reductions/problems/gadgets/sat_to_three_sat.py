"""SAT reduces to 3-SAT: a long clause becomes a chain of short ones.

(a ∨ b ∨ c ∨ d ∨ e) becomes (a ∨ b ∨ y) (¬y ∨ c ∨ z) (¬z ∨ d ∨ e), where the new variables y and z
say "no literal so far is true".
"""

from collections.abc import Iterator

from reductions.problems import SAT, ThreeSAT
from reductions.problems.fields import count
from reductions.problems.gadgets.gadget import Explanation, Link, choice, demand, kept
from reductions.problems.sat import is_true
from reductions.problems.solving import Clause

SOURCE, TARGET = SAT, ThreeSAT
SIZE = "w - 2 clauses and w - 3 new variables for a clause of w > 3 literals"


def _pieces(instance: SAT) -> Iterator[tuple[int, Clause]]:
    """Each short clause, after the position of the clause that it comes from."""
    new = instance.variables
    for position, clause in enumerate(instance.clauses):
        head = tuple(clause[:1])
        for literal in clause[1:-2]:
            new += 1
            yield position, (*head, literal, new)
            head = (-new,)
        yield position, (*head, *clause[1:][-2:])


def _new_variables(instance: SAT) -> int:
    return sum(max(len(clause) - 3, 0) for clause in instance.clauses)


def reduce(instance: SAT) -> ThreeSAT:
    clauses = [piece for _, piece in _pieces(instance)]
    return ThreeSAT(instance.variables + _new_variables(instance), clauses)


def lift(instance: SAT, solution: set[int]) -> set[int]:
    assignment = instance.assemble(solution)
    for _, (*earlier, last) in _pieces(instance):
        if last > instance.variables:
            assignment.add(-last if any(is_true(x, assignment) for x in earlier) else last)
    return assignment


def recover(instance: SAT, solution: set[int]) -> set[int]:
    return instance.assemble(solution)


def explain(instance: SAT) -> Explanation:
    return Explanation(
        "A clause of more than three literals is cut into a chain. Each new variable ends one "
        "link and, negated, starts the next: it says that no literal so far is true. This formula "
        f"needs {count(_new_variables(instance), 'new variable')}.",
        "Take a satisfying assignment. In each chain, make the new variables true before the "
        "first true literal and false after it. Then every link holds.",
        "Take any assignment that satisfies the links. If every literal of an old clause were "
        "false, each link would force the next new variable to be true, and the last link would "
        "fail. So the old variables satisfy the old formula.",
    )


def links(instance: SAT) -> Iterator[Link]:
    yield from kept(choice(sign * v) for v in instance.choices() for sign in (1, -1))
    for row, (position, _) in enumerate(_pieces(instance)):
        yield demand(position), demand(row)
