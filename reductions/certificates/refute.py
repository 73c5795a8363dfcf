"""A program that refutes a CNF file with CaDiCaL: `refute.py FORMULA PROOF SECONDS`.

CaDiCaL cannot be interrupted, so it runs in a process of its own, which can be killed.
"""

import faulthandler
import sys
from pathlib import Path

SATISFIABLE = 10


def main(formula: str, proof: str, seconds: str) -> int:
    """Write a DRAT proof and return 0, unless the formula is satisfiable."""
    from pysat.solvers import Cadical195

    # This watchdog needs no interpreter lock, and ends the search even if the parent is gone.
    faulthandler.dump_traceback_later(float(seconds), exit=True)
    with Cadical195(with_proof=True) as solver, Path(formula).open(encoding="ascii") as lines:
        for line in lines:
            if not line.startswith("p"):
                solver.add_clause(list(map(int, line.split()[:-1])))
        if solver.solve():
            return SATISFIABLE
        steps = [step.strip() for step in solver.get_proof()]
    # A proof may lack its empty clause, or go on after it.
    steps = steps[: steps.index("0")] if "0" in steps else steps
    with Path(proof).open("w", encoding="ascii", newline="\n") as stream:
        stream.writelines(f"{step}\n" for step in (*steps, "0"))
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
