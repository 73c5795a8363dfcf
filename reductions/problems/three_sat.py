"""3-SAT: SAT with at most three literals in a clause."""

from reductions.problems.fields import InstanceError
from reductions.problems.sat import SAT


class ThreeSAT(SAT):
    """`ThreeSAT(variables, clauses)`. A solution is the set of true literals."""

    name, title = "3-sat", "3-SAT"
    widths = (3, 3, 3, 2, 2, 1)

    def __post_init__(self) -> None:
        super().__post_init__()
        for number, clause in enumerate(self.clauses, 1):
            if len(clause) > 3:
                raise InstanceError(
                    f"clause {number} has {len(clause)} literals; expected at most 3"
                )
